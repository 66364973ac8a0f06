// Builds the package's WebAssembly and types into dist/.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import openapiTS, { astToString } from "openapi-typescript";

const TARGET = "wasm32-unknown-unknown";

/**
 * Standard output is left to `npm pack`.
 * @type {(program: string, ...words: string[]) => void}
 */
const run = (program, ...words) => void execFileSync(program, words, { stdio: ["ignore", process.stderr, "inherit"] });
/** @type {(program: string, ...words: string[]) => string} */
const ask = (program, ...words) => execFileSync(program, words, { encoding: "utf8" }).trim();

process.chdir(join(import.meta.dirname, ".."));
if (!existsSync(ask("rustc", "--print", "target-libdir", "--target", TARGET))) run("rustup", "target", "add", TARGET);
run("cargo", "build", "--release", "--locked", "--target", TARGET);
const { target_directory } = JSON.parse(ask("cargo", "metadata", "--no-deps", "--format-version", "1"));

rmSync("dist", { recursive: true, force: true });
const compiled = join(target_directory, TARGET, "release", "wuzi_js.wasm");
run("cargo", "run", "--locked", "--example", "bindgen", compiled, "dist");

// A field that has a default may be left out of a request.
const types = await openapiTS(new URL("../../../openapi/openapi.json", import.meta.url), { defaultNonNullable: false });
writeFileSync("dist/openapi.d.ts", astToString(types));
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join("../..", licence), licence);
copyFileSync("../LICENSE-THIRD-PARTY", "LICENSE-THIRD-PARTY");
