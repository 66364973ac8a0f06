// A click does only what its user saw under the pointer.

import { part } from "./dom.js";

const CONTROLS = "button, label, summary, a, #board, #chart";
/** Not every browser counts presses, so a second one within these is taken for the rest of a double click. */
const [DOUBLE_MS, FINGER_PIXELS, MOUSE_PIXELS] = [500, 30, 4];

/** @type {PointerEvent | undefined} */
let press;
/** @type {PointerEvent | undefined} */
let place;
let isSecond = false;
/** @type {Element | null} What the last click that counted was on. */
let clicked = null;

/** @type {(one: PointerEvent, other: PointerEvent) => boolean} */
const isNear = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) <
  (one.pointerType === "touch" ? FINGER_PIXELS : MOUSE_PIXELS);

/** Whether the pointer has left the place of the last press. */
let hasLeft = false;

addEventListener(
  "pointermove",
  (event) => {
    hasLeft ||= !press || !isNear(event, press);
    place = event;
  },
  { capture: true },
);
addEventListener(
  "pointerdown",
  (event) => {
    isSecond = press !== undefined && !hasLeft && isNear(event, press) && event.timeStamp - press.timeStamp < DOUBLE_MS;
    [press, place, hasLeft] = [event, event, false];
  },
  { capture: true },
);

// The second half of a double click is dropped, since it lands on whatever the first has put there. A control
// with `data-repeats` takes it from any pointer, or with the value `touch` from a finger. A key's click has no count.
addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    const repeats = control?.closest("[data-repeats]")?.getAttribute("data-repeats");
    const isMeant = control === clicked && (repeats === "" || repeats === press?.pointerType);
    if (event.detail === 0 || (event.detail === 1 && !isSecond)) clicked = control;
    else if (!isMeant) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  { capture: true },
);

/** @param {EventTarget | null} element Whether a pointer, and not the keyboard, was the last to choose it. */
export const wasPressed = (element) => press?.target === element;

addEventListener("keydown", ({ key }) => key === "Tab" && (press = undefined), { capture: true });

/**
 * Draws, and scrolls the pane so that the control under the pointer stays there though what is above it has changed.
 * @param {() => void} draw
 */
export function keepingPlace(draw) {
  const pane = part("pane");
  const under = place && document.elementFromPoint(place.clientX, place.clientY)?.closest(`${CONTROLS}, select`);
  const control = under && pane.contains(under) && !under.closest("#moves") ? under : undefined;
  const depth = () => (control?.getBoundingClientRect().top ?? 0) + pane.scrollTop;
  const before = control && depth();
  draw();
  if (before !== undefined && control?.checkVisibility()) pane.scrollTop += depth() - before;
}

export function scrollToTop() {
  part("pane").scrollTop = part("panels").scrollTop = 0;
}
