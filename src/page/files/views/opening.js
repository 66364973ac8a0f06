// Your steps of an opening protocol.

import { words } from "../languages/words.js";
import { beforeYourStep, place, takeColour, withOpening } from "../state/match.js";
import { opponent, SIDES } from "../state/points.js";
import { areSymmetrical, isWithin, MOST_DECLARED, stepOf, TARAGUCHI_OFFERS } from "../state/protocol.js";
import { toMove } from "../state/study.js";
import { enable, fill, menu, onPress, range, reveal, show, write } from "./dom.js";
import { showNews } from "./notice.js";

/** @import { App } from "../app.js" */
/** @import { Opening, Step } from "../state/protocol.js" */
/** @import { Showing } from "./stage.js" */

const USUAL_DECLARED = 2;

export class OpeningSteps {
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const side of SIDES) onPress(`take-${side}`, () => app.update(takeColour(beforeYourStep(app.study), side)));
    onPress("swap", () => app.update(takeColour(beforeYourStep(app.study), opponent(toMove(app.study)))));
    onPress("offer-ten", () => app.update(withOpening(app.study, { offerCount: TARAGUCHI_OFFERS })));
    onPress("place-one", () => app.update(withOpening(app.study, { offerCount: undefined, offers: undefined })));
    onPress("hand-over", () => app.update(withOpening(beforeYourStep(app.study), { isOffered: true })));
    const counts = range(1, MOST_DECLARED).map((count) => [count, count]);
    fill("declared", counts, USUAL_DECLARED);
  }

  /**
   * @param {Opening} opening
   * @param {string} point An empty one.
   */
  pick(opening, point) {
    const app = this.#app;
    const { kind, square } = stepOf(opening, app.study.path.length);
    if (kind === "offer") this.#toggleOffer(opening, point);
    else if (square && !isWithin(point, square)) showNews(words().outsideSquare);
    else if (kind === "choose" && !opening.offers?.includes(point)) showNews(words().steps.choose);
    else if (kind === "declare") app.update(place(beforeYourStep(app.study), point, Number(menu("declared").value)));
    else if (kind !== "colour") app.update(place(beforeYourStep(app.study), point));
  }

  /**
   * @param {Opening | undefined} opening
   * @param {boolean} isYours
   * @returns {Showing}
   */
  draw(opening, isYours) {
    show({ "opening-step": opening && isYours });
    if (!opening) return {};
    const { offers = [], offerCount, protocol } = opening;
    const marks = offers.map((point) => ({ point, tone: /** @type {const} */ ("rival"), label: "5" }));
    if (!isYours) return { marks };

    const step = stepOf(opening, this.#app.study.path.length);
    const { kind, maySwap, mayOffer, square } = step;
    const picksColour = kind === "colour" || kind === "colourOrPlace";
    show({ "take-black": picksColour, "take-white": picksColour, swap: maySwap, "offer-ten": mayOffer });
    show({ declaration: kind === "declare", "hand-over": kind === "offer" });
    show({ "place-one": kind === "offer" && protocol === "taraguchi10" });
    enable({ "hand-over": offers.length === offerCount });
    if (write("instruction", `${words().protocols[protocol]} · ${this.#instruction(opening, step)}`)) reveal("prompt");
    return { marks, square, ...(kind === "colour" && { hand: undefined }) };
  }

  /**
   * @param {Opening} opening
   * @param {Step} step
   */
  #instruction({ offers = [], offerCount = 0 }, { kind, square }) {
    const { study } = this.#app;
    if (kind === "offer") return words().pickOffers(offers.length, offerCount);
    if (kind !== "place") return words().steps[kind];
    return (square ? words().placeInSquare : words().placeStone)(study.path.length + 1, words()[toMove(study)]);
  }

  /**
   * @param {Opening} opening
   * @param {string} point
   */
  #toggleOffer({ offers = [], offerCount }, point) {
    const app = this.#app;
    const twin = offers.find((offer) => areSymmetrical(app.study.path, offer, point));
    if (twin === point) app.update(withOpening(app.study, { offers: offers.filter((offer) => offer !== point) }));
    else if (twin) showNews(words().symmetrical(point, twin));
    else if (offers.length === offerCount) showNews(words().enoughOffers);
    else app.update(withOpening(app.study, { offers: [...offers, point] }));
  }
}
