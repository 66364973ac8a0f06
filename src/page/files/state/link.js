// The page's links, whose fragment holds a line of moves: #rule=renju&moves=h8i9&mode=analyse

import { LEVELS, matchOf } from "./match.js";
import { after, isOnBoard, PASS, placeOf, SIDES } from "./points.js";
import { PROTOCOLS } from "./protocol.js";
import { REASONS, resultAt } from "./results.js";
import { hasSetup, lineOf, MOST_PLIES, newStudy, RULES, SIZES } from "./study.js";
import { add, EMPTY, startsWith } from "./tree.js";

/** @import { Opening } from "./protocol.js" */
/** @import { Study } from "./study.js" */
/** @import { Schemas } from "../schemas.js" */

export const MODES = /** @type {const} */ (["play", "analyse", "review"]);
/** Longer links are cut off by mail programs and chats. */
export const LONGEST_LINK = 8000;
const POSITION_FIELDS = ["rule", "size", "black", "white", "moves", "to_move"];
const MOVE = /pass|[a-z][1-9]\d?/g;

/**
 * @typedef {typeof MODES[number]} Mode
 * @typedef {ReturnType<typeof readLink>} Link
 */

/**
 * @param {Study} study
 * @param {Mode} mode
 * @param {number} level For a study with no game against the engine.
 */
export function linkTo(study, mode, level) {
  const { start, path, openingPlies } = study;
  const match = matchOf(study);
  const isOfMatch = match && mode === "play" && startsWith(match.line, path);
  const line = isOfMatch ? match.line : lineOf(study);
  const toMove = after(start.first, line.length);
  // Whoever opens a line that is no game against the engine has the move, so that the engine adds none.
  const players = mode === "play" && { level: match?.level ?? level, you: isOfMatch ? match.you : toMove };
  const opening = isOfMatch ? match.opening : undefined;
  const result = resultAt(study, line);
  const fields = {
    rule: start.rule,
    size: start.size,
    black: start.black.join(""),
    white: start.white.join(""),
    moves: line.join(""),
    to_move: hasSetup(start) ? toMove : "",
    ply: path.length < line.length ? path.length : "",
    opening_plies: openingPlies || "",
    mode,
    ...players,
    opening: opening?.protocol ?? study.protocol,
    swapped: opening?.swapped ? 1 : "",
    offer_count: opening?.offerCount,
    offers: opening?.isOffered ? opening.offers?.join("") : "",
    end: result?.reason,
    winner: result?.reason && result.winner,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== "" && value !== undefined);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * The position is as it was typed, for the server to read.
 * @param {string} fragment
 */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  /** @param {string} name */
  const number = (name) => (/^\d{1,9}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : undefined);
  const given = [...fields].filter(([name]) => POSITION_FIELDS.includes(name));
  /** @type {Schemas["Position"]} */
  const position = Object.fromEntries(
    given.map(([name, text]) => [name, name === "size" ? (number(name) ?? text) : text]),
  );
  const level = number("level") ?? 0;
  /** @type {<T>(name: string, values: readonly T[]) => T | undefined} */
  const oneOf = (name, values) => values.find((value) => value === fields.get(name));
  const [protocol, reason, offers] = [oneOf("opening", PROTOCOLS), oneOf("end", REASONS), fields.get("offers")];
  const openingPlies = number("opening_plies") ?? 0;
  /** @type {Opening | undefined} One that is under way. */
  const opening =
    !protocol || openingPlies > 0
      ? undefined
      : {
          protocol,
          swapped: fields.has("swapped"),
          offerCount: number("offer_count"),
          ...(offers && { offers: offers.match(MOVE) ?? [], isOffered: true }),
        };
  return {
    position,
    tree: fields.get("tree"),
    protocol,
    opening,
    result: reason && { reason, winner: oneOf("winner", SIDES) },
    ply: number("ply"),
    openingPlies,
    mode: oneOf("mode", MODES),
    you: oneOf("you", SIDES),
    level: level >= LEVELS.min && level <= LEVELS.max ? level : undefined,
  };
}

/**
 * The study of a position that is written as the page writes one. That needs no server, so it opens
 * while the server is down, and also if its moves go on past the game's end.
 * @param {Schemas["Position"]} position
 */
export function studyOfLink(position) {
  const { rule = "freestyle", size = SIZES.usual, to_move } = position;
  const texts = [position.black, position.white, position.moves].map((text) => String(text ?? ""));
  const [black, white, moves] = texts.map((text) => [...(text.match(MOVE) ?? [])]);
  const points = [...black, ...white, ...moves.filter((move) => move !== PASS)];
  const first = to_move && SIDES.includes(to_move) ? after(to_move, moves.length) : undefined;
  if (!rule || !RULES.includes(rule) || !size || !(size >= SIZES.min && size <= SIZES.max)) return undefined;
  const isPlain =
    texts.every((text) => text.replace(MOVE, "") === "") &&
    points.every((point) => point !== PASS && isOnBoard(placeOf(point, size), size)) &&
    new Set(points).size === points.length &&
    moves.length <= MOST_PLIES &&
    (black.length + white.length > 0 ? first : !to_move);
  return isPlain ? newStudy({ rule, size, black, white, first: first ?? "black" }, add(EMPTY, moves)) : undefined;
}
