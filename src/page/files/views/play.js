// The Play tab: a game against the engine.

import { endingInWords, words } from "../languages/words.js";
import { Query } from "../query.js";
import { newClock, TIME_CONTROLS } from "../state/clock.js";
import * as matches from "../state/match.js";
import { opponent, SIDES } from "../state/points.js";
import { isOfRenju, PROTOCOLS, RENJU_BOARD } from "../state/protocol.js";
import { goTo, stoneAt, toMove } from "../state/study.js";
import { startsWith } from "../state/tree.js";
import { Clocks } from "./clocks.js";
import { enable, fill, onChoice, onPress, range, reveal, show, write } from "./dom.js";
import { Hint } from "./hint.js";
import { OpeningSteps } from "./opening.js";
import { Opponent } from "./opponent.js";

/** @import { App } from "../app.js" */
/** @import { Player } from "../state/clock.js" */
/** @import { Match, Settings } from "../state/match.js" */
/** @import { Side } from "../schemas.js" */
/** @import { Panel, Showing } from "./stage.js" */

const { LEVELS, isAboutToBegin, isAtEnd, isYourTurn, matchOf, takenBack } = matches;

/** @implements {Panel} */
export class PlayPanel {
  #app;
  #opponent;
  #opening;
  #hint;
  #clocks;
  #ending;
  /** @type {string | undefined} The position in which you are asked whether you mean to resign. */
  #resigningIn;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#opponent = new Opponent(app);
    this.#opening = new OpeningSteps(app, (point) => this.pick(point));
    this.#hint = new Hint(app);
    this.#ending = new Query(app);
    this.#clocks = new Clocks(app, () => this.#playerOnClock());

    onPress("new-game", () => this.#newGame());
    onPress("take-back", () => this.#takeBack());
    onPress("resign", () => this.#askToResign(app.key));
    onPress("play-on", () => this.#askToResign(undefined));
    onPress("do-resign", () => this.#finish("resignation", opponent));
    onPress("accept", () => this.#accept());
    onPress("resume", () => app.update(goTo(app.study, this.#match?.line ?? [])));
    for (const side of SIDES) onPress(`play-${side}`, () => app.update(this.#startedHere(side)));

    onChoice("level", (value) => {
      app.configure({ level: Number(value) });
      app.update(matches.withMatch(app.study, { level: Number(value) }));
    });
    onChoice("you", (value) => this.#configure({ you: value === "white" ? "white" : "black" }));
    onChoice("protocol", (value) => this.#configure({ protocol: PROTOCOLS.find((name) => name === value) }));
    onChoice("time-control", (value) => this.#setClock(value || undefined));
  }

  get #match() {
    return matchOf(this.#app.study);
  }

  /** Of the game's last position, whichever is shown. */
  get #lastFacts() {
    const [{ inspector, study }, match] = [this.#app, this.#match];
    return match && inspector.known(study.start, match.line);
  }

  get #isOver() {
    const [match, facts] = [this.#match, this.#lastFacts];
    const isDead = facts && !facts.can_win.black && !facts.can_win.white;
    return Boolean(match?.result || isDead || (facts && facts.status !== "ongoing"));
  }

  /** The game, if it goes on and its last position is shown. */
  get #live() {
    const [{ study, mode, awaitsLink }, match] = [this.#app, this.#match];
    return mode === "play" && !awaitsLink && match && isAtEnd(study, match) && !this.#isOver ? match : undefined;
  }

  get #isYourMove() {
    const live = this.#live;
    return live !== undefined && isYourTurn(this.#app.study, live);
  }

  follow() {
    const [{ inspector, study, mode }, match, isYourMove] = [this.#app, this.#match, this.#isYourMove];
    const unshown = mode === "play" && match && !isAtEnd(study, match) ? match.line : undefined;
    this.#ending.about(unshown);
    if (unshown) this.#ending.run((signal) => inspector.inspect(study.start, unshown, signal));
    if (mode !== "play" || this.#resigningIn !== this.#app.key || this.#isOver) this.#resigningIn = undefined;
    this.#opening.follow(mode === "play" && !match?.result ? match : undefined);
    this.#opponent.follow(this.#live, isYourMove);
    this.#hint.follow(isYourMove);
  }

  /** @param {string} point */
  pick(point) {
    const [app, live] = [this.#app, this.#live];
    if (live?.opening && !live.opening.step && !app.hasFailed) return this.#opening.pick(live.opening, point);
    if (live && !this.#isYourMove) return app.retry();
    if (!this.#hand() || stoneAt(app.study, point) || !app.allows(point)) return;
    if (live?.opening) return this.#opening.pick(live.opening, point);
    app.update(matches.advance(live ? app.study : this.#resumedHere(), point));
  }

  /** @returns {Showing} */
  draw() {
    const [{ study, mayMove }, match, live] = [this.#app, this.#match, this.#live];
    const isYourMove = this.#isYourMove;
    const isElsewhere = !match || !isAtEnd(study, match);
    const isPlaying = isYourMove && !live?.opening;
    this.#drawSettings();
    this.#clocks.draw();
    enable({
      hint: isPlaying,
      "offer-draw": isPlaying,
      resign: match && !this.#isOver && (live || this.#lastFacts) && match.line.length > 0,
    });
    enable({ "take-back": match && takenBack(study, match) });
    enable({ "play-black": mayMove, "play-white": mayMove });
    enable({ resume: match });
    show({ elsewhere: isElsewhere, offer: live?.offer, resigning: this.#resigningIn });
    write("sides", match ? words().inThisGame(words()[match.you], match.level) : "");
    write("offer-text", live?.offer ? words().offers[live.offer] : "");
    const [hint, opening] = [this.#hint.draw(), this.#opening.draw(live?.opening, isYourMove)];
    return { hand: this.#hand(), marks: hint, ...this.#inWords(), ...opening };
  }

  /** Away from the game's end, a click goes on from there, unless the game is over. */
  #hand() {
    const [{ study, mayMove }, match] = [this.#app, this.#match];
    if (match && isAtEnd(study, match)) return this.#isYourMove ? toMove(study) : undefined;
    const isFree = !match || (!this.#isOver && !match.opening && study.path.length >= match.from);
    return mayMove && isFree && (!match || match.you === toMove(study)) ? toMove(study) : undefined;
  }

  /** @returns {Pick<Showing, "status" | "remark">} */
  #inWords() {
    const [{ study, hasFailed }, match] = [this.#app, this.#match];
    if (!match || this.#opening.isRefused) return {};
    if (this.#live)
      return { status: this.#isYourMove ? words().yourMove : hasFailed ? words().noReply : words().thinking };
    const ending = this.#isOver ? this.#endingInWords(match) : undefined;
    if (isAtEnd(study, match)) return { ...ending };
    const isEarlier = startsWith(match.line, study.path);
    const status = isEarlier ? words().lookingBack(study.path.length, match.line.length) : words().offTheGame;
    return { ...(isEarlier && ending), status };
  }

  /** @param {Match} match */
  #endingInWords({ result, you, line }) {
    const facts = this.#lastFacts;
    const winner = result ? result.winner : facts?.winner;
    const status = !winner ? words().drawn : winner === you ? words().youWin : words().youLose;
    const loser = winner === you ? "engine" : "you";
    const reason = result?.reason;
    if (!reason) return { status, remark: facts && endingInWords(facts, line) };
    return { status, remark: reason === "agreement" ? words().agreed : words().results[reason][loser] };
  }

  #drawSettings() {
    const [{ settings }, match] = [this.#app, this.#match];
    /** @type {Record<number, string | undefined>} */
    const remarks = { [LEVELS.min]: words().beginner, [LEVELS.max]: words().fullStrength };
    const levels = range(LEVELS.min, LEVELS.max).map((n) => [n, remarks[n] ? `${n} · ${remarks[n]}` : n]);
    const protocols = PROTOCOLS.map((name) => [name, words().protocols[name]]);
    const timeControls = TIME_CONTROLS.map((name) => [name, words().timeControl(...name.split("+"))]);
    const sides = SIDES.map((side) => [side, words()[side]]);
    fill("level", levels, match?.level ?? settings.level);
    fill("you", sides, settings.you);
    fill("protocol", [["", words().freeOpening], ...protocols], settings.protocol ?? "");
    fill("time-control", [["", words().noClock], ...timeControls], settings.timeControl ?? "");
  }

  /** @returns {Player | undefined} */
  #playerOnClock() {
    const [app, match] = [this.#app, this.#match];
    if (app.mode !== "play" || !match?.clock || match.opening || this.#isOver) return undefined;
    if (!isYourTurn(app.study, match)) return this.#live && !app.hasFailed ? "engine" : undefined;
    return match.line.length > 0 && this.#lastFacts ? "you" : undefined;
  }

  /** @param {Partial<Settings>} changes They hold from the next game, which may be the one about to begin. */
  #configure(changes) {
    this.#app.configure({ ...changes, ...(isOfRenju(changes.protocol) && RENJU_BOARD) });
    if (isAboutToBegin(this.#app.study)) this.#newGame();
    else this.#app.draw();
  }

  /** @param {string | undefined} timeControl It holds at once in a game whose clocks have yet to matter. */
  #setClock(timeControl) {
    const app = this.#app;
    app.configure({ timeControl });
    const isInTime = this.#match?.opening || isAboutToBegin(app.study);
    app.update(isInTime ? matches.withMatch(app.study, { clock: newClock(timeControl) }) : app.study);
  }

  #newGame() {
    const app = this.#app;
    app.replace(app.emptyBoard(app.study.start));
  }

  /** @param {Side} you */
  #startedHere(you) {
    return matches.startMatch(this.#app.study, { ...this.#app.settings, you, protocol: undefined });
  }

  /** A game keeps its clocks when it goes on from an earlier move. */
  #resumedHere() {
    const [{ study }, match] = [this.#app, this.#match];
    const isEarlier = match && startsWith(match.line, study.path);
    return isEarlier ? matches.rewind(study, match, study.path.length) : this.#startedHere(toMove(study));
  }

  #takeBack() {
    const [app, match] = [this.#app, this.#match];
    if (match) app.update(takenBack(app.study, match) ?? app.study);
  }

  /** @param {string | undefined} key */
  #askToResign(key) {
    this.#resigningIn = key;
    this.#app.draw();
    reveal("prompt");
  }

  #accept() {
    if (this.#match?.offer === "resign") this.#finish("resignation", (you) => you);
    else this.#finish("agreement", () => undefined);
  }

  /**
   * @param {"resignation" | "agreement"} reason
   * @param {(you: Side) => Side | undefined} winner
   */
  #finish(reason, winner) {
    const [app, match] = [this.#app, this.#match];
    if (match) app.update(matches.finish(goTo(app.study, match.line), reason, winner(match.you)));
  }
}
