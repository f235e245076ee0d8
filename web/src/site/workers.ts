// The engine of the static site: WebAssembly in workers.
//
// Without shared memory, which needs special headers, a busy worker hears nothing. So cancelling ends the worker.
import type { Engine } from "../api/client";
import { errorLine, type Order, type Report } from "./messages";

/** These may run long, so they have a worker of their own and a game can be played meanwhile. */
const SURVEYS = ["table", "plot", "period", "guess", "prove", "export", "value"];
/** Milliseconds. Most work that is no longer wanted ends within this, which keeps the worker and its memos. */
const GRACE = 100;
/** The engine's own limit is 30 s. This is for work that does not look at the clock. */
const LONGEST = 45_000;

class Lane {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** Runs it after the earlier ones. */
  add(order: Order, onLine: (line: string) => void, signal?: AbortSignal): Promise<void> {
    const turn = this.queue.then(() => (signal?.aborted ? undefined : this.run(order, onLine, signal)));
    this.queue = turn.catch(() => {});
    return turn;
  }

  private run(order: Order, onLine: (line: string) => void, signal?: AbortSignal): Promise<void> {
    const worker = (this.worker ??= new Worker(new URL("worker.js", import.meta.url)));
    return new Promise((resolve) => {
      const giveUpAfter = (wait: number): number =>
        setTimeout(() => {
          onLine(errorLine("limit", "the time limit was reached"));
          end(true);
        }, wait);
      let timer = giveUpAfter(LONGEST);
      const cancel = (): void => {
        clearTimeout(timer);
        timer = giveUpAfter(GRACE);
      };
      const end = (isSpent: boolean): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        worker.onmessage = worker.onerror = null;
        if (isSpent) {
          worker.terminate();
          this.worker = undefined;
        }
        resolve();
      };
      signal?.addEventListener("abort", cancel);
      worker.onmessage = ({ data }: MessageEvent<Report>) => ("line" in data ? onLine(data.line) : end(data.isSpent));
      worker.onerror = () => end(true);
      worker.postMessage(order);
    });
  }
}

/** It is read whole, as compiling a stream needs a content type that not every host sends. */
async function load(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("grundy.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}

export function inWorkers(): Engine {
  const [compiled, surveys, others] = [load(), new Lane(), new Lane()];
  return {
    place: "runs in your browser; the installed program is many times faster",
    advice: "check the connection, and reload the page; it needs a browser with WebAssembly",
    async send(route, body, onLine, signal) {
      await (SURVEYS.includes(route) ? surveys : others).add({ module: await compiled, route, body }, onLine, signal);
    },
  };
}
