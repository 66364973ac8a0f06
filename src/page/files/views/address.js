// Keeps the address in step with the study, and opens the links that are put there.

import { Refusal } from "../api.js";
import { Query } from "../query.js";
import { linkTo, readLink, studyOfLink } from "../state/link.js";
import { matchOf, startMatch, withMatch } from "../state/match.js";
import { studyOfInspection } from "../state/record.js";
import { goTo, hasWork, isBlank, lineOf } from "../state/study.js";
import { find, isSame } from "../state/tree.js";
import { recallGames } from "../storage.js";

/** @import { App } from "../app.js" */
/** @import { Study } from "../state/study.js" */

/** Browsers refuse a page that rewrites its address many times a second. */
const WRITE_DELAY_MS = 120;

export class Address {
  #app;
  #reading;
  /** @type {ReturnType<typeof readLink> | undefined} One that only the server can read. */
  #unread;
  /** @type {{study: Study, fragment: string} | undefined} What the address was last made from. */
  #last;
  /** The address has a link that was not opened, which the Back button should lead to. */
  #isForeign = false;
  /** The address as it was last read or written. */
  #known = location.hash;
  /** @type {number | undefined} */
  #timer;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#reading = new Query(app);
    addEventListener("hashchange", () => this.follow());
  }

  follow() {
    const [app, link] = [this.#app, readLink(location.hash)];
    const study = studyOfLink(link.position);
    this.#known = location.hash;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (study) return this.#open(study, link);
    [this.#unread, this.#isForeign, app.awaitsLink] = [link, true, true];
    app.update(app.study);
  }

  draw() {
    const [app, link] = [this.#app, this.#unread];
    this.#reading.about(link);
    if (link && app.awaitsLink) this.#reading.run((signal) => this.#read(link, signal));

    const [{ study }, last] = [app, this.#last];
    const fragment = linkTo(study, app.mode, app.settings.level);
    if (app.awaitsLink || fragment === last?.fragment) {
      this.#last = { study, fragment };
      return;
    }
    if (this.#isForeign || (last && last.study.start !== study.start && hasWork(last.study))) {
      if (!this.#isForeign) this.#write();
      history.pushState(null, "", fragment);
      this.#known = location.hash;
    }
    [this.#last, this.#unread, this.#isForeign] = [{ study, fragment }, undefined, false];
    this.#reading.about(undefined);
    this.#timer ??= window.setTimeout(() => this.#write(), WRITE_DELAY_MS);
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // A link is in the address a moment before its `hashchange` comes.
    if (location.hash !== this.#known) return;
    history.replaceState(null, "", this.#last?.fragment);
    this.#known = location.hash;
  }

  /**
   * @param {ReturnType<typeof readLink>} link
   * @param {AbortSignal} signal
   */
  async #read(link, signal) {
    try {
      const facts = await this.#app.client.post("inspect", { position: link.position, tree: true }, signal);
      if (this.#app.awaitsLink) this.#open(studyOfInspection(facts), link);
    } catch (error) {
      if (error instanceof Refusal && error.code.startsWith("invalid")) this.#app.awaitsLink = false;
      throw error;
    }
  }

  /**
   * @param {Study} linked
   * @param {ReturnType<typeof readLink>} link
   */
  #open(linked, { ply, openingPlies, you, level, mode = isBlank(linked) ? "play" : "analyse" }) {
    const [app, line] = [this.#app, lineOf(linked)];
    const own = this.#ownStudyOf(linked);
    let study = goTo(own ?? linked, line);
    if (openingPlies) study = { ...study, openingPlies };
    if (level) study = withMatch(study, { level });
    app.configure({ ...(you && { you }), ...(level && { level }) });
    const match = matchOf(study);
    const isThatMatch = match && isSame(match.line, line) && match.you === (you ?? match.you);
    if (mode === "play" && !isBlank(study) && !isThatMatch) {
      study = startMatch(study, { you: you ?? "black", level: app.settings.level });
    }
    study = goTo(study, line.slice(0, ply));
    [this.#last, this.#unread, this.#isForeign, app.awaitsLink] = [undefined, undefined, false, false];
    if (own === app.study) app.update(study, mode);
    else app.replace(study, { mode });
  }

  /**
   * A link has one line. If that is of a study that the browser has, the study opens whole.
   * @param {Study} linked
   */
  #ownStudyOf(linked) {
    const [{ study, past, future }, line] = [this.#app.history, lineOf(linked)];
    /** @param {Study} own */
    const hasLine = (own) =>
      JSON.stringify(own.start) === JSON.stringify(linked.start) &&
      (find(own.tree, line)?.children.length === 0 || isSame(matchOf(own)?.line ?? [], line));
    if (line.length === 0) return undefined;
    const stored = () => recallGames().map((game) => game.study);
    return [study, ...future, ...past.toReversed()].find(hasLine) ?? stored().find(hasLine);
  }
}
