// The drawing of the board.

import { forbiddenNow } from "../facts.js";
import { after, isOnBoard, nameOf, PASS, placeOf } from "../state/points.js";
import { nodeOf, stoneAt, stonesOf, toMove } from "../state/study.js";
import { nextOf } from "../state/tree.js";
import { byId, patch, range, svg, within } from "./dom.js";

/** @import { Facts } from "../facts.js" */
/** @import { Stone, Study } from "../state/study.js" */
/** @import { Schemas, Side } from "../schemas.js" */

/**
 * @typedef {object} Mark A disc on an empty point, or a ring around a stone.
 * @property {string} point
 * @property {Schemas["Verdict"] | Schemas["DefenceResult"] | "rival" | "defence" | "policy"} tone
 * @property {string} [label]
 * @property {boolean} [isSmall]
 * @property {number} [strength] From 0 to 1, for a heat map.
 *
 * @typedef {object} Overlay What a panel shows on the board.
 * @property {Mark[]} [marks]
 * @property {string[]} [line] Moves that would follow, in place of the marks.
 * @property {Side | "eraser"} [hand] What a click would put down.
 * @property {boolean} [editsStones] Whether a click on a stone would change it.
 * @property {boolean} [hidesTree] Whether the moves that the tree has from here are a secret.
 * @property {number} [square] The side of the central square that the next stone must be in.
 *
 * @typedef {object} Pointers
 * @property {string} cursor Where the keyboard is.
 * @property {string} [pointed] Where the mouse or the keyboard is, if on the board.
 * @property {string} [aimed] Where a finger has tapped once.
 */

const CELL = 40;
const STONE_RADIUS = 18.5;
const LONGEST_LABEL = 4;
/** Room for the coordinates at the left and the bottom, and for a stone at the other sides. */
const [WIDE_MARGIN, MARGIN] = [46, 26];

export class Board {
  element = byId("board", SVGSVGElement);
  size = 0;

  /** From line to line on the screen. */
  get cellPixels() {
    return CELL * (this.element.getScreenCTM()?.a ?? 1);
  }

  /** @param {MouseEvent} event */
  pointUnder(event) {
    const { x, y } = within(this.element, event);
    const place = { x: Math.round(x / CELL), y: Math.round(y / CELL) };
    return isOnBoard(place, this.size) ? nameOf(place, this.size) : undefined;
  }

  /**
   * @param {Study} study
   * @param {Facts | undefined} facts
   * @param {Overlay} overlay
   * @param {Pointers} pointers
   */
  draw(study, facts, { marks = [], line = [], hand, square, hidesTree }, { cursor, pointed, aimed }) {
    if (study.start.size !== this.size) this.#drawGrid(study.start.size);
    const [stones, isPreview] = [stonesOf(study), line.length > 0];
    const taken = new Set(stones.map(({ point }) => point));

    // While a line is shown, the numbers are its own.
    const played = stones.map((stone) =>
      this.#stone(
        isPreview ? { ...stone, number: undefined } : stone,
        stone.number === study.path.length ? "latest" : "",
      ),
    );
    const expected = line.map((point, i) =>
      this.#stone({ point, side: after(toMove(study), i), number: i + 1 }, "preview"),
    );
    this.#layer("underlay", [...this.#square(square), ...this.#five(facts?.winning_line ?? [])]);
    this.#layer("stones", [...played, ...expected]);

    const signs = [
      ...(hidesTree ? [] : this.#labels(study)).filter(
        (label) => !marks.some(({ point }) => point === label.dataset.point),
      ),
      ...marks.map((mark) => this.#mark(mark, taken.has(mark.point))),
      ...(hidesTree ? [] : this.#variations(study)),
      ...(facts ? forbiddenNow(facts) : []).map(({ point }) => this.#cross(point)),
    ];
    this.#layer("marks", isPreview ? [] : signs);

    const point = aimed ?? pointed;
    const hasGhost = point && hand && hand !== "eraser" && !isPreview && !taken.has(point);
    const frame = { class: "focus", x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL, rx: 6 };
    this.#layer("cursor", [
      ...(hasGhost ? [this.#stone({ point, side: hand }, "ghost")] : []),
      ...(aimed ? [this.#crosshair(aimed)] : []),
      this.#at(cursor, "", svg("rect", frame)),
    ]);
  }

  /**
   * @param {string} id
   * @param {Element[]} shapes
   */
  #layer(id, shapes) {
    patch(byId(id, SVGGElement), shapes);
  }

  /** @param {number} size */
  #drawGrid(size) {
    this.size = size;
    const [end, middle] = [CELL * (size - 1), Math.floor(size / 2)];
    const side = end + WIDE_MARGIN + MARGIN;
    this.element.setAttribute("viewBox", `${-WIDE_MARGIN} ${-MARGIN} ${side} ${side}`);

    const lines = range(0, size - 1);
    const inset = size >= 13 ? 3 : 2;
    const corners = size >= 9 ? [inset, size - 1 - inset] : [];
    const stars = [...corners.flatMap((x) => corners.map((y) => [x, y])), ...(size % 2 ? [[middle, middle]] : [])];
    const gap = (WIDE_MARGIN + STONE_RADIUS) / 2;
    this.#layer("grid", [
      svg("path", { d: lines.map((i) => `M0 ${CELL * i}H${end}M${CELL * i} 0V${end}`).join("") }),
      svg("path", { class: "rim", d: `M0 0H${end}V${end}H0z` }),
      ...stars.map(([x, y]) => svg("circle", { cx: CELL * x, cy: CELL * y, r: 3.5 })),
      ...lines.map((x) => svg("text", { x: CELL * x, y: end + gap }, nameOf({ x, y: 0 }, size)[0])),
      ...lines.map((y) => svg("text", { x: -gap, y: CELL * y }, String(size - y))),
    ]);
  }

  /**
   * @param {string} point
   * @param {string} className
   * @param {...Element} children
   */
  #at(point, className, ...children) {
    const { x, y } = placeOf(point, this.size);
    const transform = `translate(${CELL * x} ${CELL * y})`;
    return svg("g", { class: className, transform, "data-point": point }, ...children);
  }

  /**
   * @param {Stone} stone
   * @param {string} look
   */
  #stone({ point, side, number }, look) {
    const label = svg("text", {}, String(number ?? ""));
    return this.#at(point, `stone ${side} ${look}`, svg("circle", { r: STONE_RADIUS }), label);
  }

  /**
   * @param {Mark} mark
   * @param {boolean} isRing
   */
  #mark({ point, tone, label = "", strength, isSmall }, isRing) {
    const radius = isSmall ? 5.5 : label ? 17 : 11;
    const tile = { x: 1 - CELL / 2, y: 1 - CELL / 2, width: CELL - 2, height: CELL - 2, rx: 5 };
    const shape =
      strength === undefined
        ? svg("circle", { r: isRing ? STONE_RADIUS + 1 : radius })
        : svg("rect", { ...tile, "fill-opacity": strength });
    const text = svg("text", { class: label.length > 2 ? "long" : "" }, label);
    return this.#at(point, `mark ${tone} ${isRing ? "ring" : isSmall ? "small" : ""}`, shape, text);
  }

  /** @param {Study} study The moves that the tree has from here, if there is a choice. */
  #variations(study) {
    const node = nodeOf(study);
    return (node.children.length > 1 || !nextOf(node) ? node.children : [])
      .filter(({ move }) => move !== PASS)
      .map(({ move }) => this.#at(move, `variation ${toMove(study)}`, svg("circle", { r: STONE_RADIUS })));
  }

  /** @param {Study} study A file's letters on empty points, and its short names for the next moves. */
  #labels(study) {
    const { properties, children } = nodeOf(study);
    const onPoints = (properties?.LB ?? []).map((label) => {
      const [x, y] = [0, 1].map((at) => label.charCodeAt(at) - 97);
      return [isOnBoard({ x, y }, this.size) ? nameOf({ x, y }, this.size) : PASS, label.slice(3)];
    });
    return [...children.map(({ move, properties }) => [move, properties?.N?.[0] ?? ""]), ...onPoints]
      .filter(([point, text]) => point !== PASS && text && text.length <= LONGEST_LABEL && !stoneAt(study, point))
      .map(([point, text]) => this.#at(point, "label", svg("circle", { r: 12 }), svg("text", {}, text)));
  }

  /** @param {string} point */
  #cross(point) {
    return this.#at(point, "forbidden", svg("path", { d: "M-8-8 8 8M-8 8 8-8" }));
  }

  /** @param {string} point Its lines run to the edges, where the finger does not hide them. */
  #crosshair(point) {
    const [{ x, y }, end] = [placeOf(point, this.size), CELL * (this.size - 1)];
    const lines = svg("path", { d: `M${-CELL * x} 0h${end}M0 ${-CELL * y}v${end}` });
    return this.#at(point, "aim", lines, svg("circle", { r: STONE_RADIUS }));
  }

  /** @param {number | undefined} side */
  #square(side) {
    if (!side) return [];
    const [corner, width] = [(CELL * (this.size - 1 - side)) / 2, CELL * side];
    return [svg("rect", { class: "square", x: corner, y: corner, width, height: width, rx: 8 })];
  }

  /** @param {string[]} points */
  #five(points) {
    const places = points.map((point) => placeOf(point, this.size));
    const corners = places.map(({ x, y }) => `${CELL * x},${CELL * y}`).join(" ");
    return points.length > 0 ? [svg("polyline", { class: "five", points: corners })] : [];
  }
}
