// Reading and changing the fields of a record.

/** @import { Clue, Puzzle } from "./replies.js" */

/**
 * The cells of `givens` or `entries`. Spaces between them suit symbols of any length.
 * @param {(string | null | undefined)[]} symbols
 */
export const lineOf = (symbols) => symbols.map((symbol) => symbol ?? ".").join(" ");

/** @param {string} line */
export const symbolsIn = (line) => (/\s/.test(line) ? line.trim().split(/\s+/) : [...line]);

/**
 * Without a player's work, and without the solution that a setter embedded.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
export function unplayed(puzzle) {
  const marks = puzzle.marks_are_givens ? puzzle.marks : undefined;
  return { ...puzzle, marks, entries: undefined, solution: undefined };
}

/**
 * Every cell that a clue names, in any of its fields.
 * @param {Clue} clue
 */
export function cellsOf(clue) {
  const values = /** @type {unknown[]} */ (Object.values(clue).flat(2));
  return values.filter((value) => typeof value === "string").filter((text) => placeOf(text));
}

/** @param {Puzzle} puzzle */
export const cluesOf = (puzzle) => (puzzle.rules ?? []).filter((rule) => typeof rule !== "string");

/**
 * The row and column of a name such as `r1c2`.
 * @param {string} name
 */
export function placeOf(name) {
  const [, row, column] = /^r(\d+)c(\d+)$/.exec(name) ?? [];
  return row ? { row: Number(row), column: Number(column) } : undefined;
}

/**
 * @param {unknown} value
 * @returns {value is Puzzle}
 */
export function isPuzzle(value) {
  const { format, version } = Object(value);
  return format === "kagiru" && version === 1;
}
