// Games, and replies that a test makes up where the engine's own would change with its weights.

/** Black's seventh move leaves White's open three alone, and White wins. */
export const GAME = ["h8", "h9", "j10", "i9", "k7", "g9", "a1", "f9", "e9", "j9"];
export const gameAsSgf = (rule) =>
  `(;GM[4]SZ[15]RU[${rule}];B[hh];W[hg];B[jf];W[ig];B[ki];W[gg];B[ao];W[fg];B[eg];W[jg])`;
/** Black wins by fours, from h8 on. */
export const PUZZLE = "black=e8f8g8h9h10&white=d8&to_move=black";
/** Under Renju, h8 would be Black's double three. */
export const BEFORE_FOUL = "f8a1g8a3h9a5h10a7";

/** A line of an analysis. */
export const lineAt = (point, win_rate = 0.5, mate = null) => ({
  move: { point },
  score: { win_rate, mate, wdl: { win: win_rate, draw: 0, loss: 1 - win_rate } },
  pv: [point],
  tags: [],
});
export const analysisOf = (lines, advice = "play") => ({
  lines,
  advice,
  score: lines[0].score,
  stats: { depth: 1, nodes: 1, time_ms: 1 },
});

export const judged = (ply, verdict = "best", best = lineAt(GAME[ply - 1])) => ({
  ply,
  side: ply % 2 === 1 ? "black" : "white",
  played: lineAt(GAME[ply - 1], verdict === "best" ? 0.5 : 0),
  best,
  loss: verdict === "best" ? 0 : 0.5,
  verdict,
  in_opening: false,
});
/** A review of GAME. */
export const MOVES = GAME.map((_, i) =>
  i === 6 ? judged(7, "blunder", { ...lineAt("f9"), pv: ["f9", "j9"] }) : judged(i + 1),
);

export const reviewOf = (moves = MOVES, turning_point = 7) => ({
  moves,
  turning_point,
  summary: { black: { accuracy: 61.8 }, white: { accuracy: null } },
  stats: {},
});
