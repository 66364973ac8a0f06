// The menus of the rule and the board's size.

import { words } from "../languages/words.js";
import { fits } from "../state/protocol.js";
import { newStudy, RULES, SIZES, underRule } from "../state/study.js";
import { fill, onChoice, range, write } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Schemas } from "../schemas.js" */

export const ruleOptions = () => RULES.map((rule) => [rule, words().rules[rule]]);

export const sizeOptions = () => range(SIZES.min, SIZES.max).map((size) => [size, `${size} × ${size}`]);

export class RuleMenus {
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    onChoice("size", (size) => this.#choose(app.study.start.rule, Number(size)));
    onChoice("rule", (name) => this.#choose(RULES.find((rule) => rule === name) ?? RULES[0], app.study.start.size));
  }

  /**
   * @param {Schemas["Rule"]} rule
   * @param {number} size
   */
  #choose(rule, size) {
    const app = this.#app;
    const { protocol } = app.settings;
    app.configure({
      rule,
      size,
      protocol: app.mode !== "play" || fits(protocol, { rule, size }) ? protocol : undefined,
    });
    // The moves stay for study, but a game against the engine under another rule is another game.
    if (app.mode === "play" || size !== app.study.start.size) app.replace(newStudy({ rule, size }));
    else app.update(underRule(app.study, rule));
  }

  draw() {
    const { rule, size } = this.#app.study.start;
    fill("rule", ruleOptions(), rule);
    fill("size", sizeOptions(), size);
    write("rule-note", words().ruleNotes[rule]);
  }
}
