// The calls that turn a puzzle into another.

import { finished, send } from "./engine.js";
import { BOARD, checked, freshSeed, split } from "./options.js";
import { known, puzzleIn, recordOf } from "./puzzle.js";
import { ask, question } from "./question.js";

/** @import { Fields } from "./options.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import * as T from "./types.js" */

/**
 * @param {string} operation
 * @param {Fields} about
 * @param {Fields} fields
 * @returns {Puzzle}
 */
function changed(operation, about, fields) {
  return ask(operation, about, fields, ({ puzzle: line, record }) => {
    if (!line) return undefined;
    return known(line, () => {
      if (record) return record;
      // The rules are plain, but a line does not tell the order of the symbols.
      const { format, version, board, values, symbols, marks_are_givens } = recordOf(about);
      if (marks_are_givens) return recordOf({ puzzle: line });
      return { format, version, board, values, symbols, givens: line };
    });
  });
}

/**
 * The puzzle without the givens that it does not need.
 *
 * @param {T.PuzzleLike} puzzle
 * @param {T.Question & {symmetry?: string, seed?: T.Whole}} [options]
 */
export function minimize(puzzle, options) {
  return changed("minimize", ...question(puzzle, options, "symmetry seed"));
}

/**
 * A random equivalent puzzle, or the one that a `transform` such as `"rotate90"` gives.
 *
 * @param {T.PuzzleLike} puzzle
 * @param {T.Question & {seed?: T.Whole, transform?: string}} [options]
 */
export function shuffle(puzzle, options) {
  const [about, fields] = question(puzzle, options, "seed transform");
  return changed(
    "shuffle",
    about,
    "transform" in fields ? fields : { seed: freshSeed(), ...fields },
  );
}

/**
 * The form that all equivalent puzzles under the same rules share.
 *
 * @param {T.PuzzleLike} puzzle
 * @param {T.Question} [options]
 */
export function canon(puzzle, options) {
  return changed("canon", ...question(puzzle, options));
}

/**
 * The `transform` that turns `puzzle` into `other`, or `null` if there is none.
 *
 * @param {T.PuzzleLike} puzzle
 * @param {T.PuzzleLike} other
 * @param {T.Question} [options]
 * @returns {string | null}
 */
export function equivalent(puzzle, other, options) {
  const [board, fields] = split(checked(options, `timeout ${BOARD}`), BOARD);
  const both = {
    puzzle: puzzleIn("puzzle", puzzle, board),
    other: puzzleIn("other", other, board),
  };
  return finished(send("equivalent", { ...both, ...fields })).transformation;
}
