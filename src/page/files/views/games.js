// The list of the games that the browser has kept.

import { moveInWords, words } from "../languages/words.js";
import { SIDES } from "../state/points.js";
import { goTo } from "../state/study.js";
import { lineThrough } from "../state/tree.js";
import { forget, recallGames, rememberGame } from "../storage.js";
import { byId, html, onPress, part, show } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Study } from "../state/study.js" */

const FIRST_MOVES = 10;

/** @param {App} app */
export function offerEarlierGames(app) {
  const dialog = byId("games-dialog", HTMLDialogElement);

  /** @param {Study} stored */
  function open(stored) {
    const { past, future } = app.history;
    const study = [...past, ...future].find(({ key }) => key === stored.key) ?? stored;
    const line = lineThrough(study.tree, []);
    dialog.close();
    app.replace(goTo(study, app.mode === "play" ? (study.match?.line ?? line) : line));
  }

  onPress("earlier-games", () => {
    app.save();
    const games = recallGames().filter(({ key }) => key !== app.study.key);
    part("games").replaceChildren(...games.map(({ time, study }) => row(study, time, open)));
    show({ "no-games": games.length === 0 });
    dialog.showModal();
  });
}

/**
 * @param {Study} study
 * @param {number} time
 * @param {(study: Study) => void} open
 */
function row(study, time, open) {
  const [{ rule, size }, line] = [study.start, lineThrough(study.tree, [])];
  const players = SIDES.flatMap((side) => study.players?.[side] || []).join(" – ");
  const when = new Date(time).toLocaleString(words().language, { dateStyle: "medium", timeStyle: "short" });
  const opener = html(
    "button",
    {},
    html("span", {}, players || line.slice(0, FIRST_MOVES).map(moveInWords).join(" ") || "–"),
    html("small", {}, [words().rules[rule], `${size} × ${size}`, words().moveCount(line.length), when].join(" · ")),
  );
  const remover = html("button", { class: "quiet" }, words().remove);
  const item = html("li", {}, opener, remover);
  opener.addEventListener("click", () => open(study));
  // The row stays until the list is closed, so that this can be undone.
  remover.addEventListener("click", () => {
    const isRemoved = item.classList.toggle("removed");
    if (isRemoved) forget(study.key ?? "");
    else study = rememberGame(study) ?? study;
    remover.textContent = isRemoved ? words().undo : words().remove;
  });
  return item;
}
