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
 * @param {() => void} [action]
 */
export function button(id, action) {
  const found = byId(id, HTMLButtonElement);
  if (action) found.addEventListener("click", action);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function html(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Changes a text only if it differs, or a screen reader would say it again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives a menu new options, and keeps its choice.
 * @param {HTMLSelectElement} select
 * @param {[value: string | number, text: string][]} options
 */
export function fill(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, String(value))));
  if (options.some(([value]) => String(value) === chosen)) select.value = chosen;
}

/**
 * The inputs of a group of radio buttons.
 * @param {string} id
 */
export const radios = (id) => [...part(id).querySelectorAll("input")];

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
