// Your steps of an opening protocol.

import { words } from "../languages/words.js";
import { Query } from "../query.js";
import { beforeYourStep, handOver, place, takeColour, withOpening, withStep } from "../state/match.js";
import { opponent, placeOf, SIDES } from "../state/points.js";
import { clickOf, lastStepOf } from "../state/protocol.js";
import { positionOf, toMove } from "../state/study.js";
import { enable, fill, menu, onPress, range, reveal, show, write } from "./dom.js";
import { showNews } from "./notice.js";

/** @import { App } from "../app.js" */
/** @import { Match } from "../state/match.js" */
/** @import { Opening } from "../state/protocol.js" */
/** @import { Path } from "../state/tree.js" */
/** @import { Showing } from "./stage.js" */

const USUAL_DECLARED = 2;

export class OpeningSteps {
  #app;
  #pickAgain;
  #asking;
  /** @type {string[]} The points that were picked before the step was known. */
  #early = [];

  /**
   * @param {App} app
   * @param {(point: string) => void} pickAgain
   */
  constructor(app, pickAgain) {
    this.#app = app;
    this.#pickAgain = pickAgain;
    this.#asking = new Query(app);
    for (const side of SIDES) onPress(`take-${side}`, () => app.update(takeColour(beforeYourStep(app.study), side)));
    onPress("swap", () => app.update(takeColour(beforeYourStep(app.study), opponent(toMove(app.study)))));
    onPress("offer-ten", () => app.update(withOpening(app.study, { offers: [] })));
    onPress("place-one", () => app.update(withOpening(app.study, { offers: undefined })));
    onPress("hand-over", () => app.update(handOver(beforeYourStep(app.study), app.study.match?.opening?.offers)));
  }

  /** Whether the protocol has no step from these moves, as may be with a link's. */
  get isRefused() {
    return this.#asking.status === "failed" && !this.#app.hasFailed;
  }

  /** @param {Match | undefined} match If Play is open. */
  follow(match) {
    const opening = match?.opening?.step ? undefined : match?.opening;
    if (this.#asking.about(opening).status === "idle") this.#early = [];
    if (match && opening) this.#asking.run((signal) => this.#askForStep(opening, match.line, signal));
  }

  /**
   * @param {Opening} opening
   * @param {string} point An empty one, if the step is known.
   */
  pick(opening, point) {
    const [app, { step, offers }, action] = [this.#app, opening, clickOf(opening)];
    const declared = action === "declare" ? Number(menu("declared").value) : undefined;
    if (!step) this.#early.push(point);
    else if (action === "offer") this.#toggleOffer(opening, point);
    else if (step.square && !this.#isWithin(point, step.square)) showNews(words().outsideSquare);
    else if (action === "choose" && !offers?.includes(point)) showNews(words().steps.choose);
    else if (action) app.update(place(beforeYourStep(app.study), point, declared));
  }

  /**
   * @param {Opening | undefined} opening
   * @param {boolean} isYours
   * @returns {Showing}
   */
  draw(opening, isYours) {
    show({ "opening-step": opening && isYours });
    if (!opening) return {};
    const { offers = [], protocol, step } = opening;
    const marks = offers.map((point) => ({ point, tone: /** @type {const} */ ("rival"), label: "5" }));
    if (!isYours || !step) return { marks };

    const action = clickOf(opening);
    const [mayTake, maySwap, mayPlace] = ["take_color", "swap", "place"].map((it) => step.actions.includes(it));
    show({ "take-black": mayTake, "take-white": mayTake, swap: maySwap, declaration: action === "declare" });
    show({ "offer-ten": action === "place" && step.offer_count, "place-one": action === "offer" && mayPlace });
    show({ "hand-over": action === "offer" });
    enable({ "hand-over": offers.length === step.offer_count });
    const counts = range(1, step.max_offer_count ?? 0).map((count) => [count, count]);
    fill("declared", counts, menu("declared").value || USUAL_DECLARED);
    if (write("instruction", `${words().protocols[protocol]} · ${this.#instruction(opening)}`)) reveal("prompt");
    return { marks, square: (action === "place" && step.square) || undefined, ...(!action && { hand: undefined }) };
  }

  /** @param {Opening} opening */
  #instruction(opening) {
    const [{ study }, { offers = [], step }, action] = [this.#app, opening, clickOf(opening)];
    if (!action) return words().steps.colour;
    if (step?.actions.includes("take_color")) return words().steps.colourOrPlace;
    if (action === "offer") return words().pickOffers(offers.length, step?.offer_count ?? 0);
    if (action !== "place") return words().steps[action];
    return (step?.square ? words().placeInSquare : words().placeStone)(study.path.length + 1, words()[toMove(study)]);
  }

  /**
   * @param {Opening} opening
   * @param {Path} line
   * @param {AbortSignal} signal
   */
  async #askForStep(opening, line, signal) {
    const app = this.#app;
    const request = { protocol: opening.protocol, position: positionOf(app.study.start, line), ...lastStepOf(opening) };
    const step = await app.client.post("protocol", request, signal);
    const early = this.#early;
    app.amend(withStep(app.study, step));
    early.forEach(this.#pickAgain);
  }

  /**
   * @param {string} point
   * @param {number} square
   */
  #isWithin(point, square) {
    const { size } = this.#app.study.start;
    return Object.values(placeOf(point, size)).every((at) => Math.abs(2 * at + 1 - size) < square);
  }

  /**
   * @param {Opening} opening
   * @param {string} point
   */
  #toggleOffer({ offers = [], step }, point) {
    const app = this.#app;
    const group = step?.symmetrical.find((points) => points.includes(point)) ?? [point];
    const twin = offers.find((offer) => group.includes(offer));
    if (twin === point) app.update(withOpening(app.study, { offers: offers.filter((offer) => offer !== point) }));
    else if (twin) showNews(words().symmetrical(point, twin));
    else if (offers.length === step?.offer_count) showNews(words().enoughOffers);
    else app.update(withOpening(app.study, { offers: [...offers, point] }));
  }
}
