// The changes that a setter makes to a puzzle. Whether the outcome is valid is the engine's to say.

/** @import { Clue, Description, Puzzle } from "../lib/replies.js" */
import { cellsOf, cluesOf, lineOf, placeOf } from "../lib/puzzle.js";
import { counted } from "../lib/words.js";

/** @param {string} shape The rows and columns of a box, such as `2x3`. */
export function blank(shape) {
  const side = shape.split("x").reduce((product, factor) => product * Number(factor), 1);
  return { format: "kagiru", version: 1, board: { height: side, width: side }, boxes: shape };
}

/**
 * Gives cells a symbol, or blanks them if there is none or they all have it.
 * @param {Description} description
 * @param {string[]} names
 * @param {string | null} symbol
 * @returns {Puzzle}
 */
export function withGivens({ record, cells }, names, symbol) {
  const chosen = new Set(names);
  const allHaveIt = cells.every(({ cell, given }) => !chosen.has(cell) || given === symbol);
  const next = allHaveIt ? null : symbol;
  return {
    ...record,
    givens: lineOf(cells.map(({ cell, given }) => (chosen.has(cell) ? next : given))),
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {(rule: string | Clue) => boolean} goes
 * @param {(string | Clue)[]} added
 * @returns {Puzzle}
 */
export function withRules(puzzle, goes, added = []) {
  return { ...puzzle, rules: [...(puzzle.rules ?? []).filter((rule) => !goes(rule)), ...added] };
}

/**
 * Clears the givens of some cells or, if they have none, the clues that touch them.
 * @param {Description} description
 * @param {string[]} names
 */
export function erased(description, names) {
  const hasGivens = description.cells.some(({ cell, given }) => given && names.includes(cell));
  if (hasGivens) return withGivens(description, names, null);
  const touches = (/** @type {string | Clue} */ rule) =>
    typeof rule !== "string" && cellsOf(rule).some((name) => names.includes(name));
  return withRules(description.record, touches);
}

/**
 * A cage takes the place of those that it overlaps, and a dot that of another on its edge.
 * A clue that is there already is taken away.
 * @param {Puzzle} puzzle
 * @param {Clue} clue
 */
export function withClue(puzzle, clue) {
  const [cells, isDot] = [cellsOf(clue), (/** @type {Clue} */ { type }) => type.endsWith("-dot")];
  const shared = (/** @type {Clue} */ other) =>
    cellsOf(other).filter((name) => cells.includes(name));
  const isAlike = (/** @type {Clue} */ other) =>
    other.type === clue.type &&
    other.total === clue.total &&
    cellsOf(other).length === cells.length;
  const isCopy = (/** @type {Clue} */ other) =>
    isAlike(other) && shared(other).length === cells.length;
  const givesWay = (/** @type {string | Clue} */ other) => {
    if (typeof other === "string") return false;
    if (clue.type === "cage") return other.type === "cage" && shared(other).length > 0;
    return isDot(clue) ? isDot(other) && shared(other).length === 2 : isCopy(other);
  };
  return withRules(puzzle, givesWay, cluesOf(puzzle).some(isCopy) ? [] : [clue]);
}

/**
 * Tells of the cages on other cells that a new one drives out, as a drag may have gone too far.
 * @param {Puzzle} puzzle
 * @param {Clue} clue
 */
export function lossesTo(puzzle, clue) {
  const kept = new Set(cluesOf(withClue(puzzle, clue)));
  const reachesOut = (/** @type {Clue} */ other) =>
    cellsOf(other).some((name) => !cellsOf(clue).includes(name));
  const lost = cluesOf(puzzle).filter((other) => !kept.has(other) && reachesOut(other));
  if (!lost.length) return "";
  return `This cage replaces ${counted(lost.length, "cage")} that it overlaps. Undo reverses that.`;
}

/** @param {string[]} cells */
function isUnbroken(cells) {
  const places = cells.flatMap((name) => placeOf(name) ?? []);
  return places.slice(1).every(({ row, column }, before) => {
    return (
      Math.max(Math.abs(row - places[before].row), Math.abs(column - places[before].column)) === 1
    );
  });
}

/**
 * The clue that a tool makes of the selected cells.
 * @param {string} type
 * @param {string[]} cells In the order in which they were picked.
 * @param {string} total
 * @returns {Clue}
 */
export function clueOf(type, cells, total) {
  if (type === "cage") {
    if (!cells.length) throw new Error("First select the cells of the cage.");
    return total ? { type, cells, total: Number(total) } : { type, cells };
  }
  if (type.endsWith("-dot")) {
    if (cells.length !== 2)
      throw new Error("First select the two cells on either side of the dot.");
    return type === "white-dot" ? { type, cells, difference: 1 } : { type, cells, ratio: 2 };
  }
  if (cells.length < 2 || !isUnbroken(cells)) {
    const start = type === "arrow" ? "circle" : "bulb";
    throw new Error(`First drag along the ${type}, from its ${start} to its tip.`);
  }
  return type === "arrow"
    ? { type, circle: cells.slice(0, 1), cells: cells.slice(1) }
    : { type, cells };
}
