// The list of the games that the browser has kept.

import { moveInWords, resultInWords, words } from "../languages/words.js";
import { forgetLibrary, lacksLibrary, withLibrary } from "../shelf.js";
import { SIDES } from "../state/points.js";
import { resultOn } from "../state/results.js";
import { packTree } from "../state/stored.js";
import { goTo, hasSetup, wholeTreeOf } from "../state/study.js";
import { lineThrough, shared } from "../state/tree.js";
import { forget, recallGames, rememberGame } from "../storage.js";
import { byId, html, onPress, part, show } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Study } from "../state/study.js" */
/** @import { Path } from "../state/tree.js" */

const MOVES_SHOWN = 8;

/** @param {App} app */
export function offerEarlierGames(app) {
  const dialog = byId("games-dialog", HTMLDialogElement);
  /** @type {(string | undefined)[]} Those of the games that are listed. */
  let libraries = [];

  // A library goes with its last game, once that can no longer be undone.
  dialog.addEventListener("close", () => {
    const needed = [app.study, ...recallGames().map(({ study }) => study)].map(({ library }) => library);
    for (const name of libraries) if (name && !needed.includes(name)) forgetLibrary(name);
  });

  onPress("earlier-games", () => {
    app.save();
    const games = recallGames().filter(({ key }) => key !== app.study.key);
    // A game whose moves have all been deleted is known by them still.
    const lines = games.map(({ study }) => lineThrough(study.tree.children[0] ? study.tree : wholeTreeOf(study), []));
    const rows = games.map(({ time, study }, at) =>
      row(app, study, describe(study, time, movesInBrief(lines[at], lines.toSpliced(at, 1)))),
    );
    part("games").replaceChildren(...rows);
    show({ "no-games": games.length === 0 });
    libraries = games.map(({ study }) => study.library);
    dialog.showModal();
  });
}

/**
 * The first moves or, where other games begin with the same, those from where it parts from them.
 * @param {Path} line
 * @param {Path[]} others
 */
function movesInBrief(line, others) {
  const fork = Math.min(line.length - 1, Math.max(0, ...others.map((other) => shared(line, other))));
  const from = fork < MOVES_SHOWN ? 0 : fork;
  const moves = line.slice(from, from + MOVES_SHOWN).map(moveInWords);
  return (from > 0 ? `… ${from + 1}. ` : "") + moves.join(" ");
}

/**
 * @param {Study} study
 * @param {number} time
 * @param {string} moves
 */
function describe(study, time, moves) {
  const { start, tree, name, players, match, reviews, library } = study;
  const [line, packed] = [lineThrough(tree, []), packTree(tree)];
  const result = resultOn(study, line);
  const variations = packed.moves.split(" )").length - 2;
  const comments = Object.values(packed.notes).filter(({ comment }) => comment).length;
  const setup = hasSetup(start) && words().setupOf(start.black.length + start.white.length);
  const texts = [
    [name, SIDES.flatMap((side) => players?.[side] || []).join(" – "), setup, !library && moves],
    library
      ? [words().library]
      : [
          result && resultInWords(result),
          match && words().againstLevel(match.level),
          words().moveCount(line.length),
          variations > 0 && words().variationCount(variations),
          comments > 0 && words().commentCount(comments),
          reviews.length > 0 && words().reviewed,
        ],
    [
      words().rules[start.rule],
      `${start.size} × ${start.size}`,
      new Date(time).toLocaleString(words().language, { dateStyle: "medium", timeStyle: "short" }),
    ],
  ].map((parts) => parts.filter(Boolean).join(" · "));
  return texts.map((text, at) => html(at === 0 ? "span" : "small", {}, text || "–"));
}

/**
 * @param {App} app
 * @param {Study} study
 * @param {HTMLElement[]} description
 */
function row(app, study, description) {
  const opener = html("button", {}, ...description);
  const remover = html("button", { class: "quiet" }, words().remove);
  const item = html("li", {}, opener, remover);
  opener.addEventListener("click", async () => {
    const whole = { ...(await withLibrary(study)), isUnsaved: item.classList.contains("removed") };
    const line = (app.mode === "play" && whole.match?.line) || lineThrough(whole.tree, []);
    app.open(goTo(whole, line), { warning: lacksLibrary(whole) ? words().libraryGone : undefined });
    byId("games-dialog", HTMLDialogElement).close();
  });
  // The row stays until the list is closed, so that this can be undone.
  remover.addEventListener("click", () => {
    const isRemoved = item.classList.toggle("removed");
    if (isRemoved) forget(study.key ?? "");
    else study = rememberGame({ ...study, isUnsaved: true }) ?? study;
    // There may be room now for the game in hand.
    app.save();
    remover.textContent = isRemoved ? words().undo : words().remove;
  });
  return item;
}
