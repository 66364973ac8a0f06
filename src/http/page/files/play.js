// A game against the engine.

import { pause } from "./api.js";
import { button, menu, part, write } from "./dom.js";
import { after } from "./game.js";
import { attempt } from "./notice.js";
import { scoreInWords, words } from "./words.js";

/** @import { Desk, Panel } from "./desk.js" */
/** @import { Schemas, Side } from "./schemas.js" */

const MOVE_MS = 1000;
/** An instant reply is hard to tell from one's own move. */
const LEAST_REPLY_MS = 250;

/** @implements {Panel} */
export class PlayPanel {
  #desk;
  /** @type {Schemas["Line"] | "asked" | undefined} */
  #hint;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    button("new-game", () => desk.show(desk.game.emptied()));
    button("undo", () => desk.show(desk.game.at(this.#lastOwnTurn).followedBy([])));
    button("hint", () => this.#askForHint());
    for (const id of ["level", "you"]) menu(id).addEventListener("change", () => desk.show(desk.game));
  }

  /** @returns {Side} */
  get #you() {
    return menu("you").value === "white" ? "white" : "black";
  }

  get #isYourTurn() {
    return this.#desk.game.toMove === this.#you;
  }

  /** Below 0 if you have not moved yet. */
  get #lastOwnTurn() {
    return this.#desk.game.ply - (this.#isYourTurn ? 2 : 1);
  }

  /** The engine waits while earlier moves are looked at. */
  get #isEnginesTurn() {
    return !this.#isYourTurn && this.#desk.game.isAtEnd;
  }

  settings() {
    return { level: menu("level").value, you: this.#you };
  }

  forget() {
    this.#hint = undefined;
  }

  /** @param {AbortSignal} signal */
  async begin(signal) {
    const desk = this.#desk;
    if (!this.#isEnginesTurn || desk.facts?.status !== "ongoing") return;
    const [line] = await Promise.all([this.#search(Number(menu("level").value)), pause(LEAST_REPLY_MS, signal)]);
    // Playing it now would cancel a link that is being opened.
    await desk.lastRead;
    signal.throwIfAborted();
    desk.show(desk.game.play(line.move.point));
    write(part("spoken"), `${words()[after(this.#you, 1)]} ${line.move.point}`);
  }

  /** @param {string} point */
  pick(point) {
    if (this.#isYourTurn) this.#desk.play(point);
    else if (this.#desk.isStalled) this.#desk.show(this.#desk.game);
  }

  draw() {
    const { facts } = this.#desk;
    const mayMove = this.#isYourTurn && (facts?.status ?? "ongoing") === "ongoing";
    const hint = this.#hint === "asked" ? undefined : this.#hint;
    button("undo").disabled = this.#lastOwnTurn < 0;
    button("hint").disabled = !mayMove;
    const advice = hint && words().advice(hint.move.point, scoreInWords(hint.score));
    write(part("advice"), advice ?? (this.#hint ? words().thinking : ""));
    return {
      marks: hint ? [{ point: hint.move.point, tone: /** @type {const} */ ("best") }] : [],
      hand: mayMove ? this.#you : undefined,
      status: this.#status(),
    };
  }

  #status() {
    const { facts } = this.#desk;
    if (facts?.winner) return facts.winner === this.#you ? words().youWin : words().youLose;
    if (facts?.status === "drawn") return undefined;
    if (this.#isEnginesTurn) return this.#desk.isStalled ? words().noReply : words().thinking;
    return this.#isYourTurn ? words().yourMove : undefined;
  }

  #askForHint() {
    const desk = this.#desk;
    const { signal } = desk;
    if (this.#hint) return;
    attempt(signal, async () => {
      this.#hint = "asked";
      desk.draw();
      try {
        this.#hint = await this.#search(undefined);
      } finally {
        if (!signal.aborted && this.#hint === "asked") this.#hint = undefined;
        desk.draw();
      }
    });
  }

  /** @param {number | undefined} level */
  async #search(level) {
    const desk = this.#desk;
    const search = { level, time_ms: desk.allowed(MOVE_MS) };
    return (await desk.client.post("analyze", { position: desk.game.position, search }, desk.signal)).lines[0];
  }
}
