// Hints, explanations and ratings.

import { send } from "./engine.js";
import { ask, question } from "./question.js";

/** @import { Fields } from "./engine.js" */
/** @import * as T from "./types.js" */

const LESSON = "progress technique no_uniqueness";

/** @param {Fields} reply */
function worded(reply) {
  const lines = reply.steps.map((/** @type {T.Step} */ step) => step.text);
  return { ...reply, text: reply.text ?? (lines.join("\n") || reply.status) };
}

/**
 * The next step, from the givens or from a player's `progress`.
 *
 * @param {T.PuzzleLike} puzzle
 * @param {T.HintOptions} [options]
 * @returns {T.Hint}
 */
export function hint(puzzle, options) {
  return ask("hint", ...question(puzzle, options, `${LESSON} strength all to_placement`), worded);
}

/**
 * Every step to the solution.
 *
 * @param {T.PuzzleLike} puzzle
 * @param {T.ExplainOptions} [options]
 * @returns {T.Explanation}
 */
export function explain(puzzle, options) {
  return ask("explain", ...question(puzzle, options, `${LESSON} method essential choose`), worded);
}

/**
 * All that `hint` and `explain` know.
 *
 * @returns {T.Technique[]}
 */
export function techniques() {
  return send("techniques", {}).techniques;
}

/**
 * How hard a puzzle with one solution is.
 *
 * @param {T.PuzzleLike} puzzle
 * @param {T.RateOptions} [options]
 * @returns {T.Rating}
 */
export function rate(puzzle, options) {
  return ask("rate", ...question(puzzle, options, "max invariant se_only eppstein_uniqueness"));
}
