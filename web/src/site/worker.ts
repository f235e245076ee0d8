// Hosts the module of crates/site, and answers one order at a time.
import { errorLine, type Order, type Report } from "./messages";

/** A module's memory never shrinks, so one that has grown this far is given back whole. */
const MOST_BYTES_KEPT = 768 << 20;

interface Exports {
  memory: WebAssembly.Memory;
  ask: (length: number) => void;
}

let engine: Exports | undefined;
let request = new Uint8Array();
let panic: string | undefined;

const report: (report: Report) => void = (message) => postMessage(message);

function instantiate(module: WebAssembly.Module): Exports {
  // An address of 2G or more arrives as a negative number.
  const bytes = (start: number, length: number): Uint8Array => new Uint8Array(own.memory.buffer, start >>> 0, length);
  const text = (start: number, length: number): string => new TextDecoder().decode(bytes(start, length));
  const host = {
    milliseconds: () => performance.now(),
    receive: (start: number) => bytes(start, request.length).set(request),
    send: (start: number, length: number) => report({ line: text(start, length) }),
    fail: (start: number, length: number) => void (panic = text(start, length)),
  };
  const own = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
  return own;
}

/** Rust traps without a panic only when memory is refused, and browsers differ in what a full stack throws. */
function lineFor(thrown: unknown): string {
  if (panic !== undefined) return errorLine("fault", `a fault in grundy: ${panic}`);
  const isStack = /stack|recursion/i.test(String(thrown));
  return errorLine(
    "limit",
    isStack ? "calls or values nest too deeply for a browser" : "the browser has no more memory",
  );
}

addEventListener("message", ({ data: { module, route, body } }: MessageEvent<Order>) => {
  try {
    engine ??= instantiate(module);
    request = new TextEncoder().encode(`${route}\n${body}`);
    engine.ask(request.length);
    report({ isSpent: engine.memory.buffer.byteLength > MOST_BYTES_KEPT });
  } catch (thrown) {
    report({ line: lineFor(thrown) });
    report({ isSpent: true });
  }
});
