// The review of a whole game.

import { blackWinRate, Chart, isError } from "./chart.js";
import { button, byId, html, part, write } from "./dom.js";
import { attempt } from "./notice.js";
import { percent, scoreInWords, words } from "./words.js";

/** @import { Mark } from "./board.js" */
/** @import { Desk, Panel } from "./desk.js" */
/** @import { Game } from "./game.js" */
/** @import { Schemas } from "./schemas.js" */

const MOVE_MS = 300;
const LONGEST_REVIEW_MS = 20_000;
const VERDICTS = /** @type {const} */ (["best", "good", "inaccuracy", "mistake", "blunder", "missed_win"]);
const SIDES = /** @type {const} */ (["black", "white"]);

/**
 * @typedef {object} Report
 * @property {Game} game
 * @property {Schemas["ReviewedMove"][]} moves Those that have come, in the order of play.
 * @property {AbortController} [work] While more are coming.
 * @property {Schemas["Review"]} [whole]
 */

/** @implements {Panel} */
export class ReviewPanel {
  #desk;
  #chart;
  /** @type {Report | undefined} The last one. It is shown whenever its game is. */
  #last;
  /** @type {unknown[]} What the lists were made from. They are remade only when that changes. */
  #listed = [];

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#chart = new Chart((ply) => desk.show(desk.game.at(ply)));
    button("start-review", () => this.start());
  }

  get #report() {
    const [{ game }, last] = [this.#desk, this.#last];
    return last && game.contains(last.game) && last.game.contains(game) ? last : undefined;
  }

  start() {
    const desk = this.#desk;
    const game = desk.game.atEnd();
    const work = new AbortController();
    this.#last?.work?.abort();
    byId("source", HTMLDetailsElement).open = false;
    if (game.moves.length === 0) return;
    attempt(work.signal, async () => {
      /** @type {Report} */
      const report = (this.#last = { game, moves: [], work });
      desk.draw();
      const search = { time_ms: desk.allowed(Math.min(MOVE_MS * game.moves.length, LONGEST_REVIEW_MS)) };
      try {
        report.whole = await desk.client.stream("review", { position: game.position, search }, work.signal, (move) => {
          report.moves = [...report.moves, move].sort((a, b) => a.ply - b.ply);
          desk.draw();
        });
        report.moves = report.whole.moves;
      } finally {
        report.work = undefined;
        desk.draw();
      }
    });
  }

  /** A review goes on while its moves are looked at, and ends when its game is put away. */
  forget() {
    if (!this.#report) this.#last?.work?.abort();
  }

  async begin() {
    // A review waits to be asked for.
  }

  /** @param {string} point */
  pick(point) {
    const { game } = this.#desk;
    const index = game.moves.indexOf(point);
    if (index >= 0 && index < game.ply) this.#desk.show(game.at(index + 1));
  }

  draw() {
    const [{ game }, report] = [this.#desk, this.#report];
    const moves = report?.moves ?? [];
    const progress = byId("progress", HTMLProgressElement);
    [progress.hidden, progress.max, progress.value] = [!report?.work, Math.max(game.moves.length, 1), moves.length];
    button("start-review").disabled = game.moves.length === 0;
    button("start-review").hidden = Boolean(report?.work ?? report?.whole);
    part("report").hidden = moves.length === 0;
    if (!report || moves.length === 0) return {};

    this.#chart.draw(moves, game.moves.length, game.ply);
    this.#drawLists(report);
    const move = moves.find(({ ply }) => ply === game.ply);
    write(part("comment"), move ? this.#comment(move, report) : words().chartHelp);
    if (!move) return {};
    /** @type {Mark[]} */
    const marks = [{ point: move.played.move.point, tone: move.verdict }];
    if (move.verdict !== "best") marks.push({ point: move.best.move.point, tone: "best" });
    return { marks, blackWinRate: blackWinRate(move, "played") };
  }

  /**
   * @param {Schemas["ReviewedMove"]} move
   * @param {Report} report
   */
  #comment({ ply, side, played, best, verdict }, { whole }) {
    const { judged, better, turningPoint, verdicts } = words();
    const sentences = [judged(ply, words()[side], played.move.point, verdicts[verdict], scoreInWords(played.score))];
    if (verdict !== "best") sentences.push(better(best.move.point, scoreInWords(best.score)));
    if (ply === whole?.turning_point) sentences.push(turningPoint);
    return sentences.join(words().sentenceGap);
  }

  /** @param {Report} report */
  #drawLists({ moves, whole }) {
    const sources = [moves, words()];
    if (sources.some((source, index) => source !== this.#listed[index])) {
      this.#listed = sources;
      part("summary").replaceChildren(...(whole ? summaryRows(whole.summary) : []));
      const rows = moves.filter(isError).map((move) => this.#errorRow(move, move.ply === whole?.turning_point));
      part("errors").replaceChildren(...rows);
    }
    for (const row of part("errors").querySelectorAll("button")) {
      row.ariaCurrent = String(Number(row.value) === this.#desk.game.ply);
    }
  }

  /**
   * @param {Schemas["ReviewedMove"]} move
   * @param {boolean} isTurningPoint
   */
  #errorRow({ ply, side, played, verdict, loss }, isTurningPoint) {
    const row = html(
      "button",
      "",
      html("span", `dot ${side}`, `${ply}. ${played.move.point}`),
      html("span", `dot ${verdict}`, words().verdicts[verdict]),
      html("span", "", `−${percent(loss)}`),
      ...(isTurningPoint ? [html("span", "turning", words().turning)] : []),
    );
    row.value = String(ply);
    row.addEventListener("click", () => this.#desk.show(this.#desk.game.at(ply)));
    return html("li", "", row);
  }
}

/** @param {Schemas["Summaries"]} summary */
function summaryRows(summary) {
  /**
   * @param {Element} heading
   * @param {(side: Schemas["Summary"]) => string} figure
   */
  const row = (heading, figure) =>
    html("tr", "", heading, ...SIDES.map((side) => html("td", "", figure(summary[side]))));
  return [
    html("tr", "", html("td", ""), ...SIDES.map((side) => html("th", `dot ${side}`, words()[side]))),
    ...VERDICTS.map((kind) => row(html("th", `dot ${kind}`, words().verdicts[kind]), (side) => String(side[kind]))),
    row(html("th", "", words().meanLoss), (side) => `${(100 * side.mean_loss).toFixed(1)}%`),
  ];
}
