// Asking for a forced win, and stepping through it.

import { button, part, write } from "./dom.js";
import { attempt } from "./notice.js";
import { words } from "./words.js";

/** @import { Desk } from "./desk.js" */
/** @import { Schemas } from "./schemas.js" */

const SOLVING_MS = 4000;
const KINDS = /** @type {const} */ (["vcf", "vct"]);

export class Proof {
  #desk;
  /** @type {Schemas["Solution"] | undefined} */
  #solution;
  #isSolving = false;
  /** How many of the line's moves are shown. */
  #step = 0;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    for (const kind of KINDS) button(kind, () => attempt(desk.signal, () => this.#solve(kind)));
    button("proof-back", () => this.stepTo(this.#step - 1));
    button("proof-forward", () => this.stepTo(this.#step + 1));
    button("proof-keep", () => desk.show(desk.game.followedBy(this.#line).at(desk.game.ply + this.#step)));
  }

  get #line() {
    return this.#solution?.line ?? [];
  }

  get shownLine() {
    return this.#line.slice(0, this.#step);
  }

  forget() {
    [this.#solution, this.#isSolving, this.#step] = [undefined, false, 0];
  }

  /** @param {number} step */
  stepTo(step) {
    this.#step = Math.max(0, Math.min(step, this.#line.length));
    this.#desk.draw();
  }

  draw() {
    const { facts } = this.#desk;
    for (const kind of KINDS) button(kind).disabled = (facts?.status ?? "ongoing") !== "ongoing";
    write(part("solution"), this.#isSolving ? words().solving : this.#outcome());
    part("proof").hidden = this.#line.length === 0;
    write(part("proof-step"), `${this.#step} / ${this.#line.length}`);
  }

  #outcome() {
    if (!this.#solution) return "";
    const { result, kind, to_move, plies } = this.#solution;
    const [side, means] = [words()[to_move], words().means[kind]];
    if (result === "win") return words().proved(side, means, Math.ceil((plies ?? 0) / 2));
    return result === "no_win" ? words().disproved(side, means) : words().unproved;
  }

  /** @param {Schemas["WinKind"]} kind */
  async #solve(kind) {
    const desk = this.#desk;
    const { signal, game } = desk;
    if (this.#isSolving) return;
    this.forget();
    this.#isSolving = true;
    desk.draw();
    part("solution").scrollIntoView({ block: "nearest" });
    try {
      const search = { time_ms: desk.allowed(SOLVING_MS) };
      this.#solution = await desk.client.post("solve", { position: game.position, kind, search }, signal);
    } finally {
      if (!signal.aborted) {
        this.#isSolving = false;
        this.stepTo(1);
        // On a phone it is below the screen's edge.
        part(this.#line.length > 0 ? "proof" : "solution").scrollIntoView({ block: "nearest" });
      }
    }
  }
}
