// The board, the tabs and the status line, round the panel that is open.

import { endingInWords, percent, words } from "../languages/words.js";
import { MODES } from "../state/link.js";
import { PASS, opponent } from "../state/points.js";
import { stoneAt, toMove } from "../state/study.js";
import { Board } from "./board.js";
import { check, keepingFocus, onChoice, part, reveal, show, write } from "./dom.js";
import { Picker } from "./picker.js";
import { scrollToTop } from "./pointer.js";

/** @import { App } from "../app.js" */
/** @import { Mode } from "../state/link.js" */
/** @import { Overlay } from "./board.js" */

/**
 * @typedef {Overlay & {status?: string, remark?: string, blackWinRate?: number}} Showing
 *
 * @typedef {object} Panel One tab's view of the study.
 * @property {() => void} follow Ends the work that is no longer wanted, whichever tab is open.
 * @property {(pointed: string | undefined) => Showing} draw Draws itself, and says what else to.
 * @property {(point: string) => void} pick
 */

export class Stage {
  #app;
  #panels;
  #board = new Board();
  #picker;
  /** @type {Showing} */
  #showing = {};

  /**
   * @param {App} app
   * @param {Record<Mode, Panel>} panels
   */
  constructor(app, panels) {
    this.#app = app;
    this.#panels = panels;
    this.#picker = new Picker(this.#board, {
      pick: (point) => (app.awaitsLink ? app.retry() : panels[app.mode].pick(point)),
      wouldChange: (point) => this.#wouldChange(point),
      describe: (point) => write("spoken", `${point}, ${words()[stoneAt(app.study, point)?.side ?? "empty"]}`),
      draw: () => app.draw(),
    });
    addEventListener("resize", () => app.draw());
    onChoice("modes", (name) => {
      app.update(
        app.study,
        MODES.find((mode) => mode === name),
      );
      scrollToTop();
    });
  }

  draw() {
    const { study, facts, mode, key, awaitsLink } = this.#app;
    this.#picker.about(`${mode} ${key}`, study.start.size);
    check("modes", mode);
    document.body.dataset.mode = mode;
    keepingFocus(() => {
      show(Object.fromEntries(MODES.map((name) => [name, name === mode])));
      for (const panel of Object.values(this.#panels)) panel.follow();
      this.#showing = this.#panels[mode].draw(this.#picker.pointed);
    }, part("panels"));

    const { aimed } = this.#picker;
    const showing = awaitsLink ? { status: words().openingLink } : this.#showing;
    this.#board.draw(study, facts, showing, this.#picker);
    this.#drawBalance(showing.blackWinRate);
    write("status", aimed ? words().tapAgain(aimed) : (showing.status ?? this.#status()));
    const remark = showing.remark ?? (facts ? endingInWords(facts, study.path) : "");
    // Each panel has a place for it where it pushes no control about.
    const place = part(`${mode}-remark`);
    if (!place.hasChildNodes()) place.append(part("remark"));
    if (write("remark", remark) && remark && mode === "play") reveal("remark");
  }

  /** @param {string} point */
  #wouldChange(point) {
    const { hand, editsStones } = this.#showing;
    return hand !== undefined && (editsStones === true || !stoneAt(this.#app.study, point));
  }

  #status() {
    const { study, facts } = this.#app;
    if (facts?.status === "drawn") return words().drawn;
    if (facts?.winner) return words().wins(words()[facts.winner]);
    const side = toMove(study);
    const passed = study.path.at(-1) === PASS ? words().passed(words()[opponent(side)]) : "";
    return passed + words().toMove(words()[side]);
  }

  /** @param {number | undefined} winRate */
  #drawBalance(winRate) {
    const { facts } = this.#app;
    const result = facts?.winner ? Number(facts.winner === "black") : facts?.status === "drawn" ? 0.5 : undefined;
    const share = result ?? winRate;
    const bar = part("balance");
    bar.className = share === undefined ? "unknown" : "";
    bar.ariaValueNow = String(Math.round(100 * (share ?? 0.5)));
    // It keeps its length until there is another, so that it glides from move to move.
    if (share !== undefined) part("balance-fill").style.width = percent(share);
    const black = Math.round(100 * (share ?? 0)) / 100;
    write("balance-black", share === undefined ? "" : percent(black));
    write("balance-white", share === undefined ? "" : percent(1 - black));
  }
}
