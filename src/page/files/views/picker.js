// Choosing a point of the board by mouse, finger or keyboard.

import { isOnBoard, nameOf, placeOf } from "../state/points.js";

/** @import { Board } from "./board.js" */

/** On a finer grid a finger often misses, so a tap aims and a second one plays. */
const FINGER_PIXELS = 28;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Listener
 * @property {(point: string) => void} pick
 * @property {(point: string) => boolean} wouldChange Whether picking it would put down or take away a stone.
 * @property {(point: string) => void} describe
 * @property {() => void} draw
 */

export class Picker {
  cursor = "";
  /** @type {string | undefined} */
  pointed;
  /** @type {string | undefined} */
  aimed;
  #board;
  #listener;
  #isFinger = false;
  #size = 0;
  #subject = "";

  /**
   * @param {Board} board
   * @param {Listener} listener
   */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
    const { element } = board;
    // Not every browser's click says what made it.
    element.addEventListener("pointerdown", (event) => (this.#isFinger = event.pointerType === "touch"));
    element.addEventListener("click", (event) => this.#click(board.pointUnder(event)));
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#pointAt(board.pointUnder(event));
    });
    element.addEventListener("pointerleave", () => this.#pointAt(undefined));
    element.addEventListener("blur", () => this.#pointAt(undefined));
    element.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      // A click focuses the board too. The arrows then step through the moves, until Enter brings the cursor.
      const hasCursor = element.classList.contains("keyboard");
      if (step && hasCursor) this.#moveCursor(...step);
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (hasCursor) listener.pick(this.cursor);
      else element.classList.add("keyboard");
      event.preventDefault();
    });
    element.addEventListener("blur", () => element.classList.add("keyboard"));
  }

  /**
   * An aim holds only for the position and the tab that it was taken in.
   * @param {string} subject
   * @param {number} size
   */
  about(subject, size) {
    if (subject !== this.#subject) [this.#subject, this.aimed] = [subject, undefined];
    if (size === this.#size) return;
    const middle = Math.floor(size / 2);
    [this.#size, this.cursor, this.pointed] = [size, nameOf({ x: middle, y: middle }, size), undefined];
  }

  /** @param {string | undefined} point */
  #click(point) {
    const isCoarse = this.#isFinger && this.#board.cellPixels < FINGER_PIXELS;
    const aims = point && isCoarse && point !== this.aimed && this.#listener.wouldChange(point);
    this.aimed = aims ? point : undefined;
    this.#board.element.classList.remove("keyboard");
    if (point && !aims) this.#listener.pick((this.cursor = point));
    this.#listener.draw();
  }

  /** @param {string | undefined} point */
  #pointAt(point) {
    if (point === this.pointed) return;
    this.pointed = point;
    this.#listener.draw();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #moveCursor(dx, dy) {
    const { x, y } = placeOf(this.cursor, this.#size);
    const place = { x: x + dx, y: y + dy };
    if (isOnBoard(place, this.#size)) this.cursor = nameOf(place, this.#size);
    this.#listener.describe((this.pointed = this.cursor));
    this.#listener.draw();
  }
}
