// The two clocks of a game.

import { matchOf, spend } from "../state/match.js";
import { part, show, write } from "./dom.js";

/** @import { App } from "../app.js" */

const TICK_MS = 100;
const LOW_MS = 10_000;
const PLAYERS = /** @type {const} */ (["you", "engine"]);

/** @typedef {typeof PLAYERS[number]} Player */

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
    const [app, now] = [this.#app, performance.now()];
    const elapsed = now - this.#lastTick;
    this.#lastTick = now;
    if (!this.#running) return;
    if (this.#playerOnClock() === "engine") this.#engineMs += elapsed;
    if (this.#playerOnClock() === "you") {
      const study = spend(app.study, "you", elapsed);
      // A tick is not worth drawing and storing the whole study. It is stored with the next change.
      if (study.match?.result) app.update(study);
      else app.history = { ...app.history, study };
    }
    this.draw();
  }
}
