// The live search of the position shown, and its best moves.

import { scoreInBrief, scoreInWords, words } from "../languages/words.js";
import { Query } from "../query.js";
import { blackWinRate } from "../state/reviews.js";
import { positionOf, toMove } from "../state/study.js";
import { byId, html, part, patch, range, valueAt, write } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Schemas } from "../schemas.js" */
/** @import { Mark } from "./board.js" */
/** @import { Showing } from "./stage.js" */

const LINES = 4;
/** A page that is left open must not keep the server's cores. */
const ANALYSIS_MS = 20_000;

export class Candidates {
  #app;
  /** @type {Query<Schemas["Analysis"]>} */
  #search;
  #live = byId("live", HTMLInputElement);
  /** @type {Schemas["Line"][]} As they are listed. */
  #rows = [];
  /** @type {string | undefined} The move whose variation is previewed. */
  #previewed;
  #isFinger = false;

  /**
   * @param {App} app
   * @param {(move: string) => void} play
   */
  constructor(app, play) {
    this.#app = app;
    this.#search = new Query(app);
    this.#live.addEventListener("change", () => {
      this.#search.reset();
      app.draw();
    });

    const list = part("lines");
    list.addEventListener("pointerdown", (event) => (this.#isFinger = event.pointerType === "touch"));
    list.addEventListener("keydown", () => (this.#isFinger = false));
    list.addEventListener("pointermove", (event) => event.pointerType !== "touch" && this.#preview(valueAt(event)));
    list.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#preview(undefined));
    list.addEventListener("focusin", (event) => list.querySelector(":focus-visible") && this.#preview(valueAt(event)));
    list.addEventListener("focusout", () => !this.#isFinger && this.#preview(undefined));
    // A finger cannot hover, so its first tap previews and its second plays.
    list.addEventListener("click", (event) => {
      const move = valueAt(event);
      if (move && (move === this.#previewed || !this.#isFinger)) play(move);
      else this.#preview(move);
    });
    // Safari gives a tapped button no focus to lose.
    document.addEventListener("click", (event) => event.composedPath().includes(list) || this.#preview(undefined));
  }

  get score() {
    return this.#search.value?.score ?? undefined;
  }

  /** @param {boolean} isWanted */
  follow(isWanted) {
    const app = this.#app;
    const search = this.#search.about(app.key);
    if (!search.value) [this.#rows, this.#previewed] = [[], undefined];
    if (isWanted && this.#live.checked) search.run((signal) => this.#analyse(signal));
    else if (search.status !== "done") search.reset();
  }

  /**
   * @param {string | undefined} pointed
   * @returns {Showing}
   */
  draw(pointed) {
    const { lines = [], stats, score } = this.#search.value ?? {};
    const side = toMove(this.#app.study);
    this.#rows = this.#arranged(lines);
    patch(
      part("lines"),
      range(0, LINES - 1).map((index) => this.#row(this.#rows[index])),
    );
    write("wdl", score ? words().wdl(words()[side], ...inPercent(score.wdl)) : "");
    write("effort", stats ? words().effort(stats.depth, compact(stats.nodes), (stats.time_ms / 1000).toFixed(1)) : "");

    // Moves that lose outright are listed, but would only clutter the board.
    const playable = lines.filter((line, index) => index === 0 || (line.score.mate ?? 0) >= 0);
    /** @type {Mark[]} */
    const marks = playable.map((line, index) => ({
      point: line.move.point,
      tone: index === 0 ? "best" : "rival",
      label: scoreInBrief(line.score),
    }));
    const previewed = lineOf(this.#rows, this.#previewed) ?? lineOf(playable, pointed);
    return { marks, line: previewed?.pv, blackWinRate: score ? blackWinRate(score, side) : undefined };
  }

  /**
   * The previewed move keeps its row, even if it is no longer among the best, so a second tap plays it.
   * @param {Schemas["Line"][]} lines
   */
  #arranged(lines) {
    const held = lineOf(this.#rows, this.#previewed);
    if (!held) return lines;
    const current = lineOf(lines, this.#previewed) ?? held;
    const others = lines.filter((line) => line !== current);
    return others.toSpliced(this.#rows.indexOf(held), 0, current).slice(0, LINES);
  }

  /** @param {Schemas["Line"] | undefined} line */
  #row(line) {
    const texts = line ? [line.move.point, scoreInWords(line.score), line.pv.slice(1).join(" ")] : ["–", "", ""];
    const value = line?.move.point ?? "";
    const attributes = { value, "aria-disabled": !line, "aria-current": value === this.#previewed };
    return html("li", {}, html("button", attributes, ...texts.map((text) => html("span", {}, text))));
  }

  /** @param {string | undefined} move */
  #preview(move) {
    if ((move || undefined) === this.#previewed) return;
    this.#previewed = move || undefined;
    this.#app.draw();
  }

  /** @param {AbortSignal} signal */
  async #analyse(signal) {
    const { client, study } = this.#app;
    const search = { lines: Math.min(LINES, (await client.limits(signal)).max_lines), time_ms: ANALYSIS_MS };
    return client.stream("analyze", { position: positionOf(study.start, study.path), search }, signal, (analysis) => {
      this.#search.value = analysis;
      this.#app.draw();
    });
  }
}

/** @type {(lines: Schemas["Line"][], move: string | undefined) => Schemas["Line"] | undefined} */
const lineOf = (lines, move) => lines.find((line) => line.move.point === move);

/** @param {Schemas["Wdl"]} wdl They are rounded so that they add up. */
function inPercent({ win, loss }) {
  const [wins, notLosses] = [win, 1 - loss].map((share) => Math.round(100 * share));
  return [wins, Math.max(0, notLosses - wins), 100 - notLosses].map((count) => `${count}%`);
}

/** @param {number} count */
const compact = (count) => count.toLocaleString(words().language, { notation: "compact" });
