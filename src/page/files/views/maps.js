// The maps that cover the whole board: which moves hold, and what the policy expects.

import { words } from "../languages/words.js";
import { Query } from "../query.js";
import { nameOf, opponent } from "../state/points.js";
import { positionOf, toMove } from "../state/study.js";
import { html, onChoice, part, patch, reveal } from "./dom.js";

/** @import { App } from "../app.js" */
/** @import { Mark } from "./board.js" */

const DEFENCES_MS = 3000;
const RESULTS = /** @type {const} */ (["holds", "unknown", "loses"]);
/** Less is not painted, and less than the second is not labelled. */
const [LEAST_CHANCE, LEAST_LABELLED] = [0.002, 0.01];

export class Maps {
  #app;
  /** @type {Query<Mark[]>} */
  #query;
  /** @type {"defences" | "policy" | undefined} */
  #kind;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#query = new Query(app);
    onChoice("maps", (name) => {
      this.#kind = name === "defences" || name === "policy" ? name : undefined;
      app.draw();
      reveal("legend");
    });
  }

  /** @param {boolean} isWanted */
  follow(isWanted) {
    const kind = isWanted ? this.#kind : undefined;
    this.#query.about(kind && `${kind} ${this.#app.key}`);
    if (kind) this.#query.run((signal) => (kind === "policy" ? this.#policy(signal) : this.#defences(signal)));
  }

  /** Gives the map's marks, if one is chosen. */
  draw() {
    patch(part("legend"), this.#legend());
    return this.#kind && (this.#query.value ?? []);
  }

  #legend() {
    const { value: marks, status } = this.#query;
    if (status === "running") return [html("span", {}, words().solving)];
    if (!marks) return [];
    if (this.#kind === "policy") return [html("span", {}, words().policyNote)];
    const counts = RESULTS.map((result) => {
      const count = marks.filter(({ tone }) => tone === result).length;
      return html("span", { class: `dot ${result}` }, `${words().defenceResults[result]} ${count}`);
    });
    return [html("span", {}, words().defencesNote(words()[opponent(toMove(this.#app.study))])), ...counts];
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Mark[]>}
   */
  async #defences(signal) {
    const { client, study } = this.#app;
    const request = { position: positionOf(study.start, study.path), search: { time_ms: DEFENCES_MS } };
    const { defences } = await client.post("defences", request, signal);
    // What most points share is drawn small, so that the exceptions stand out.
    const usual = RESULTS.find((kind) => 2 * defences.filter(({ result }) => result === kind).length > defences.length);
    return defences.map(({ move, result }) => ({ point: move.point, tone: result, isSmall: result === usual }));
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Mark[]>}
   */
  async #policy(signal) {
    const { client, study } = this.#app;
    const { policy, size } = await client.post("evaluate", { position: positionOf(study.start, study.path) }, signal);
    const chances = policy.flatMap((row, y) => row.map((chance, x) => ({ point: nameOf({ x, y }, size), chance })));
    const greatest = Math.max(...policy.flat());
    return chances
      .filter(({ chance }) => chance >= LEAST_CHANCE)
      .map(({ point, chance }) => ({
        point,
        tone: "policy",
        label: chance >= LEAST_LABELLED ? String(Math.round(100 * chance)) : "",
        // The root keeps small chances visible.
        strength: Math.sqrt(chance / greatest),
      }));
  }
}
