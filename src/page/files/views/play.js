// The Play tab: a game against the engine.

import { endingInWords, words } from "../languages/words.js";
import { Query } from "../query.js";
import * as matches from "../state/match.js";
import { opponent, SIDES } from "../state/points.js";
import { isOfRenju, PROTOCOLS, RENJU_SIZE } from "../state/protocol.js";
import { emptied, goTo, hasSetup, isBlank, newStudy, stoneAt, toMove } from "../state/study.js";
import { lineThrough, startsWith } from "../state/tree.js";
import { Clocks } from "./clocks.js";
import { enable, fill, onChoice, onPress, range, show, write } from "./dom.js";
import { Hint } from "./hint.js";
import { OpeningSteps } from "./opening.js";
import { Opponent } from "./opponent.js";

/** @import { App } from "../app.js" */
/** @import { Settings } from "../state/match.js" */
/** @import { Side } from "../schemas.js" */
/** @import { Panel, Showing } from "./stage.js" */

const { LEVELS, TIME_CONTROLS, isAtEnd, isYourTurn, matchOf } = matches;
/** What one player places at the start of a protocol. */
const MOST_OPENING_STONES = 3;

/** @implements {Panel} */
export class PlayPanel {
  #app;
  #opponent;
  #opening;
  #hint;
  #clocks;
  #ending;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#opponent = new Opponent(app);
    this.#opening = new OpeningSteps(app);
    this.#hint = new Hint(app);
    this.#ending = new Query(app);
    this.#clocks = new Clocks(app, () => this.#playerOnClock());

    onPress("new-game", () => this.#newGame());
    onPress("take-back", () => this.#takeBack());
    onPress("resign", () => this.#finish("resignation", opponent));
    onPress("accept", () => this.#accept());
    onPress("resume", () => app.update(goTo(app.study, this.#match?.line ?? [])));
    for (const side of SIDES) onPress(`play-${side}`, () => app.update(this.#startedHere(side)));

    onChoice("level", (value) => {
      app.configure({ level: Number(value) });
      app.update(matches.withMatch(app.study, { level: Number(value) }));
    });
    onChoice("you", (value) => this.#configure({ you: value === "white" ? "white" : "black" }));
    onChoice("protocol", (value) => this.#configure({ protocol: PROTOCOLS.find((name) => name === value) }));
    onChoice("time-control", (value) => this.#configure({ timeControl: value || undefined }));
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
    this.#opponent.follow(this.#live, isYourMove);
    this.#hint.follow(isYourMove);
  }

  /** @param {string} point */
  pick(point) {
    const [app, live] = [this.#app, this.#live];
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
    enable({ "take-back": match && matches.takebackPly(study, match) !== undefined });
    enable({ "play-black": mayMove, "play-white": mayMove });
    show({ elsewhere: isElsewhere, resume: match, offer: live?.offer });
    write("offer-text", live?.offer ? words().offers[live.offer] : "");
    const [hint, opening] = [this.#hint.draw(), this.#opening.draw(live?.opening, isYourMove)];
    return { hand: this.#hand(), marks: hint, ...this.#inWords(), ...opening };
  }

  /** Away from the game's end, a click goes on from there. */
  #hand() {
    const [{ study, mayMove }, match] = [this.#app, this.#match];
    if (match && isAtEnd(study, match)) return this.#isYourMove ? toMove(study) : undefined;
    return mayMove && (!match || (match.you === toMove(study) && !match.opening)) ? toMove(study) : undefined;
  }

  /** @returns {Pick<Showing, "status" | "remark">} */
  #inWords() {
    const [{ study, facts, hasFailed }, match] = [this.#app, this.#match];
    if (!match) return {};
    if (!isAtEnd(study, match)) {
      const isEarlier = startsWith(match.line, study.path);
      return { status: isEarlier ? words().lookingBack(study.path.length, match.line.length) : words().offTheGame };
    }
    if (this.#live)
      return { status: this.#isYourMove ? words().yourMove : hasFailed ? words().noReply : words().thinking };

    const winner = match.result ? match.result.winner : facts?.winner;
    const status = !winner ? words().drawn : winner === match.you ? words().youWin : words().youLose;
    const loser = winner === match.you ? "engine" : "you";
    const reason = match.result?.reason;
    if (reason) return { status, remark: reason === "agreement" ? words().agreed : words().results[reason][loser] };
    return { status, remark: facts && endingInWords(facts, study.path) };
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
    write("settings-note", match && !this.#isAboutToBegin ? words().inThisGame(words()[match.you]) : "");
  }

  /** @returns {"you" | "engine" | undefined} */
  #playerOnClock() {
    const [app, match] = [this.#app, this.#match];
    if (app.mode !== "play" || app.hasFailed || !match?.clock || match.opening || this.#isOver) return undefined;
    if (!isYourTurn(app.study, match)) return this.#live && "engine";
    return match.line.length > 0 && this.#lastFacts ? "you" : undefined;
  }

  /** Whether the board has at most what the engine opens with. */
  get #isAboutToBegin() {
    const [{ study }, match] = [this.#app, this.#match];
    if (match?.you !== "white" || !match.isMainLine || hasSetup(study.start)) return isBlank(study);
    return lineThrough(study.tree, []).length <= (match.opening ? MOST_OPENING_STONES : 1);
  }

  /** @param {Partial<Settings>} changes They hold from the next game, which may be the one about to begin. */
  #configure(changes) {
    this.#app.configure(changes);
    if (this.#isAboutToBegin) this.#newGame();
    else this.#app.draw();
  }

  #newGame() {
    const app = this.#app;
    app.replace(isOfRenju(app.settings.protocol) ? newStudy({ rule: "renju", size: RENJU_SIZE }) : emptied(app.study));
  }

  /** @param {Side} you */
  #startedHere(you) {
    return matches.startMatch(this.#app.study, { ...this.#app.settings, you, protocol: undefined });
  }

  /** A game that is not over keeps its clocks when it goes on from an earlier move. */
  #resumedHere() {
    const [{ study }, match] = [this.#app, this.#match];
    const isEarlier = match && !this.#isOver && startsWith(match.line, study.path);
    return isEarlier ? matches.rewind(study, study.path) : this.#startedHere(toMove(study));
  }

  #takeBack() {
    const [app, match] = [this.#app, this.#match];
    if (match) app.update(matches.rewind(app.study, match.line.slice(0, matches.takebackPly(app.study, match))));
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
