// The Analyse tab: what the engine makes of the position shown, and setting its stones freely.

import { words } from "../languages/words.js";
import { opponent, PASS } from "../state/points.js";
import { emptied, isBlank, setUp, stoneAt, stonesOf, toMove } from "../state/study.js";
import { Candidates } from "./candidates.js";
import { byId, check, enable, onChoice, onPress } from "./dom.js";
import { Maps } from "./maps.js";
import { Prover } from "./prover.js";

/** @import { App } from "../app.js" */
/** @import { Stone } from "../state/study.js" */
/** @import { Side } from "../schemas.js" */
/** @import { Panel, Showing } from "./stage.js" */

const TOOLS = /** @type {const} */ (["black", "white", "eraser"]);

/** @implements {Panel} */
export class AnalysePanel {
  #app;
  #candidates;
  #maps;
  #prover;
  /** @type {typeof TOOLS[number] | undefined} With none, a click plays a move. */
  #tool;
  /** The position that was last drawn. */
  #toolHeldIn = "";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#prover = new Prover(app);
    this.#candidates = new Candidates(app, (move) => this.#play(move));
    this.#maps = new Maps(app);
    onPress("pass", () => this.#play(PASS));
    onPress("clear", () => app.replace(emptied(app.study)));
    onPress("switch-turn", () => this.#setUp(stonesOf(app.study), opponent(toMove(app.study))));
    onChoice("tools", (name) => this.#take(TOOLS.find((tool) => tool === name)));
    // A tool that is out of sight must not stay in hand.
    const setup = byId("setup", HTMLDetailsElement);
    setup.addEventListener("toggle", () =>
      setup.open ? setup.scrollIntoView({ block: "nearest" }) : this.#take(undefined),
    );
  }

  follow() {
    const { mode, facts, awaitsLink, key, study } = this.#app;
    const isWanted = mode === "analyse" && facts?.status === "ongoing" && !awaitsLink;
    // Once a move is played or stepped to, the setting up is over.
    if (mode !== "analyse" || (key !== this.#toolHeldIn && study.tree.children.length > 0)) this.#tool = undefined;
    this.#toolHeldIn = key;
    this.#candidates.follow(isWanted);
    this.#maps.follow(isWanted);
    this.#prover.follow(isWanted);
  }

  /** @param {string} point */
  pick(point) {
    const [{ study }, tool] = [this.#app, this.#tool];
    if (!tool) return this.#play(point);
    const old = stoneAt(study, point);
    const others = stonesOf(study).filter((stone) => stone.point !== point);
    // A second click with the same colour takes the stone away again.
    if (tool !== "eraser" && old?.side !== tool) this.#setUp([...others, { point, side: tool }], toMove(study));
    else if (old) this.#setUp(others, toMove(study));
  }

  /**
   * @param {string | undefined} pointed
   * @returns {Showing}
   */
  draw(pointed) {
    const [{ study, mayMove }, tool] = [this.#app, this.#tool];
    check("tools", tool ?? "move");
    enable({ pass: mayMove, clear: !isBlank(study), "switch-turn": stonesOf(study).length > 0 });
    const map = this.#maps.draw();
    const { marks = [], ...search } = this.#candidates.draw(tool || map ? undefined : pointed);
    const defences = this.#prover.draw(this.#candidates.score);
    const hand = tool ?? (mayMove ? toMove(study) : undefined);
    return { ...search, marks: map ?? [...defences, ...marks], hand, editsStones: tool !== undefined };
  }

  /** @param {string} move */
  #play(move) {
    if (this.#prover.invitesDefence) this.#prover.defend(move);
    else this.#app.play(move);
  }

  /** @param {typeof TOOLS[number] | undefined} tool */
  #take(tool) {
    this.#tool = tool;
    this.#app.draw();
  }

  /**
   * @param {Stone[]} stones
   * @param {Side} first
   */
  #setUp(stones, first) {
    const { study } = this.#app;
    this.#app.replace(setUp(study, stones, first), { news: words().flattened });
  }
}
