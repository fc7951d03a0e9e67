// Small pieces of English.

/** @import { Clue, Puzzle } from "./replies.js" */

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Gives a message of the engine a full stop, and a capital unless it starts with a cell's name.
 * @param {string} text
 */
export function sentence(text) {
  const plain = text.replace(/^(puzzle|manifest|to): /, "").replace(/`([^`]+)`/g, "“$1”");
  return (/^r\d/.test(plain) ? plain : capital(plain)) + (/[.!?]$/.test(plain) ? "" : ".");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const parts = hours ? [hours, minutes, rest] : [minutes, rest];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/** @param {Puzzle} puzzle */
export const titleOf = (puzzle) => puzzle.title || "Sudoku";

/**
 * Such as "cage, total 12: r1c1 r1c2".
 * @param {Clue} clue
 */
export function clueInWords({ type, cells, ...fields }) {
  const isPlain = (/** @type {unknown} */ value) => typeof value !== "object";
  const details = Object.entries(fields)
    .map(([name, value]) => /** @type {const} */ ([name, [value].flat()]))
    .filter(([, values]) => values.every(isPlain))
    .map(([name, values]) => `${name} ${values.join(" ")}`);
  const words = [type.replaceAll("-", " "), ...details].join(", ");
  return cells ? `${words}: ${cells.join(" ")}` : words;
}
