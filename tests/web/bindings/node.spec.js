import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { SCENES } from "./scenes.js";
import { example, installed } from "./support.js";

const run = (program, ...words) => execFileSync(program, words, { cwd: installed(), encoding: "utf8" });
/** It must also exit by itself. */
const output = (script) => run("node", "--input-type=module", "--eval", script);

test("the README's example", () => expect(output(example("js"))).toBe(example("text")));

for (const [name, scene] of Object.entries(SCENES)) {
  test(name, () => {
    const script = `console.log(JSON.stringify(await (${scene.run})(await import("wuzi"))))`;
    expect(JSON.parse(output(script))).toEqual(scene.result);
  });
}

test("the types take the example, and catch mistakes", () => {
  const mistakes = [
    "engine.analyze({ position: {}, search: { dept: 3 } });",
    "(await engine.solve({ position: {} })).best_move;",
    "engine.review({ position: {} }, { onProgress: (move) => move.best_move });",
  ];
  writeFileSync(installed("typed.ts"), [example("js"), ...mistakes].join("\n// @ts-expect-error\n"));
  expect(run("tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts")).toBe("");
});
