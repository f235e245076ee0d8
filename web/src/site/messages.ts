// What the page and a worker say to each other.
import { problem } from "../api/client";
import type { Problem } from "../api/types";

export interface Order {
  module: WebAssembly.Module;
  route: string;
  body: string;
}

/** Lines, and then the end. A worker that is spent must be replaced. */
export type Report = { line: string } | { isSpent: boolean };

export function errorLine(kind: Problem["kind"], message: string): string {
  return JSON.stringify({
    error: problem(kind, message, "the installed program is many times faster, and reaches larger sizes"),
  });
}
