// The page's one state, which every view draws and changes.

import { forbiddenNow, Inspector, keyOf } from "./facts.js";
import { refusalInWords } from "./languages/refusals.js";
import { words } from "./languages/words.js";
import { Query } from "./query.js";
import { lacksLibrary, withLibrary } from "./shelf.js";
import { amend, edit, newHistory, redo, undo } from "./state/history.js";
import { LEVELS, startMatch } from "./state/match.js";
import { fits, isOfRenju, RENJU_BOARD } from "./state/protocol.js";
import { withResult } from "./state/results.js";
import { isBlank, newStudy, play, SIZES, toMove } from "./state/study.js";
import { lineThrough } from "./state/tree.js";
import { isKept, recallSettings, recallTab, rememberGame, rememberSettings, rememberTab } from "./storage.js";
import { hideNews, showNews, showTrouble } from "./views/notice.js";
import { keepingPlace, scrollToTop } from "./views/pointer.js";
import { enterKey } from "./views/key.js";

/** @import { Client, Refusal } from "./api.js" */
/** @import { Failed } from "./query.js" */
/** @import { History } from "./state/history.js" */
/** @import { Mode } from "./state/link.js" */
/** @import { Settings } from "./state/match.js" */
/** @import { Study } from "./state/study.js" */

/** @typedef {{mode?: Mode, news?: string, warning?: string}} Replacement `news` says what became of the old study. */

/** A burst of changes is stored once. */
const SAVE_DELAY_MS = 300;

export class App {
  /** @type {History} */
  history = newHistory(newStudy());
  /** @type {Mode} */
  mode = "play";
  /** @type {Settings} */
  settings = recallSettings() ?? { you: "black", level: LEVELS.usual };
  /** The address has a game that the server has yet to read. */
  awaitsLink = false;
  /** @type {{draw: () => void}[]} */
  views = [];
  #inspection = new Query(this);
  /** @type {Set<Failed>} */
  #failed = new Set();
  /** @type {number | undefined} */
  #saveTimer;
  /** @type {(() => void) | undefined} While the study cannot be stored. */
  #hideNotStored;

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    this.inspector = new Inspector(client);
    addEventListener("pagehide", () => this.save());
    // A phone may end a page that is out of sight, with no other event.
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    // Another tab may have made room.
    addEventListener("storage", ({ newValue }) => newValue === null && this.#hideNotStored && this.save());
  }

  get study() {
    return this.history.study;
  }

  /** Names the position shown. */
  get key() {
    return keyOf(this.study.start, this.study.path);
  }

  /** Of the position shown, once the server has answered. */
  get facts() {
    return this.inspector.known(this.study.start, this.study.path);
  }

  /** As far as is known, so that no click has to wait for the server. */
  get mayMove() {
    return (this.facts?.status ?? "ongoing") === "ongoing";
  }

  /** Takes up the tab's work from before a reload, and says whether the address is still that of it. */
  async resume() {
    const tab = recallTab();
    if (tab) {
      [this.history, this.mode] = [tab.history, tab.mode];
      const { study, past, future } = tab.history;
      const whole = await withLibrary(study);
      const [before, after] = await Promise.all([past, future].map((stack) => Promise.all(stack.map(withLibrary))));
      this.history = { study: whole, past: before, future: after };
      if (lacksLibrary(whole)) showNews(words().libraryGone);
    }
    // The address is written a moment late, so a reload may have taken one that was already stale.
    const [visit] = performance.getEntriesByType("navigation");
    const isReload = visit instanceof PerformanceNavigationTiming && visit.type === "reload";
    return Boolean(tab?.address && (isReload || !location.hash || tab.address === location.hash));
  }

  /**
   * Shows a change to the study in hand. If it is an edit, it is one step for Undo.
   * @param {Study} study
   * @param {Mode} [mode]
   */
  update(study, mode) {
    this.#show(edit(this.history, study), mode);
  }

  /** @param {Study} study With what follows from the last edit, such as the engine's reply. */
  amend(study) {
    this.#show(amend(this.history, study));
  }

  /**
   * Puts another study in hand, and offers to undo that.
   * @param {Study} study
   * @param {Replacement} how
   */
  replace(study, { mode, news, warning } = {}) {
    const discards = !isBlank(this.study) && study.id !== this.study.id;
    this.save();
    news ??= isKept(this.study) && !this.study.isUnsaved ? words().replaced : words().positionReplaced;
    this.#travel((history) => edit(history, study), mode);
    const text = [discards && news, warning].filter(Boolean).join(" ");
    if (text) showNews(text, discards ? { label: words().undo, run: () => this.undo() } : undefined);
  }

  /**
   * Puts a file's, a link's or an earlier game in hand.
   * @param {Study} study
   * @param {Replacement} [how]
   */
  open(study, how) {
    // The board that a visit begins with is nothing to go back to.
    const isFirst = isBlank(this.study) && this.history.past.length === 0;
    this.replace(study, how);
    if (isFirst) this.#show(newHistory(this.study));
    scrollToTop();
  }

  undo() {
    this.#travel(undo);
  }

  redo() {
    this.#travel(redo);
  }

  /**
   * Changes the history, with the study in hand stored first.
   * @param {(history: History) => History} change
   * @param {Mode} [mode]
   */
  #travel(change, mode) {
    this.save();
    hideNews();
    this.awaitsLink = false;
    this.#show(change(this.history), mode);
  }

  /**
   * @param {History} history
   * @param {Mode} mode
   */
  #show({ study, past, future }, mode = this.mode) {
    // An empty board in Play is a game about to begin, and elsewhere it is none.
    if (isBlank(study) && mode !== "play") study = { ...study, match: undefined };
    else if (isBlank(study) && !study.match) study = startMatch(study, this.settingsFor(study));
    [this.history, this.mode] = [{ study, past, future }, mode];
    this.#saveTimer ??= window.setTimeout(() => this.save(), SAVE_DELAY_MS);
    this.draw();
  }

  /**
   * Says whether the side to move may play a point, and tells the user if it is forbidden.
   * @param {string} point
   */
  allows(point) {
    const foul = this.facts && forbiddenNow(this.facts).find((forbidden) => forbidden.point === point);
    if (foul) showNews(words().forbidden(words()[toMove(this.study)], point, words().fouls[foul.reason]));
    return this.mayMove && !foul;
  }

  /** @param {string} move */
  play(move) {
    if (this.allows(move)) this.update(play(this.study, move));
  }

  /** @param {Partial<Settings>} changes */
  configure(changes) {
    rememberSettings((this.settings = { ...this.settings, ...changes }));
  }

  /** @param {Study} study An opening rule that is not played on its board waits for the next game. */
  settingsFor({ start }) {
    return fits(this.settings.protocol, start) ? this.settings : { ...this.settings, protocol: undefined };
  }

  /** @param {Pick<Settings, "rule" | "size">} wanted The opening rule may need another. */
  emptyBoard({ rule = "freestyle", size = SIZES.usual }) {
    return newStudy(isOfRenju(this.settings.protocol) ? RENJU_BOARD : { rule, size });
  }

  /** The study with the main line's result, so that the list of games can give it without the server. */
  get #studyToStore() {
    const { study } = this;
    const facts = this.inspector.known(study.start, lineThrough(study.tree, []));
    if (!facts || facts.status === "ongoing") return study;
    return withResult(study, { line: facts.moves, winner: facts.winner ?? undefined });
  }

  save() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const stored = rememberGame(this.#studyToStore);
    if (stored) this.#hideNotStored?.();
    this.#hideNotStored = stored ? undefined : (this.#hideNotStored ?? showTrouble(words().notStored));
    this.history = { ...this.history, study: stored ?? this.study };
    // A link that is still to be read must be tried again after a reload.
    rememberTab({ history: this.history, mode: this.mode, address: this.awaitsLink ? "" : location.hash });
  }

  draw() {
    const { start, path } = this.study;
    this.#inspection.about(this.key).run((signal) => this.inspector.inspect(start, path, signal));
    keepingPlace(() => this.views.forEach((view) => view.draw()));
  }

  /**
   * Says why a query failed. Gives what withdraws that.
   * @param {Refusal} refusal
   * @param {Failed} query
   */
  report(refusal, query) {
    const { text, mayPass } = refusalInWords(refusal);
    const again = () => {
      query.reset();
      this.retry();
    };
    const retry = { label: words().retry, run: again };
    const unlock = { label: words().enterKey, run: () => enterKey().then(again) };
    const hide = showTrouble(text, refusal.code === "unauthorized" ? unlock : mayPass ? retry : undefined);
    if (mayPass && !query.isOneOff) this.#failed.add(query);
    return () => {
      this.#failed.delete(query);
      hide();
    };
  }

  /** Whether something that the position shown needs will not come unless it is asked for again. */
  get hasFailed() {
    return this.#failed.size > 0;
  }

  retry() {
    for (const query of this.#failed) query.reset();
    this.draw();
  }

  /** If the key is declined again, the refusal comes again, and so its notice does. */
  async unlock() {
    await enterKey();
    this.retry();
  }
}
