// What a screen reader says of a cell.

/** @import { Cell, Description } from "../lib/replies.js" */
import { cellsOf, cluesOf, placeOf } from "../lib/puzzle.js";
import { clueInWords } from "../lib/words.js";

/**
 * Such as "marks 1 2", or nothing for an empty list.
 * @param {string} noun
 * @param {string[] | null | undefined} items
 */
export const listed = (noun, items) => (items?.length ? `${noun} ${items.join(" ")}` : "");

/**
 * @param {Description} description
 * @param {(cell: Cell) => string[]} contents What else there is to say of a cell.
 */
export function labelsOf({ record, cells }, contents) {
  /** @type {Map<string, string[]>} */
  const clues = new Map(cells.map(({ cell }) => [cell, []]));
  for (const clue of cluesOf(record)) {
    const words = clueInWords(clue);
    for (const name of new Set(cellsOf(clue))) clues.get(name)?.push(words);
  }
  const label = (/** @type {Cell} */ cell) => {
    const place = placeOf(cell.cell);
    const held = [cell.given ? `given ${cell.given}` : "", ...contents(cell)].filter(Boolean);
    const where = `row ${place?.row}, column ${place?.column}${cell.box ? `, box ${cell.box}` : ""}`;
    return [held.join(", ") || "empty", where, ...(clues.get(cell.cell) ?? [])].join("; ");
  };
  return new Map(cells.map((cell) => [cell.cell, label(cell)]));
}
