// The menus of the rule and the board's size.

import { words } from "../languages/words.js";
import { emptied, newStudy, RULES, SIZES, underRule } from "../state/study.js";
import { fill, onChoice, range, write } from "./dom.js";

/** @import { App } from "../app.js" */

export const ruleOptions = () => RULES.map((rule) => [rule, words().rules[rule]]);

export const sizeOptions = () => range(SIZES.min, SIZES.max).map((size) => [size, `${size} × ${size}`]);

export class RuleMenus {
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    onChoice("size", (size) => app.replace(newStudy({ rule: app.study.start.rule, size: Number(size) })));
    // The moves stay for study, but a game against the engine under another rule is another game.
    onChoice("rule", (name) => {
      const rule = RULES.find((rule) => rule === name) ?? app.study.start.rule;
      if (app.mode === "play") app.replace(underRule(emptied(app.study), rule));
      else app.replace(underRule(app.study, rule), { news: words().ruleChanged });
    });
  }

  draw() {
    const { rule, size } = this.#app.study.start;
    fill("rule", ruleOptions(), rule);
    fill("size", sizeOptions(), size);
    write("rule-note", words().ruleNotes[rule]);
  }
}
