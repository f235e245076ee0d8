// The engine of grundy serve. Closing the connection stops a computation.
import type { Engine } from "./client";

export const SERVER: Engine = {
  place: "runs on your machine",
  advice: "check that grundy serve is still running",
  async send(route, body, onLine, signal) {
    const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
    const response = await fetch(`api/${route}`, route === "about" ? {} : { method: "POST", headers, body, signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
      const [first, ...others] = chunk.value.split("\n");
      const lines = [rest + first, ...others];
      rest = lines.pop() ?? "";
      lines.forEach(onLine);
    }
    if (rest) onLine(rest);
  },
};
