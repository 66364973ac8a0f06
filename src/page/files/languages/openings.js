// Naming Renju's 26 openings in a script other than the server's Latin letters.

/**
 * @param {string} direct The names of D1 to D13, with spaces between them.
 * @param {string} indirect Those of I1 to I13.
 * @returns {(code: string | number) => string}
 */
export const openingNamer = (direct, indirect) => (code) => {
  const names = (String(code).startsWith("D") ? direct : indirect).split(" ");
  return `${names[Number(String(code).slice(1)) - 1]} (${code})`;
};
