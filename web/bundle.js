// Bundles a page, for build.js and build-site.js.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { build } from "esbuild";

process.chdir(import.meta.dirname);

/** A library's name and version, over the texts of the licences in its folder. */
export function notice(title, folder) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && /^(licen[cs]e|copying)/i.test(file.name),
  );
  const texts = files.map(({ name }) => readFileSync(join(folder, name), "utf8").trim());
  return { hasText: texts.length > 0, text: `${"=".repeat(79)}\n${[title, ...texts].join("\n\n")}\n` };
}

/** The licence of every package that has code in the bundle. */
function licences({ outputs }) {
  const inputs = Object.entries(outputs["dist/app.js"].inputs).filter(([, use]) => use.bytesInOutput > 0);
  const folders = inputs.flatMap(([path]) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const { hasText, text } = notice(`${name} ${version}`, folder);
    if (!hasText) throw new Error(`${name} has no licence file`);
    return text;
  });
  return ["The page of the grundy explorer includes these libraries.\n", ...notices].join("\n");
}

/** Each file of the page by its name. `scripts` maps the name of each script to its source. */
export async function bundle(scripts) {
  const { outputFiles, metafile } = await build({
    entryPoints: [...Object.entries(scripts), ["app", "src/styles/index.css"]].map(([out, source]) => ({
      in: source,
      out,
    })),
    absWorkingDir: import.meta.dirname,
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
  return new Map([
    ...outputFiles.map((file) => [basename(file.path), file.text]),
    ...readdirSync("static").map((name) => [name, readFileSync(join("static", name), "utf8")]),
    ["licences.txt", licences(metafile)],
  ]);
}
