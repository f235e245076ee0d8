// Writes the static site around a built module: node build-site.js MODULE FOLDER. scripts/build-site runs it.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { bundle, notice } from "./bundle.js";

/** A static host sends no policy, so the page brings its own. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
  "connect-src 'self'; base-uri 'none'; form-action 'none'";
const TARGET = "wasm32-unknown-unknown";

/** The licences of the crates that are linked into the module. */
function crateNotices() {
  const cargo = (...words) => execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });
  const tree = cargo(
    "tree",
    "--package=grundy-site",
    `--target=${TARGET}`,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  return JSON.parse(cargo("metadata", "--format-version=1", `--filter-platform=${TARGET}`))
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => notice(`${crate.name} ${crate.version} (${crate.license})`, dirname(crate.manifest_path)).text);
}

const [module, folder] = process.argv.slice(2);
const files = await bundle({ app: "src/site/main.ts", worker: "src/site/worker.ts" });
const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`;
files.set("index.html", files.get("index.html").replace("<title>", policy));
files.set("licences.txt", [files.get("licences.txt"), ...crateNotices()].join("\n"));
files.set("grundy.wasm", readFileSync(module));

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const [name, contents] of files) writeFileSync(join(folder, name), contents);
