// The page's one state, which every view draws and changes.

import { forbiddenNow, Inspector, keyOf } from "./facts.js";
import { refusalInWords } from "./languages/refusals.js";
import { words } from "./languages/words.js";
import { Query } from "./query.js";
import { newHistory, replace, undoReplacement } from "./state/history.js";
import { LEVELS, startMatch } from "./state/match.js";
import { isOfRenju, RENJU_SIZE } from "./state/protocol.js";
import { hasWork, isBlank, newStudy, play, toMove } from "./state/study.js";
import { recallSettings, recallTab, rememberGame, rememberSettings, rememberTab } from "./storage.js";
import { hideNews, showNews, showTrouble } from "./views/notice.js";
import { enterKey } from "./views/key.js";

/** @import { Client, Refusal } from "./api.js" */
/** @import { Failed } from "./query.js" */
/** @import { History } from "./state/history.js" */
/** @import { Mode } from "./state/link.js" */
/** @import { Settings } from "./state/match.js" */
/** @import { Study } from "./state/study.js" */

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
  #isStored = true;

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    this.inspector = new Inspector(client);
    addEventListener("pagehide", () => this.save());
    // A phone may end a page that is out of sight, with no other event.
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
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
  resume() {
    const tab = recallTab();
    if (tab) [this.history, this.mode] = [tab.history, tab.mode];
    // The address is written a moment late, so a reload may have taken one that was already stale.
    const [visit] = performance.getEntriesByType("navigation");
    const isReload = visit instanceof PerformanceNavigationTiming && visit.type === "reload";
    return Boolean(tab?.address && (isReload || !location.hash || tab.address === location.hash));
  }

  /**
   * Shows a change to the study in hand, which must discard nothing.
   * @param {Study} study
   * @param {Mode} mode
   */
  update(study, mode = this.mode) {
    // An empty board in Play is a game about to begin, and elsewhere it is none.
    if (isBlank(study) && mode !== "play") study = { ...study, match: undefined };
    else if (isBlank(study) && !study.match) study = startMatch(study, this.#settingsFor(study));
    [this.history, this.mode] = [{ ...this.history, study }, mode];
    this.#saveTimer ??= window.setTimeout(() => this.save(), SAVE_DELAY_MS);
    this.draw();
  }

  /**
   * Puts another study in hand, and offers to undo that.
   * @param {Study} study
   * @param {{mode?: Mode, news?: string, warning?: string}} how `news` says what became of the old one.
   */
  replace(study, { mode, news, warning } = {}) {
    const discards = !isBlank(this.study);
    this.save();
    news ??= hasWork(this.study) && this.#isStored ? words().replaced : words().positionReplaced;
    this.travel((history) => replace(history, study), mode);
    const text = [discards && news, warning].filter(Boolean).join(" ");
    if (text) showNews(text, discards ? { label: words().undo, run: () => this.travel(undoReplacement) } : undefined);
  }

  /**
   * Changes the history, with the study in hand stored first.
   * @param {(history: History) => History} change
   * @param {Mode} [mode]
   */
  travel(change, mode) {
    this.save();
    hideNews();
    this.awaitsLink = false;
    this.history = change(this.history);
    this.update(this.study, mode);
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

  /** @param {Study} study */
  #settingsFor({ start }) {
    const fits = !isOfRenju(this.settings.protocol) || (start.rule === "renju" && start.size === RENJU_SIZE);
    if (!fits) this.configure({ protocol: undefined });
    return this.settings;
  }

  save() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const stored = rememberGame(this.study);
    if (stored) this.history = { ...this.history, study: stored };
    else if (this.#isStored) showTrouble(words().notStored);
    this.#isStored = stored !== undefined;
    // A link that is still to be read must be tried again after a reload.
    rememberTab({ history: this.history, mode: this.mode, address: this.awaitsLink ? "" : location.hash });
  }

  draw() {
    const { start, path } = this.study;
    this.#inspection.about(this.key).run((signal) => this.inspector.inspect(start, path, signal));
    for (const view of this.views) view.draw();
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
