// Black's win rate over a reviewed game.

import { byId, svg, within } from "./dom.js";

/** @import { Schemas } from "./schemas.js" */

const [WIDTH, HEIGHT, MARGIN] = [360, 110, 6];

/**
 * @param {Schemas["ReviewedMove"]} move
 * @param {"played" | "best"} which `best` is how it stood before the move.
 */
export function blackWinRate(move, which) {
  const { win_rate } = move[which].score;
  return move.side === "black" ? win_rate : 1 - win_rate;
}

/** @param {Schemas["ReviewedMove"]} move */
export const isError = ({ verdict }) => verdict !== "best" && verdict !== "good";

export class Chart {
  #element = byId("chart", SVGSVGElement);
  #plies = 1;

  /** @param {(ply: number) => void} onPick */
  constructor(onPick) {
    this.#element.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    this.#element.addEventListener("click", (event) => {
      const share = (within(this.#element, event).x - MARGIN) / (WIDTH - 2 * MARGIN);
      onPick(Math.round(share * this.#plies));
    });
  }

  /**
   * @param {Schemas["ReviewedMove"][]} moves Those reviewed so far, in the order of play.
   * @param {number} plies Of the whole game.
   * @param {number} shown
   */
  draw(moves, plies, shown) {
    this.#plies = plies;
    /** @param {number} ply */
    const x = (ply) => MARGIN + ((WIDTH - 2 * MARGIN) * ply) / plies;
    /** @param {number} winRate */
    const y = (winRate) => HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * winRate;
    /** @param {Schemas["ReviewedMove"]} move */
    const placeOf = (move) => ({ cx: x(move.ply), cy: y(blackWinRate(move, "played")) });

    const [first, places] = [moves[0], moves.map(placeOf)];
    const start = first.ply === 1 ? 0 : x(first.ply - 1);
    const curve = places.map(({ cx, cy }) => `L${cx} ${cy}`).join("");
    const area = `M${start} ${HEIGHT}V${y(blackWinRate(first, "best"))}H${x(first.ply - 1)}${curve}H${WIDTH}V${HEIGHT}`;
    this.#element.replaceChildren(
      svg("path", { class: "share", d: area }),
      svg("path", { class: "level", d: `M0 ${y(0.5)}H${WIDTH}` }),
      svg("path", { class: "now", d: `M${x(shown)} 0V${HEIGHT}` }),
      ...moves.filter(isError).map((move) => svg("circle", { class: move.verdict, r: 4, ...placeOf(move) })),
    );
  }
}
