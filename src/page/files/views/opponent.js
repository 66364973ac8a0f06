// The engine's part in a game: its moves, its steps of an opening, and its answer to an offer of a draw.

import { pause } from "../api.js";
import { words } from "../languages/words.js";
import { Query } from "../query.js";
import { advance, finish, followStep, spend, withMatch } from "../state/match.js";
import { PASS } from "../state/points.js";
import { lastStepOf } from "../state/protocol.js";
import { positionOf, randomNumber, toMove } from "../state/study.js";
import { onPress, write } from "./dom.js";
import { showNews } from "./notice.js";

/** @import { App } from "../app.js" */
/** @import { Match } from "../state/match.js" */
/** @import { Opening } from "../state/protocol.js" */

const MOVE_MS = 1000;
const LONGEST_CLOCKED_MOVE_MS = 15_000;
const OPENING_STEP_MS = 2000;
/** An instant reply is hard to tell from one's own move. */
const LEAST_REPLY_MS = 250;

export class Opponent {
  #app;
  #turn;
  #drawOffer;
  /** @type {string | undefined} The position in which you have offered a draw. */
  #offeredIn;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#turn = new Query(app);
    this.#drawOffer = new Query(app, { isOneOff: true });
    onPress("offer-draw", () => {
      this.#offeredIn = app.key;
      this.#drawOffer.reset();
      app.draw();
    });
  }

  /**
   * @param {Match | undefined} match If it goes on, and its last position is shown.
   * @param {boolean} isYourMove
   */
  follow(match, isYourMove) {
    const { key, facts, study } = this.#app;
    const isToMove = match && (!isYourMove || facts?.must_pass) && facts && (!match.opening || match.opening.step);
    this.#turn.about(isToMove && JSON.stringify([study.id, key, match.you, match.level, match.opening]));
    if (isToMove)
      this.#turn.run((signal) =>
        match.opening ? this.#step(match, match.opening, signal) : this.#move(match, signal),
      );

    if (!isYourMove || this.#offeredIn !== key) this.#offeredIn = undefined;
    this.#drawOffer.about(this.#offeredIn);
    if (this.#offeredIn) this.#drawOffer.run((signal) => this.#considerDraw(signal));
  }

  get #position() {
    return positionOf(this.#app.study.start, this.#app.study.path);
  }

  /**
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #move({ level, clock, line }, signal) {
    const app = this.#app;
    // Whoever has only fouls left has no choice to make.
    if (app.facts?.must_pass) return app.amend(advance(app.study, PASS));
    const search = {
      level,
      time_ms: clock ? LONGEST_CLOCKED_MOVE_MS : MOVE_MS,
      clock: clock && { remaining_ms: Math.ceil(clock.engine), increment_ms: clock.increment },
    };
    const analysis = app.client.post("analyze", { position: this.#position, search }, signal);
    const [{ lines, advice, stats }] = await Promise.all([analysis, pause(LEAST_REPLY_MS, signal)]);
    const { point } = lines[0].move;
    // Its fouls and its end are known before the position is shown, so that no quick click meets them blind.
    await app.inspector.inspect(app.study.start, [...line, point], signal);
    signal.throwIfAborted();
    write("spoken", `${words()[toMove(app.study)]} ${point}`);
    const study = spend(app.study, "engine", stats.time_ms);
    const offer = advice === "resign" || advice === "offer_draw" ? advice : undefined;
    app.amend(study.match?.result ? study : withMatch(advance(study, point), { offer }));
  }

  /**
   * @param {Match} match
   * @param {Opening} opening
   * @param {AbortSignal} signal
   */
  async #step({ you }, opening, signal) {
    const [app, position, search] = [this.#app, this.#position, { time_ms: OPENING_STEP_MS, seed: randomNumber() }];
    const { protocol } = opening;
    const step = await (protocol === "swap2"
      ? app.client.post("swap2", { position, search }, signal)
      : app.client.post("opening", { protocol, position, search, ...lastStepOf(opening) }, signal));
    const study = followStep(app.study, you, step);
    app.amend(study);
    const hasChosen = step.action === "swap" || step.action.startsWith("take");
    if (hasChosen && study.match) showNews(words().engineChose(words()[study.match.you]));
  }

  /** @param {AbortSignal} signal */
  async #considerDraw(signal) {
    const [app, search] = [this.#app, { time_ms: MOVE_MS }];
    const { advice, score } = await app.client.post("analyze", { position: this.#position, search }, signal);
    if (advice === "offer_draw" || (score?.mate ?? 0) > 0) app.update(finish(app.study, "agreement"));
    else showNews(words().drawDeclined);
  }
}
