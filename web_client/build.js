// Bundles the client into the server's static folder.
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const BUDGET = 150_000;
const KEEP_OLD_MS = 10 * 60 * 1000;
const here = fileURLToPath(new URL(".", import.meta.url));
const target = join(here, "../server/dropleaf/static");
const assets = join(target, "assets");

const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: { app: "src/main.tsx", style: "src/styles/index.css", icon: "src/icon.svg" },
  entryNames: "[name]-[hash]",
  loader: { ".svg": "copy" },
  outdir: assets,
  chunkNames: "part-[hash]",
  bundle: true,
  splitting: true,
  metafile: true,
  minify: true,
  format: "esm",
  target: "es2022",
  write: false,
});

const files = outputFiles.map(({ path, contents }) => ({ path, contents, zipped: gzipSync(contents, { level: 9 }) }));
const names = files.map((file) => basename(file.path));
const template = await readFile(join(here, "src/page.template"), "utf8");
const named = template.replace(/\{(\w+)\}/g, (_, entry) => `assets/${names.find((n) => n.startsWith(`${entry}-`))}`);

// What the page names, and all that those import at once. The rest is fetched when it is first used.
const eager = new Set(Object.keys(metafile.outputs).filter((path) => named.includes(basename(path))));
for (const path of eager) {
  for (const each of metafile.outputs[path].imports) if (each.kind === "import-statement") eager.add(each.path);
}
// Named in the page, they are fetched beside the app, and not a round trip after it.
const preloads = [...eager]
  .map((path) => basename(path))
  .filter((name) => !named.includes(name))
  .map((name) => `  <link rel="modulepreload" href="assets/${name}">\n  `);
const page = named.replace("</head>", `${preloads.join("")}</head>`);
const first = files.filter((file) => [...eager].some((path) => basename(path) === basename(file.path)));
const size = first.reduce((sum, file) => sum + file.zipped.length, gzipSync(page).length);
const report = `${(size / 1000).toFixed(1)} kB gzipped on first load`;
if (size > BUDGET) {
  console.error(`The client is ${report}, over its budget of ${BUDGET / 1000} kB.`);
  process.exit(1);
}

// A running server never meets a half-written file, or a page whose assets are not there yet.
async function replace(path, contents) {
  const draft = `${path}.${process.pid}.tmp`;
  await writeFile(draft, contents);
  await rename(draft, path);
}

await mkdir(assets, { recursive: true });
for (const { path, contents, zipped } of files) {
  await replace(path, contents);
  await replace(`${path}.gz`, zipped);
}
await replace(join(target, "index.html"), page);

// A page that is loading just now may still ask for the last build's assets.
for (const name of await readdir(assets)) {
  const found = await stat(join(assets, name)).catch(() => null);
  if (found && Date.now() - found.mtimeMs > KEEP_OLD_MS) await rm(join(assets, name), { force: true });
}
console.log(`Built the client: ${report}.`);
