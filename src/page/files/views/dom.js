// Finding and making elements. Text goes in as text nodes, so it is never read as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is no ${type.name}`);
  return found;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/** @param {string} id */
export const menu = (id) => byId(id, HTMLSelectElement);

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onPress(id, action) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled !== "true" && action());
}

/**
 * @param {string} id
 * @param {(value: string) => void} action
 */
export function onChoice(id, action) {
  part(id).addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement || target instanceof HTMLInputElement) action(target.value);
  });
}

/**
 * The value of the button that an event is in.
 * @param {Event} event
 */
export const valueAt = ({ target }) => (target instanceof Element ? target.closest("button")?.value : undefined);

/**
 * A button with `disabled` would drop the focus, so these only say that they are.
 * @param {Record<string, unknown>} conditions By id.
 */
export function enable(conditions) {
  for (const [id, condition] of Object.entries(conditions)) part(id).ariaDisabled = String(!condition);
}

/** @param {Record<string, unknown>} conditions By id. */
export function show(conditions) {
  for (const [id, condition] of Object.entries(conditions)) part(id).hidden = !condition;
}

/**
 * Changes a text only if it differs, or a screen reader would say it again. Says whether it did.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const differs = part(id).textContent !== text;
  if (differs) part(id).textContent = text;
  return differs;
}

/**
 * Runs a change, and hands the focus to an element if that hid or removed the one that had it.
 * @param {() => void} change
 * @param {HTMLElement} heir
 */
export function keepingFocus(change, heir) {
  const focused = document.activeElement;
  change();
  if (focused && !focused.checkVisibility()) heir.focus({ preventScroll: true });
}

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Makes an element's children like these, in place: one that was replaced would lose the focus, and
 * a click that had begun on it.
 * @param {Node} parent
 * @param {Node[]} children
 */
export function patch(parent, children) {
  const olds = [...parent.childNodes];
  olds.slice(children.length).forEach((old) => old.remove());
  children.forEach((child, index) => {
    const old = olds[index];
    if (!old) parent.appendChild(child);
    else if (old.isEqualNode(child)) return;
    else if (old instanceof Element && child instanceof Element && old.tagName === child.tagName) {
      for (const name of old.getAttributeNames()) if (!child.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of child.attributes) old.setAttribute(name, value);
      patch(old, [...child.childNodes]);
    } else old.replaceWith(child);
  });
}

/**
 * Gives a menu its options and its choice. What is the same is left alone, since the menu may be open.
 * @param {string} id
 * @param {(string | number)[][]} options A value and a text each.
 * @param {string | number} chosen
 */
export function fill(id, options, chosen = menu(id).value) {
  const select = menu(id);
  patch(
    select,
    options.map(([value, text]) => html("option", { value }, String(text))),
  );
  if (select.dataset.chosen !== String(chosen) || document.activeElement !== select) select.value = String(chosen);
  select.dataset.chosen = String(chosen);
}

/**
 * Checks one of a group of radio buttons.
 * @param {string} id
 * @param {string} value
 */
export function check(id, value) {
  for (const radio of part(id).querySelectorAll("input")) radio.checked = radio.value === value;
}

/** @param {string} id Scrolls it into view, as on a phone it may be below the screen's edge. */
export const reveal = (id) => part(id).scrollIntoView({ block: "nearest" });

/**
 * Where a pointer is, in a drawing's own units.
 * @param {SVGSVGElement} drawing
 * @param {MouseEvent} event
 */
export function within(drawing, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
}

/**
 * The whole numbers from `first` to `last`.
 * @param {number} first
 * @param {number} last
 */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
