// Usage: node bundle.mjs ENGINE_FOLDER EMSCRIPTEN_FOLDER OUT.html
// Packs the compiled engine, the page's code and the licences of all that they hold into one file.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import manifest from "./package.json" with { type: "json" };

const [engine, emscripten, out] = process.argv.slice(2);
const read = (/** @type {string} */ path) => readFileSync(path, "utf8");

/** @param {string} entry @param {Record<string, string>} define */
async function bundled(entry, define = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    legalComments: "none",
    target: ["es2022", "safari16"],
    alias: { engine: `${engine}/engine.mjs` },
    define,
  });
  return outputFiles[0].text;
}

function licences() {
  const debian = [
    "libeigen3-dev",
    "libfast-float-dev",
    "libfmt-dev",
    "liblbfgs-dev",
    "libmd4c-dev",
    "libstb-dev",
    "libutf8proc-dev",
    "nlohmann-json3-dev",
  ];
  const boost = readdirSync("/usr/share/doc").find((name) => /^libboost[\d.]+-dev$/.test(name));
  const runtime = existsSync(`${emscripten}/LICENSE`)
    ? ["LICENSE", "system/lib/libc/musl/COPYRIGHT", "system/lib/libcxx/LICENSE.TXT"].map(
        (file) => `${emscripten}/${file}`,
      )
    : ["/usr/share/doc/emscripten/copyright"];
  const texts = [
    ["PLML Explorer", read("../../LICENSE")],
    ["The GNU General Public License", read("/usr/share/common-licenses/GPL-3")],
    ...Object.keys(manifest.dependencies).map((name) => [name, read(`node_modules/${name}/LICENSE`)]),
    ...runtime.map((file) => ["Emscripten and its libraries", read(file)]),
    ...debian.map((name) => [name, read(`/usr/share/doc/${name}/copyright`)]),
    ["Boost", /^License: BSL-1.0\n(?: .*\n){9,}/m.exec(read(`/usr/share/doc/${boost}/copyright`))?.[0]],
    ["Eigen, whose source is at eigen.tuxfamily.org", read("/usr/share/common-licenses/MPL-2.0")],
  ];
  if (texts.some(([, text]) => !text)) throw new Error("A licence is missing.");
  return texts.map(([name, text]) => `==== ${name} ====\n\n${text}`).join("\n\n");
}

const folder = "../../resources/icons";
const icons = Object.fromEntries(
  readdirSync(folder).map((file) => [file.replace(".svg", ""), read(`${folder}/${file}`)]),
);
const worker = await bundled("page/worker.ts", { "import.meta.url": '"file:///"' });
const scripts = {
  boot: await bundled("page/boot.ts", { WORKER: JSON.stringify(worker) }),
  main: await bundled("page/main.tsx", { ICONS: JSON.stringify(icons) }),
  volume: await bundled("page/volume.ts"),
};
/** @type {Record<string, string>} */
const parts = {
  ...scripts,
  hashes: Object.values(scripts)
    .map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`)
    .join(" "),
  style: await bundled("page/page.css"),
  icon: encodeURIComponent(icons["plml-explorer"]),
  engine: gzipSync(readFileSync(`${engine}/engine.wasm`), { level: 9 }).toString("base64"),
  licences: licences().replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
mkdirSync(dirname(out), { recursive: true });
writeFileSync(
  out,
  read("page/page.html").replace(/@(\w+)@/g, (_, /** @type {string} */ name) => parts[name]),
);
