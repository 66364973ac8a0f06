// The two clocks of a game.

import { PLAYERS } from "../state/clock.js";
import { matchOf, spend } from "../state/match.js";
import { isKept, shareTimeUsed } from "../storage.js";
import { part, show, write } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Player } from "../state/clock.js" */

const TICK_MS = 100;
const LOW_MS = 10_000;

export class Clocks {
  #app;
  #playerOnClock;
  /** @type {Player | undefined} */
  #running;
  #lastTick = performance.now();
  /** Only shown. The engine is charged what the server reports, so that a slow link cannot cost it the game. */
  #engineMs = 0;

  /**
   * @param {App} app
   * @param {() => Player | undefined} playerOnClock
   */
  constructor(app, playerOnClock) {
    this.#app = app;
    this.#playerOnClock = playerOnClock;
    setInterval(() => this.#tick(), TICK_MS);
  }

  draw() {
    const [clock, running] = [matchOf(this.#app.study)?.clock, this.#playerOnClock()];
    if (running !== this.#running) [this.#running, this.#lastTick, this.#engineMs] = [running, performance.now(), 0];
    show({ clocks: clock });
    for (const player of clock ? PLAYERS : []) {
      const ms = Math.max(0, (clock?.[player] ?? 0) - (player === "engine" ? this.#engineMs : 0));
      const seconds = Math.ceil(ms / 1000);
      write(`clock-${player}`, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
      part(`clock-${player}`).className = player !== running ? "" : ms < LOW_MS ? "running low" : "running";
    }
  }

  #tick() {
    const now = performance.now();
    const elapsed = now - this.#lastTick;
    this.#lastTick = now;
    const player = this.#running && this.#playerOnClock();
    if (!player) return;
    if (player === "engine") this.#engineMs += elapsed;
    else this.#chargeYou(elapsed);
    this.draw();
  }

  /** @param {number} ms The time that you used in another tab, or before an Undo, is charged too. */
  #chargeYou(ms) {
    const app = this.#app;
    const { id, used = 0 } = app.study.match?.clock ?? {};
    // A tab that has only looked on must not run down the clock of the one that has moved.
    const isBehind = app.study.key && !app.study.isUnsaved && !isKept(app.study);
    const own = used + (isBehind ? 0 : ms);
    // A tick is no edit, and is not worth drawing and storing the whole study.
    app.history = { ...app.history, study: spend(app.study, "you", (id ? shareTimeUsed(id, own) : own) - used) };
    if (app.study.match?.result) app.update(app.study);
  }
}
