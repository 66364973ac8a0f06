// The steps of the opening protocols, against the table in docs/api.md.
import { expect, test } from "@playwright/test";
import * as matches from "../../../src/page/files/state/match.js";
import { areSymmetrical, isWithin, stepOf } from "../../../src/page/files/state/protocol.js";
import { newStudy } from "../../../src/page/files/state/study.js";

const place = (point, offerCount) => (study) => matches.place(study, point, offerCount);
const take = (you) => (study) => matches.takeColour(study, you);
const offer = (offerCount) => (study) => matches.withOpening(study, { offerCount, isOffered: true });

/** Who has the step after each action, and what it is, for a user who starts as Black. */
function stepsOf(protocol, ...actions) {
  let study = matches.startMatch(newStudy(), { you: "black", level: 1, protocol });
  return actions.map((action) => {
    const { match, path, openingPlies } = (study = action(study));
    const player = matches.isYourTurn(study, match) ? "you" : "engine";
    if (!match.opening) return `${player} play on, after ${openingPlies}`;
    const { kind, square, maySwap, mayOffer } = stepOf(match.opening, path.length);
    return [player, kind, square, maySwap && "or swap", mayOffer && "or offer"].filter(Boolean).join(" ");
  });
}

test("Swap2", () => {
  const three = ["h8", "h9", "h10"].map((point) => place(point));
  expect(stepsOf("swap2", ...three, take("white")).slice(1)).toEqual([
    "you place",
    "engine colourOrPlace",
    "you play on, after 3",
  ]);
  expect(stepsOf("swap2", ...three, place("a1"), place("a2"), take("black")).slice(3)).toEqual([
    "engine place",
    "you colour",
    "engine play on, after 5",
  ]);
});

test("Soosõrv-8", () => {
  const actions = [place("h8"), place("h9"), place("h10"), take("white"), place("a1", 3), take("black"), offer(3)];
  expect(stepsOf("soosorv8", ...actions, place("b2"))).toEqual([
    "you place 3",
    "you place 5",
    "engine declare or swap",
    "you declare",
    "engine offer or swap",
    "you offer",
    "engine choose",
    "engine play on, after 5",
  ]);
});

test("Taraguchi-10", () => {
  const four = ["h8", "h9", "h10", "g7"].map((point) => place(point));
  expect(stepsOf("taraguchi10", ...four, take("white"), place("g8"), place("a1"))).toEqual([
    "engine place 3 or swap",
    "you place 5 or swap",
    "engine place 7 or swap",
    "you place 9 or swap or offer",
    "engine place 9",
    "you place or swap",
    "engine play on, after 5",
  ]);
  expect(stepsOf("taraguchi10", ...four, offer(10)).at(-1)).toBe("engine choose");
  expect(stepsOf("taraguchi10", ...four, place("g8"), take("white")).at(-1)).toBe("you play on, after 5");
});

test("squares are round the centre, and offers are symmetrical only where the stones are", () => {
  expect(["f6", "j10", "e8", "h11"].map((point) => isWithin(point, 5))).toEqual([true, true, false, false]);
  expect(areSymmetrical(["h8", "i9", "j10", "g7"], "h9", "i8")).toBe(true);
  expect(areSymmetrical(["h8", "i9", "j10", "g7"], "h9", "h7")).toBe(false);
  expect(areSymmetrical(["h8", "i9", "j10", "g8"], "h9", "i8")).toBe(false);
});
