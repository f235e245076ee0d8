// What the tests and the benchmark run against: a server or the static site, in one of two browsers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium, firefox } from "playwright-core";

const SUB_PATH = "/some/folder/";
/** As on the plainest host, the module has no type of its own. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};

/** Each host is its address, and a way to stop it. */
export async function serveProgram(program, ...flags) {
  const server = spawn(program, ["serve", "--port", "0", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(createInterface({ input: server.stdout }), "line", {
    signal: AbortSignal.timeout(60_000),
  });
  return { address, stop: () => server.kill() };
}

export async function serveFolder(folder) {
  const server = createServer(async ({ url }, response) => {
    const name = url === SUB_PATH ? "index.html" : new RegExp(`^${SUB_PATH}([\\w-]+\\.\\w+)$`).exec(url)?.[1];
    const contents = name && (await readFile(join(folder, name)).catch(() => undefined));
    response.writeHead(contents ? 200 : 404, {
      "Content-Type": TYPES[extname(name ?? "")] ?? "application/octet-stream",
    });
    response.end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop };
}

export function launchChromium(executablePath) {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** This channel drives an unpatched Firefox, over WebDriver BiDi. From 1.65 on Playwright needs a newer one than Debian's. */
export function launchFirefox(executablePath) {
  return firefox.launch({ executablePath, channel: "moz-firefox" });
}

/** Puts requests to one new worker of the site in `page`. Gives each answer's text, and the milliseconds that it took. */
export function askWorker(page, requests) {
  return page.evaluate(async (requests) => {
    const module = await (window.compiled ??= WebAssembly.compile(await (await fetch("grundy.wasm")).arrayBuffer()));
    const answers = [];
    let worker;
    for (const [route, body] of requests) {
      const began = performance.now();
      worker ??= new Worker("worker.js");
      let text;
      const isSpent = await new Promise((resolve) => {
        worker.onmessage = ({ data }) => ("line" in data ? (text = data.line) : resolve(data.isSpent));
        worker.postMessage({ module, route, body });
      });
      answers.push({ text, milliseconds: performance.now() - began });
      if (isSpent) worker = void worker.terminate();
    }
    worker?.terminate();
    return answers;
  }, requests);
}
