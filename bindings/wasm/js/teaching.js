// Hints, explanations and ratings.

import { send } from "./engine.js";
import { invalid } from "./errors.js";
import { ask, question } from "./question.js";

/** @import { Fields } from "./options.js" */
/** @import * as T from "./types.js" */

const LESSON = "progress technique no_uniqueness";
const QUICK_SCALES = ["se", "pearl", "diamond", "level", "stars"];
const SCALES = [...QUICK_SCALES, "inkala", "eppstein"];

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
 * One figure of the rating, at far less cost, or `null` if the rating passes `max`.
 *
 * @template {T.Scale} Chosen
 * @overload
 * @param {T.PuzzleLike} puzzle
 * @param {T.RateOptions & {scale: Chosen}} options
 * @returns {T.Rating[Chosen] | null}
 */
/**
 * How hard a puzzle with one solution is.
 *
 * @overload
 * @param {T.PuzzleLike} puzzle
 * @param {T.RateOptions} [options]
 * @returns {T.Rating}
 */
/**
 * @param {T.PuzzleLike} puzzle
 * @param {T.RateOptions} [options]
 */
export function rate(puzzle, options) {
  const names = "scale max invariant eppstein_uniqueness";
  const [about, { scale, ...fields }] = question(puzzle, options, names);
  if (scale === undefined) return ask("rate", about, fields);
  if (!SCALES.includes(scale)) throw invalid("scale", `the choices are ${SCALES.join(", ")}`);
  const reply = ask("rate", about, { ...fields, se_only: QUICK_SCALES.includes(scale) });
  return reply.exact ? reply[scale] : null;
}
