// A hint, with its reason.

import { scoreInWords, words } from "../languages/words.js";
import { Query } from "../query.js";
import { positionOf } from "../state/study.js";
import { onPress, reveal, write } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Schemas } from "../schemas.js" */
/** @import { Mark } from "./board.js" */

const HINT_MS = 1000;
/** What a move stops, and what it makes. Of each list, the first that it has is told. */
const REASONS = /** @type {const} */ ([
  ["blocks_four", "blocks_three"],
  [
    "five",
    "open_four",
    "forces_foul",
    "double_four",
    "four_three",
    "double_three",
    "four",
    "open_three",
    "threatens_win",
  ],
]);

export class Hint {
  #app;
  /** @type {Query<Schemas["Line"]>} */
  #query;
  /** @type {string | undefined} The position for which one was asked. */
  #askedIn;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#query = new Query(app, { isOneOff: true });
    onPress("hint", () => {
      this.#askedIn = app.key;
      if (this.#query.status === "failed") this.#query.reset();
      app.draw();
      reveal("prompt");
    });
  }

  /** @param {boolean} isYourMove */
  follow(isYourMove) {
    const { client, study, key, facts } = this.#app;
    if (!isYourMove || this.#askedIn !== key) this.#askedIn = undefined;
    this.#query.about(this.#askedIn);
    if (!this.#askedIn || !facts) return;
    const request = { position: positionOf(study.start, study.path), search: { time_ms: HINT_MS } };
    this.#query.run(async (signal) => (await client.post("analyze", request, signal)).lines[0]);
  }

  /** @returns {Mark[]} */
  draw() {
    const { value: line, status } = this.#query;
    write("advice", line ? inWords(line) : status === "running" ? words().thinking : "");
    return line ? [{ point: line.move.point, tone: "best" }] : [];
  }
}

/** @param {Schemas["Line"]} line */
function inWords({ move, score, tags }) {
  const reasons = REASONS.flatMap((list) => list.find((tag) => tags.includes(tag)) ?? []).map(
    (tag) => words().tags[tag],
  );
  const otherwise = score.mate === null ? words().quietMove : score.mate > 0 ? words().startsWin : words().lastsLongest;
  const sentences = [words().advice(move.point, scoreInWords(score)), ...(reasons.length > 0 ? reasons : [otherwise])];
  return sentences.join(words().sentenceGap);
}
