// Has the server read a saved game, with its whole tree.

import { Refusal } from "./api.js";
import { warningsInWords } from "./languages/refusals.js";
import { words } from "./languages/words.js";
import { rememberLibrary } from "./shelf.js";
import { studyOfInspection } from "./state/record.js";
import { showTrouble } from "./views/notice.js";

/** @import { Client } from "./api.js" */
/** @import { Schemas } from "./schemas.js" */

/** A tree whose main line goes on past the game's end is still whole, and the page can show it. */
const PAST_THE_END = ["after_the_end", "after_a_foul"];

/**
 * @param {Client} client
 * @param {Schemas["Position"]} position
 * @param {AbortSignal} signal
 */
export async function readStudy(client, position, signal) {
  /** @param {number} [ply] */
  const inspect = (ply) => client.post("inspect", { position: { ...position, ply }, packed_tree: true }, signal);
  /** @type {Refusal | undefined} */
  let refusal;
  const facts = await inspect().catch((error) => {
    if (!(error instanceof Refusal && error.code === "invalid_record" && PAST_THE_END.includes(error.reason)))
      throw error;
    refusal = error;
    return inspect(0);
  });
  const study = studyOfInspection(facts, !refusal);
  if (!study) throw new Refusal("invalid_record", { reason: "too_long" });
  if (refusal && study.path.length < Number(refusal.params.ply)) throw refusal;
  if (study.library && facts.packed_tree) {
    rememberLibrary(study.library, facts.packed_tree).then(
      (isStored) => isStored || showTrouble(words().libraryNotKept),
    );
  }
  return { study, warning: warningsInWords(facts) };
}
