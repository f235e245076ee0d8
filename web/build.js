// Bundles the page into dist/, which is committed so that installing grundy needs no Node.js.
// With --check it writes nothing, and fails if dist/ is not what the source gives.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { bundle } from "./bundle.js";

const files = await bundle({ app: "src/main.ts" });

if (process.argv.includes("--check")) {
  const committed = new Map(readdirSync("dist").map((name) => [name, readFileSync(join("dist", name), "utf8")]));
  const names = new Set([...files.keys(), ...committed.keys()]);
  const stale = [...names].filter((name) => files.get(name) !== committed.get(name));
  if (stale.length > 0) {
    console.error(`web/dist does not match its source (${stale.join(", ")}): run \`npm run build\` in web/`);
    process.exitCode = 1;
  }
} else {
  mkdirSync("dist", { recursive: true });
  for (const [name, text] of files) writeFileSync(join("dist", name), text);
}
