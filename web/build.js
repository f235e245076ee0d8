// Bundles the page into dist/, which is committed so that installing grundy needs no Node.js.
// With --check it writes nothing, and fails if dist/ is not what the source gives.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { build } from "esbuild";

process.chdir(import.meta.dirname);

const { outputFiles, metafile } = await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/styles/index.css", out: "app" },
  ],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  legalComments: "none",
  banner: { js: "/* The licences of the bundled libraries are in licences.txt. */" },
  metafile: true,
  write: false,
});

/** The licence of every package that has code in the bundle. */
function licences() {
  const inputs = Object.entries(metafile.outputs["dist/app.js"].inputs).filter(([, use]) => use.bytesInOutput > 0);
  const folders = inputs.flatMap(([path]) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!file) throw new Error(`${name} has no licence file`);
    return `${"=".repeat(79)}\n${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
  });
  return ["The page of the grundy explorer includes these libraries.\n", ...notices].join("\n");
}

const files = new Map([
  ...outputFiles.map((file) => [basename(file.path), file.text]),
  ...readdirSync("static").map((name) => [name, readFileSync(join("static", name), "utf8")]),
  ["licences.txt", licences()],
]);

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
