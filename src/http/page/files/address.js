// The page's address, whose fragment holds the game: #rule=renju&moves=h8i9&mode=analyse

/** @import { Game } from "./game.js" */
/** @import { Schemas } from "./schemas.js" */

/** Browsers refuse a page that rewrites its address many times a second. */
const SETTLING_MS = 120;
const POSITION_FIELDS = ["rule", "size", "black", "white", "moves", "to_move"];

/** @type {string | undefined} The address that is still to be written. */
let due;

/**
 * @param {Game} game
 * @param {Record<string, string>} more
 * @param {boolean} keepsLast Whether the Back button should lead to the game before.
 */
export function writeAddress(game, more, keepsLast) {
  const { rule, size, black, white, moves, to_move } = game.atEnd().position;
  const fields = {
    rule,
    size: String(size),
    black: black.join(""),
    white: white.join(""),
    moves: moves.join(""),
    to_move: game.setup.length > 0 ? to_move : "",
    ply: game.isAtEnd ? "" : String(game.ply),
    ...more,
  };
  const fragment = `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
  if (keepsLast) {
    settle();
    history.pushState(null, "", fragment);
  } else {
    if (!due) setTimeout(settle, SETTLING_MS);
    due = fragment;
  }
}

function settle() {
  if (due) history.replaceState(null, "", due);
  due = undefined;
}

/** The position is as it was typed: the server reads it, and names what is wrong with it. */
export function readAddress() {
  due = undefined;
  const fields = new URLSearchParams(location.hash.slice(1));
  const given = [...fields].filter(([name]) => POSITION_FIELDS.includes(name));
  const typed = given.map(([name, text]) => [name, name === "size" && /^\d+$/.test(text) ? Number(text) : text]);
  /** @type {Schemas["Position"]} */
  const position = Object.fromEntries(typed);
  const ply = fields.get("ply") ?? "";
  return { position, ply: /^\d+$/.test(ply) ? Number(ply) : Infinity, fields };
}
