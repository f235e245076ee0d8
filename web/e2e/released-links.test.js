// Links that a release wrote must open as the same state. tests/compat/README.md describes the rest of that suite.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const RELEASES = new URL("../../tests/compat/releases/", import.meta.url);

const entryPoints = [fileURLToPath(new URL("../src/link.ts", import.meta.url))];
const [bundle] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
const { readLink } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);

for (const release of readdirSync(RELEASES)) {
  const lines = readFileSync(new URL(`${release}/links.jsonl`, RELEASES), "utf8").trim();
  for (const { about, link, view, state } of lines.split("\n").map((line) => JSON.parse(line))) {
    test(`a link of ${release} opens: ${about}`, () => {
      const read = readLink(link);
      assert.deepEqual([read.view, read.trouble], [view, undefined]);
      assert.deepEqual(read.state, state && { ...read.state, ...state });
    });
  }
}
