// Live analysis of the position shown, and setting its stones freely.

import { button, byId, html, part, radios, range, write } from "./dom.js";
import { after } from "./game.js";
import { Proof } from "./proof.js";
import { scoreInBrief, scoreInWords, words } from "./words.js";

/** @import { Mark } from "./board.js" */
/** @import { Desk, Panel } from "./desk.js" */
/** @import { Schemas } from "./schemas.js" */

const LINES = 4;
/** A page that is left open must not keep the server's cores. */
const ANALYSIS_MS = 20_000;

/** @implements {Panel} */
export class AnalysePanel {
  #desk;
  #proof;
  #live = byId("live", HTMLInputElement);
  /** They stay while their texts change, and so keep the mouse and the focus. */
  #rows = range(0, LINES - 1).map((index) => this.#makeRow(index));
  /** @type {Schemas["Analysis"] | undefined} */
  #analysis;
  /** @type {number | undefined} The row whose variation is previewed. */
  #pointedRow;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#proof = new Proof(desk);
    part("lines").append(...this.#rows.map((row) => html("li", "", row)));
    this.#live.addEventListener("change", () => desk.show(desk.game));
    // Safari gives a tapped button no focus to lose.
    document.addEventListener("click", (event) => {
      if (this.#pointedRow === undefined || event.composedPath().includes(part("lines"))) return;
      this.#pointedRow = undefined;
      desk.draw();
    });
    part("tools").addEventListener("change", () => desk.draw());
    button("clear", () => desk.show(desk.game.emptied()));
    button("switch-turn", () => desk.show(desk.game.setUp(desk.game.stones, after(desk.game.toMove, 1))));
  }

  get #tool() {
    return radios("tools").find((input) => input.checked)?.value;
  }

  forget() {
    this.#analysis = this.#pointedRow = undefined;
    this.#proof.forget();
  }

  /** @param {AbortSignal} signal */
  async begin(signal) {
    const desk = this.#desk;
    if (!this.#live.checked || desk.facts?.status !== "ongoing") return;
    /** @param {Schemas["Analysis"]} analysis */
    const show = (analysis) => {
      this.#analysis = analysis;
      desk.draw();
    };
    const search = { lines: Math.min(LINES, desk.info.limits.max_lines), time_ms: desk.allowed(ANALYSIS_MS) };
    show(await desk.client.stream("analyze", { position: desk.game.position, search }, signal, show));
  }

  /** @param {string} point */
  pick(point) {
    const [desk, tool] = [this.#desk, this.#tool];
    const { game } = desk;
    if (this.#proof.shownLine.length > 0) return this.#proof.stepTo(0);
    if (tool === "move") return desk.play(point);
    const stones = game.stones.filter((stone) => stone.point !== point);
    // A second click with the same colour takes the stone away again.
    if ((tool === "black" || tool === "white") && game.stoneAt(point)?.side !== tool) {
      stones.push({ point, side: tool });
    } else if (!game.stoneAt(point)) {
      return;
    }
    desk.show(game.setUp(stones, game.toMove));
  }

  draw() {
    const { game, facts, pointed } = this.#desk;
    const { lines = [], stats, score } = this.#analysis ?? {};
    const tool = this.#tool;
    this.#rows.forEach((row, index) => this.#drawRow(row, lines[index], index));
    write(part("effort"), stats ? words().effort(stats.depth, stats.nodes, stats.time_ms / 1000) : "");
    button("switch-turn").disabled = game.stones.length === 0;
    this.#proof.draw();

    // Moves that lose outright are listed, but would only clutter the board.
    const playable = lines.filter((line, index) => index === 0 || (line.score.mate ?? 0) >= 0);
    const underPointer = tool === "move" ? playable.find((line) => line.move.point === pointed) : undefined;
    const proved = this.#proof.shownLine;
    const mover = (facts?.status ?? "ongoing") === "ongoing" && tool === "move" ? game.toMove : undefined;
    /** @type {Mark[]} */
    const marks = playable.map((line, index) => ({
      point: line.move.point,
      tone: index === 0 ? "best" : "rival",
      label: scoreInBrief(line.score),
    }));
    return {
      marks,
      line: lines[this.#pointedRow ?? -1]?.pv ?? (proved.length > 0 ? proved : underPointer?.pv),
      hand: tool === "black" || tool === "white" ? tool : mover,
      blackWinRate: score ? (game.toMove === "black" ? score.win_rate : 1 - score.win_rate) : undefined,
    };
  }

  /** @param {number} index */
  #makeRow(index) {
    const row = html("button", "", html("span", ""), html("span", ""), html("span", ""));
    /** @param {number | undefined} pointed */
    const pointAt = (pointed) => {
      this.#pointedRow = pointed;
      this.#desk.draw();
    };
    row.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && this.#pointedRow !== index) pointAt(index);
    });
    row.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && pointAt(undefined));
    row.addEventListener("focus", () => row.matches(":focus-visible") && pointAt(index));
    row.addEventListener("blur", () => pointAt(undefined));
    // A finger cannot hover, so its first tap previews and its second plays.
    row.addEventListener("click", () => {
      const line = this.#analysis?.lines[index];
      if (line && this.#pointedRow === index) this.#desk.play(line.move.point);
      else pointAt(index);
    });
    return row;
  }

  /**
   * @param {HTMLButtonElement} row
   * @param {Schemas["Line"] | undefined} line
   * @param {number} index
   */
  #drawRow(row, line, index) {
    const texts = line ? [line.move.point, scoreInWords(line.score), line.pv.slice(1).join(" ")] : ["–", "", ""];
    texts.forEach((text, column) => write(row.children[column], text));
    row.ariaDisabled = String(!line);
    row.ariaCurrent = String(line !== undefined && index === this.#pointedRow);
  }
}
