import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { inRepository } from "../support.js";

export const installed = (path = "") => join(process.env.INSTALLED, path);

/** A block of code in the package's README. */
export const example = (language) =>
  readFileSync(inRepository("bindings/js/README.md"), "utf8").match(
    new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s"),
  )[1];

/** Python's static server, which sets no special header. `stop` resolves once it is gone. */
export async function staticHost(folder) {
  const words = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", folder];
  const server = spawn("python3", words, { stdio: ["ignore", "pipe", "ignore"] });
  const ended = new Promise((resolve) => server.once("exit", resolve));
  const line = await new Promise((resolve) => createInterface(server.stdout).once("line", resolve));
  return { url: line.match(/http:\/\/[\d.:]+/)[0], stop: () => (server.kill(), ended) };
}
