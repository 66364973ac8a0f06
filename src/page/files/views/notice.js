// Messages: news of what an action did, and trouble that lasts until it is over.

import { keepingFocus, onPress, part, show, write } from "./dom.js";

/** @typedef {{label: string, run: () => void}} Action */

class Notice {
  #id;
  /** @type {{action?: Action} | undefined} */
  #current;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    onPress(`${id}-close`, () => this.hide());
    onPress(`${id}-action`, () => {
      const action = this.#current?.action;
      this.hide();
      action?.run();
    });
  }

  /**
   * @param {string} text
   * @param {Action} [action]
   * @returns {() => void} Hides it, unless another has taken its place.
   */
  show(text, action) {
    const current = (this.#current = { action });
    show({ [this.#id]: true, [`${this.#id}-action`]: action });
    write(`${this.#id}-text`, text);
    write(`${this.#id}-action`, action?.label ?? "");
    return () => this.#current === current && this.hide();
  }

  hide() {
    this.#current = undefined;
    keepingFocus(() => show({ [this.#id]: false }), part("panels"));
  }
}

const [news, trouble] = [new Notice("news"), new Notice("trouble")];

export const showNews = news.show.bind(news);
export const hideNews = news.hide.bind(news);
export const showTrouble = trouble.show.bind(trouble);

// News lasts until the next click. A menu's own click comes after the change that it made.
document.addEventListener(
  "click",
  ({ target }) => target instanceof Element && !target.closest("#notices, select") && hideNews(),
  { capture: true },
);
