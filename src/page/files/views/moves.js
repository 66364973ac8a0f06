// The move list, and the buttons and keys that walk and edit the tree.

import { moveInWords, resultInWords, words } from "../languages/words.js";
import { afterDeletion } from "../state/match.js";
import { SIDES } from "../state/points.js";
import { resultOn } from "../state/results.js";
import { gradesByNode } from "../state/reviews.js";
import * as studies from "../state/study.js";
import { nodesOn } from "../state/tree.js";
import { byId, enable, onPress, part, patch, reveal, show, valueAt, write } from "./dom.js";
import { Notation } from "./notation.js";
import { showNews } from "./notice.js";
import { wasPressed } from "./pointer.js";

/** @import { App } from "../app.js" */
/** @import { Study } from "../state/study.js" */

/** @type {Record<string, ((study: Study) => Study) | undefined>} */
const KEYS = {
  Home: (study) => studies.step(study, -Infinity),
  ArrowLeft: (study) => studies.step(study, -1),
  ArrowRight: (study) => studies.step(study, 1),
  End: (study) => studies.step(study, Infinity),
  ArrowUp: (study) => studies.switchVariation(study, -1),
  ArrowDown: (study) => studies.switchVariation(study, 1),
};
const BUTTON_KEYS = { first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End" };
const TAKES_KEYS = "input:not([type=checkbox]), textarea, dialog *";
/** All that a menu keeps, and only if the keyboard led to it. */
const MENU_KEYS = ["ArrowUp", "ArrowDown"];

export class MoveList {
  #app;
  #comment = byId("comment", HTMLTextAreaElement);
  /** @type {Notation | undefined} */
  #notation;
  /** @type {unknown[]} What the list was made from. It is made again only when that changes. */
  #sources = [];
  /** @type {Study | undefined} As the last key that was typed in a comment left it. */
  #typed;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const [id, key] of Object.entries(BUTTON_KEYS)) onPress(id, () => this.#walk(key));
    onPress("main-line", () => app.update(studies.toMainLine(app.study)));
    onPress("promote", () => app.update(studies.promoted(app.study)));
    onPress("delete", () => this.#delete());
    onPress("restore", () => app.update(studies.restoreBranch(app.study)));
    onPress("undo", () => this.#undo());
    onPress("redo", () => app.redo());
    this.#comment.addEventListener("input", () => this.#type());
    part("moves").addEventListener("click", (event) => this.#goToClicked(event));
    document.addEventListener("keydown", (event) => this.#takeKey(event));
    // A radio button that was clicked would keep the arrows. A key's click has no count.
    for (const radio of document.querySelectorAll("input")) {
      radio.addEventListener("click", (event) => radio.type === "radio" && event.detail > 0 && radio.blur());
    }
  }

  draw() {
    const { study, history, facts } = this.#app;
    const [{ length: ply }, { length: plies }] = [study.path, studies.lineOf(study)];
    const isInVariation = studies.mainPart(study).length < ply;
    write("ply", `${ply} / ${plies}`);
    const goesOn = studies.nodeOf(study).children.length > 0;
    enable({ first: ply > 0, back: ply > 0, forward: goesOn, last: goesOn, delete: ply > 0 });
    enable({ "main-line": isInVariation, promote: isInVariation });
    enable({ undo: history.past.length > 0, redo: history.future.length > 0, restore: study.deletions.length > 0 });
    const result = resultOn(study, studies.lineOf(study));
    write("result", result?.reason ? resultInWords(result) : "");
    const players = SIDES.flatMap((side) => study.players?.[side] || []).join(" – ");
    const { EV, DT } = study.tree.properties ?? {};
    const about = [players, EV, DT, study.protocol && words().protocols[study.protocol]];
    write("players", about.flat().filter(Boolean).join(" · "));
    // While the facts are on their way the name stays, or it would blink at each move.
    if (facts) write("opening-name", facts.opening ? words().opening(facts.opening.code, facts.opening.name) : "");
    const comment = studies.nodeOf(study).comment ?? "";
    if (this.#comment.value !== comment) this.#comment.value = comment;
    show({ "no-moves": study.tree.children.length === 0 });
    this.#drawList(study);
  }

  /** @param {Study} study */
  #drawList(study) {
    const sources = [study.tree, study.path, study.reviews, words()];
    if (sources.every((source, index) => source === this.#sources[index])) return;
    this.#sources = sources;
    this.#notation = new Notation(study.tree, nodesOn(study.tree, study.path), gradesByNode(study));
    const list = part("moves");
    patch(list, this.#notation.elements);
    // `scrollIntoView` would move the whole pane, away from the controls in use.
    const [current, frame] = [list.querySelector("[aria-current=true]"), list.getBoundingClientRect()];
    const { top, bottom } = current?.getBoundingClientRect() ?? { top: frame.top - list.scrollTop, bottom: 0 };
    if (top < frame.top || bottom > frame.bottom) list.scrollTop += top - frame.top - frame.height / 2;
  }

  /** @param {Event} event */
  #goToClicked(event) {
    const [app, value] = [this.#app, valueAt(event)];
    if (!value || !this.#notation) return;
    part("moves").focus({ preventScroll: true });
    app.update(studies.goTo(app.study, this.#notation.pathOf(Number(value))));
    if (app.mode === "review" && part("judgement").checkVisibility()) reveal("judgement");
    else if (this.#comment.value) reveal("comment");
  }

  /** @param {string} key */
  #walk(key) {
    this.#app.update(KEYS[key]?.(this.#app.study) ?? this.#app.study);
  }

  /** A comment is one edit, however many keys it takes. */
  #type() {
    const app = this.#app;
    const study = studies.withComment(app.study, this.#comment.value);
    if (this.#typed?.tree === app.study.tree && this.#typed.path === study.path) app.amend(study);
    else app.update(study);
    this.#typed = study;
  }

  /** One who meant to take back a move must be told where the game went. */
  #undo() {
    const app = this.#app;
    const left = app.study;
    app.undo();
    if (app.study.id === left.id || !studies.hasWork(left)) return;
    showNews(words().undone, { label: words().redo, run: () => app.redo() });
  }

  #delete() {
    const app = this.#app;
    const { path } = app.study;
    const study = afterDeletion(studies.deleteBranch(app.study));
    app.update(app.mode === "play" ? study : studies.goTo(study, path.slice(0, -1)));
    const move = `${path.length}. ${moveInWords(path[path.length - 1])}`;
    showNews(words().deleted(move), { label: words().undo, run: () => app.undo() });
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const { key, target, altKey, ctrlKey, metaKey, shiftKey, repeat } = event;
    if (event.defaultPrevented || altKey || (target instanceof Element && target.matches(TAKES_KEYS))) return;
    if (target instanceof HTMLSelectElement && KEYS[key]) {
      if (MENU_KEYS.includes(key) && !wasPressed(target)) return;
      target.blur();
    }
    if ((ctrlKey || metaKey) && key.toLowerCase() === "z") part(shiftKey ? "redo" : "undo").click();
    else if (ctrlKey || metaKey) return;
    else if (key === "Delete" && !repeat) part("delete").click();
    else if (KEYS[key]) this.#walk(key);
    else return;
    event.preventDefault();
  }
}
