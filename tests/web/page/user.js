// A user of the page, in either browser.
import { expect } from "@playwright/test";
import { test as base } from "../support.js";
import { Network } from "./network.js";
import { analysisOf, lineAt } from "./samples.js";

export const test = base.extend({
  /** The HTTP refusals that a test brings about, which the browser logs as errors. */
  refusals: [/^$/, { option: true }],

  network: async ({ baseURL }, use) => {
    const network = await Network.before(baseURL);
    await use(network);
    network.close();
  },

  /** Someone with a browser of their own. */
  friend: async ({ browser, network, browserName }, use) => {
    const context = await browser.newContext({ locale: "en" });
    await use(new User(await context.newPage(), network.url, browserName));
    await context.close();
  },

  user: async ({ page, network, refusals, browserName }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !refusals.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => request.url().startsWith(network.url) || faults.push(request.url()));
    await use(new User(page, network.url, browserName));
    expect(faults).toEqual([]);
  },
});

export class User {
  constructor(page, url, browserName) {
    Object.assign(this, { page, url, browserName });
  }

  /**
   * Goes to an address of the page. Within the open page this avoids `goto`, which waits for a new document
   * for ever if Firefox answers it before reporting that only the fragment changed.
   */
  follow(fragment) {
    const assign = (address) =>
      new Promise((done) => {
        const before = location.href;
        addEventListener("hashchange", () => done(), { once: true });
        location.assign(address);
        if (location.href === before) done();
      });
    const address = `${this.url}/#${fragment}`;
    const isOpen = this.page.url().split("#")[0] === `${this.url}/`;
    return isOpen ? this.page.evaluate(assign, address) : this.page.goto(address);
  }

  /** The same, and waits until the page has taken it in. */
  async visit(fragment = "") {
    await this.follow(fragment);
    await expect.poll(() => this.page.evaluate(() => location.hash)).toMatch(/size=\d+.*mode=/);
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("#grid .rim").waitFor();
  }

  /** Where a point is on the screen. */
  async spot(point) {
    return this.page.locator("#grid .rim").evaluate((rim, point) => {
      const [box, size] = [rim.getBoundingClientRect(), Number(document.querySelector("#size").value)];
      const [x, y] = [point.charCodeAt(0) - 97, size - Number(point.slice(1))];
      return [box.x + (box.width * x) / (size - 1), box.y + (box.height * y) / (size - 1)].map(Math.round);
    }, point);
  }

  async click(...points) {
    await this.rest();
    for (const point of points) await this.page.mouse.click(...(await this.spot(point)));
  }

  /** Where a point of the board is, or the middle of an element. A place stands for itself. */
  placeOf(target) {
    if (Array.isArray(target)) return target;
    const middle = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2].map(Math.round);
    };
    return typeof target === "string" ? this.spot(target) : target.evaluate(middle);
  }

  /** The second click goes to the same place on the screen, whatever is there by then. */
  async doubleClick(target) {
    await this.rest();
    if (this.browserName !== "chromium") return this.#dispatch(target, "mouse", [1, 2]);
    await this.page.mouse.dblclick(...(await this.placeOf(target)));
  }

  async tap(target) {
    if (this.browserName !== "chromium") return this.#dispatch(target, "touch", [1]);
    await this.page.touchscreen.tap(...(await this.placeOf(target)));
  }

  /** The taps are not counted, as Safari's are not. */
  doubleTap(target) {
    return this.#dispatch(target, "touch", [1, 1]);
  }

  /** The events of clicks with these counts. For a stock Firefox, Playwright has no touch screen and counts none. */
  async #dispatch(target, pointerType, counts) {
    const dispatch = ([clientX, clientY, pointerType, counts]) => {
      const init = { clientX, clientY, pointerType, bubbles: true, cancelable: true };
      const events = counts.flatMap((detail) =>
        ["pointerdown", "pointerup", "click"].map((type) => new PointerEvent(type, { ...init, detail })),
      );
      for (const event of events) document.elementFromPoint(clientX, clientY).dispatchEvent(event);
    };
    await this.page.evaluate(dispatch, [...(await this.placeOf(target)), pointerType, counts]);
  }

  /** Moves the mouse away, or the next click at the same place would be the rest of a double one. */
  rest() {
    return this.page.mouse.move(0, 0);
  }

  button(name, within = "body") {
    return this.page.locator(within).getByRole("button", { name, exact: true });
  }

  async press(name, within) {
    await this.rest();
    await this.button(name, within).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Chooses a tab, a tool or a map. */
  async pick(name) {
    await this.rest();
    await this.page.getByRole("radio", { name, exact: true }).click();
  }

  choose(id, value) {
    return this.page.locator(`#${id}`).selectOption(value);
  }

  /** A move of the move list, such as `3.h10`. */
  move(text) {
    return this.page.locator("#moves button").filter({ hasText: new RegExp(`^${text}[?!]*$`) });
  }

  /** The points of the elements on the board that match. */
  points(selector) {
    // In one step, since the page gives its elements other points as it draws.
    const read = (selector) => [...document.querySelectorAll(selector)].map((element) => element.dataset.point);
    return this.page.evaluate(read, `#board ${selector}`);
  }

  stones() {
    return this.points("#stones .stone:not(.preview)");
  }

  seesStones(points) {
    return expect.poll(() => this.stones()).toEqual(points);
  }

  reads(id, text) {
    return expect(this.page.locator(`#${id}`).filter({ visible: true })).toContainText(text);
  }

  /** The move list as text, with each variation in brackets. */
  seesMoves(text) {
    const read = (list) => {
      const textOf = (element) => {
        if (element.matches("button")) return element.childNodes[1].textContent.replace(/[?!]+$/, "");
        const parts = [...element.children].map(textOf).filter(Boolean).join(" ");
        return element.matches(".line") ? `(${parts})` : parts;
      };
      return textOf(list);
    };
    return expect.poll(() => this.page.locator("#moves").evaluate(read)).toEqual(text);
  }

  /** Plays points against an engine that answers each at once with the next of its own. */
  async playAgainst(network, line) {
    const [moves, stones] = [line.split(" "), await this.stones()];
    const replies = moves.filter((_, ply) => ply % 2 === 1).map((point) => analysisOf([lineAt(point)]));
    const stop = network.reply("analyze", ...replies);
    for (let ply = 0; ply < moves.length; ply += 2) {
      await this.click(moves[ply]);
      await this.seesStones([...stones, ...moves.slice(0, ply + 2)]);
    }
    stop();
  }

  async resign() {
    await this.press("Resign");
    await this.press("Yes, resign");
  }

  /** Opens the page in another tab of the same browser. */
  async inAnotherTab(fragment) {
    const other = new User(await this.page.context().newPage(), this.url, this.browserName);
    await other.visit(fragment);
    return other;
  }

  /** The text of each row of Earlier games. */
  async earlierGames() {
    await this.press("Earlier games");
    const rows = await this.page.locator("#games li > :first-child").allInnerTexts();
    await this.press("Close", "#games-dialog");
    return rows;
  }

  openFile(content, name = "game") {
    return this.page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** Pastes a text or drops a file on the page. Firefox empties the data that an event is made with. */
  give(type, content) {
    const dispatch = ([type, content]) => {
      const data = new DataTransfer();
      if (type === "paste") data.setData("text/plain", content);
      else data.items.add(new File([content], "game"));
      const event = new Event(type, { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }));
    };
    return this.page.evaluate(dispatch, [type, content]);
  }

  /** Presses Save, and gives the file's text. Playwright sees no downloads of a stock Firefox. */
  async save() {
    await this.page.evaluate(() => {
      const create = URL.createObjectURL;
      URL.createObjectURL = (blob) => create((window.saved = blob));
    });
    const download = this.browserName === "chromium" && this.page.waitForEvent("download");
    await this.press("Save SGF");
    if (download) expect((await download).suggestedFilename()).toMatch(/^wuzi-.*\.sgf$/);
    return this.page.evaluate(() => window.saved.text());
  }
}
