import type { About, Answers, Problem, Progress } from "./types";

/** Where the computing is done. Either kind answers in the lines that docs/routes.md describes. */
export interface Engine {
  /** For the footer. */
  place: string;
  /** What to try when it gives no answer at all. */
  advice: string;
  /** Aborting stops the computation. */
  send: (route: string, body: string, onLine: (line: string) => void, signal?: AbortSignal) => Promise<void>;
}

let engine: Engine;

export function connect(to: Engine): void {
  engine = to;
}

class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export function problem(kind: Problem["kind"], message: string, hint: string | null = null): Problem {
  return { kind, message, place: null, notes: [], hint };
}

/** What to show for anything that `ask` threw. */
export function problemOf(thrown: unknown): Problem {
  return thrown instanceof Refusal ? thrown.problem : problem("fault", "the engine cannot be reached", engine.advice);
}

/** Numbers too long for a double become strings, so that no digit changes. */
function parse(json: string): { error?: Problem; progress?: Progress | null } {
  const keepDigits = (token: string): string => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token);
  const tokens = /"(?:[^"\\]|\\.)*"|-?\d[\d.]*/g;
  return JSON.parse(/\d{16}/.test(json) ? json.replace(tokens, keepDigits) : json) as object;
}

/** Calls a route with a JSON body. */
export async function ask<Route extends keyof Answers | "about">(
  route: Route,
  body: string,
  signal?: AbortSignal,
  onProgress?: (progress: Progress | null) => void,
): Promise<(Answers & { about: About })[Route]> {
  let last: ReturnType<typeof parse> | undefined;
  const onLine = (line: string): void => {
    const parsed = parse(line);
    if (parsed.progress === undefined) last = parsed;
    else onProgress?.(parsed.progress);
  };
  await engine.send(route, body, onLine, signal);
  if (!last) throw new Error("the answer broke off");
  if (last.error) throw new Refusal(last.error);
  return last as (Answers & { about: About })[Route];
}
