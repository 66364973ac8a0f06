// Keeps the address in step with the study, and opens the links that are put there.

import { Refusal } from "../api.js";
import { decompress } from "../bytes.js";
import { words } from "../languages/words.js";
import { Query } from "../query.js";
import { readStudy } from "../reader.js";
import { lacksLibrary } from "../shelf.js";
import { putAway } from "../state/history.js";
import { linkTo, LONGEST_LINK, readLink, studyOfLink } from "../state/link.js";
import { matchOf, startMatch, withMatch } from "../state/match.js";
import { withResult } from "../state/results.js";
import { toSgf } from "../state/sgf.js";
import { enterVariation, goTo, hasWork, isBlank, isSameStart, lineOf } from "../state/study.js";
import { find, isSame, nextOf } from "../state/tree.js";
import { recallGames, recallTwin } from "../storage.js";

/** @import { App } from "../app.js" */
/** @import { Link } from "../state/link.js" */
/** @import { Study } from "../state/study.js" */
/** @import { Path } from "../state/tree.js" */

/** Browsers refuse a page that rewrites its address many times a second. */
const WRITE_DELAY_MS = 120;

export class Address {
  #app;
  #reading;
  /** @type {Link | undefined} One that only the server can read. */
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
    const study = location.hash ? studyOfLink(link.position) : app.emptyBoard(app.settings);
    this.#known = location.hash;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (study && !link.tree) return this.#open(this.#ownStudyOf(study), lineOf(study), link);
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
    if (this.#isForeign || (last && last.study.id !== study.id && hasWork(last.study))) {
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
   * @param {Link} link
   * @param {AbortSignal} signal
   */
  async #read(link, signal) {
    const [app, { position, tree }] = [this.#app, link];
    try {
      const linked = studyOfLink(position) ?? (await this.#inspect(position, signal));
      const whole = tree ? await this.#studyOfTree(tree, linked, signal) : undefined;
      signal.throwIfAborted();
      const warning = tree && !whole ? words().linkDamaged : undefined;
      if (app.awaitsLink) this.#open(whole ?? this.#ownStudyOf(linked), lineOf(linked), link, warning);
    } catch (error) {
      if (error instanceof Refusal && error.code.startsWith("invalid")) app.awaitsLink = false;
      throw error;
    }
  }

  /**
   * @param {Link["position"]} position
   * @param {AbortSignal} signal
   */
  async #inspect(position, signal) {
    return (await readStudy(this.#app.client, position, signal)).study;
  }

  /**
   * There is none if the link has been damaged.
   * @param {string} tree
   * @param {Study} linked The link's line.
   * @param {AbortSignal} signal
   */
  async #studyOfTree(tree, linked, signal) {
    const record = tree.length <= LONGEST_LINK && (await decompress(tree).catch(() => ""));
    if (!record) return undefined;
    const own = this.#studiesWith(linked).find((study) => !study.library && toSgf(study) === record);
    if (own) return own;
    const study = await this.#inspect({ record }, signal);
    return isSameStart(study.start, linked.start) ? (recallTwin(study) ?? study) : undefined;
  }

  /**
   * @param {Study} opened
   * @param {Path} line
   * @param {Link} link
   * @param {string} [warning]
   */
  #open(opened, line, link, warning) {
    const [app, { ply, openingPlies, mode = isBlank(opened) ? "play" : "analyse" }] = [this.#app, link];
    let study = goTo(enterVariation(opened, [], line), line);
    if (openingPlies) study = { ...study, openingPlies, protocol: link.protocol ?? study.protocol };
    if (mode === "play") study = this.#withMatch(study, link);
    if (link.result) study = withResult(study, { ...link.result, line });
    study = goTo(study, line.slice(0, ply));
    [this.#last, this.#unread, this.#isForeign, app.awaitsLink] = [undefined, undefined, false, false];
    if (opened.id === app.study.id && !warning) app.update(study, mode);
    else app.open(study, { mode, warning });
  }

  /**
   * A link sets its own game, and leaves the user's settings alone.
   * @param {Study} study At the end of the link's line.
   * @param {Link} link
   */
  #withMatch(study, { you, level, opening, result }) {
    const match = matchOf(study);
    if (match && isSame(match.line, study.path) && match.you === (you ?? match.you)) {
      return level && level !== match.level ? withMatch(study, { level }) : study;
    }
    const usual = this.#app.settingsFor(study);
    const settings = isBlank(study) ? usual : { you: /** @type {const} */ ("black"), level: usual.level };
    const chosen = { ...(you && { you }), ...(level && { level }), ...(opening && { protocol: opening.protocol }) };
    return withMatch(startMatch(study, { ...settings, ...chosen }), { result, ...(opening && { opening }) });
  }

  /** @param {Study} linked The browser's studies that have its line. */
  #studiesWith(linked) {
    const [{ history }, line] = [this.#app, lineOf(linked)];
    const studies = [history.study, ...recallGames().map((game) => game.study), ...putAway(history)];
    return studies.filter((own) => !lacksLibrary(own) && isSameStart(own.start, linked.start) && find(own.tree, line));
  }

  /**
   * The address has one line. If that is a whole line of a study that the browser has, the study opens whole.
   * A part of one is stored only once it is changed.
   * @param {Study} linked
   * @returns {Study}
   */
  #ownStudyOf(linked) {
    const line = lineOf(linked);
    if (line.length === 0) return linked;
    const studies = this.#studiesWith(linked);
    /** @param {Study} own */
    const endsWithIt = (own) => !nextOf(find(own.tree, line) ?? own.tree) || isSame(matchOf(own)?.line ?? [], line);
    return studies.find(endsWithIt) ?? { ...linked, isUnsaved: studies.length === 0 };
  }
}
