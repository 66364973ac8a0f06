// Puts the board page and the built engine into a folder for any static host.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import sharp from "sharp";

const here = join(import.meta.dirname, "..");
const given = process.argv[2];
const folder = given ? resolve(process.env.INIT_CWD ?? ".", given) : join(here, "../../target/page");
const [WORKER, INDEX] = ["service-worker.js", "index.html"];

/** The server's policy, and what the engine needs: WebAssembly, workers, and the blob that stops them. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
  "connect-src 'self' blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'";

/**
 * @param {string} from
 * @param {string} to
 * @param {[RegExp, string][]} changes
 */
function copyChanged(from, to, changes) {
  let text = readFileSync(from, "utf8");
  for (const [old, next] of changes) {
    if (!old.test(text)) throw new Error(`${from} no longer has ${old}`);
    text = text.replace(old, next);
  }
  writeFileSync(join(folder, to), text);
}

// Only the build's own files are written or listed, so whatever else the folder has is left alone.
const page = join(here, "../../src/page/files");
const isWanted = (/** @type {string} */ path) => !path.endsWith(".d.ts") && !path.endsWith(INDEX);
const copy = (/** @type {string} */ from, /** @type {string} */ to) =>
  cpSync(resolve(here, from), join(folder, to), { recursive: true, filter: isWanted });
if (existsSync(join(folder, INDEX)) && !existsSync(join(folder, "page/dist/wuzi.js"))) {
  console.error(`${folder} has an ${INDEX} that is not this page's: name another folder`);
  process.exit(1);
}
copy(page, "page");
copy("page/connect.js", "page/connect.js");
copy("page/manifest.json", "manifest.json");
for (const part of ["lib", "dist"]) copy(part, `page/${part}`);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT", "LICENSE-THIRD-PARTY"]) copy(licence, licence);

const icons = [192, 512].map((size) => ({ size, name: `icon-${size}.png` }));
for (const { size, name } of icons) await sharp(join(page, "icon.svg")).resize(size).toFile(join(folder, name));

copyChanged(join(page, INDEX), INDEX, [
  [/<title>/, `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    $&`],
  [/<link rel="icon"/, `<link rel="manifest" href="manifest.json" />\n    $&`],
  [/<link rel="icon"/, `<link rel="apple-touch-icon" href="${icons[0].name}" />\n    $&`],
  [/ The API is described at .*?\.(?=<\/noscript>)/, ""],
  [/ *<a href="docs\/">API<\/a>\n/, ""],
]);

const inPage = readdirSync(join(folder, "page"), { recursive: true, encoding: "utf8" })
  .map((file) => `page/${file.replaceAll(sep, "/")}`)
  .filter((file) => statSync(join(folder, file)).isFile());
const files = ["manifest.json", ...icons.map(({ name }) => name), ...inPage.sort()];
const hash = createHash("sha256");
for (const file of [INDEX, ...files]) hash.update(file).update(readFileSync(join(folder, file)));
// Some hosts redirect index.html to its folder, and a redirect may not be kept for a page.
const build = { version: hash.digest("hex"), files: ["./", ...files] };
copyChanged(join(here, "page", WORKER), WORKER, [[/\{ version: "", files: \[\] \}/, JSON.stringify(build)]]);
console.log(folder);
