// Hints, explanations and ratings.

import { send } from "./engine.js";
import { invalid } from "./errors.js";
import { ask, question } from "./question.js";

/** @import { Fields } from "./options.js" */
/** @import * as T from "./types.js" */

/** @type {string[] | undefined} */
let scales;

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
  return ask("hint", ...question("hint", puzzle, options), worded);
}

/**
 * Every step to the solution.
 *
 * @param {T.PuzzleLike} puzzle
 * @param {T.ExplainOptions} [options]
 * @returns {T.Explanation}
 */
export function explain(puzzle, options) {
  return ask("explain", ...question("explain", puzzle, options), worded);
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
 * @returns {T.Figure<Chosen> | null}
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
 * @param {T.RateOptions & {scale?: T.Scale}} [options]
 */
export function rate(puzzle, options) {
  const [about, { scale, ...fields }] = question("rate", puzzle, options);
  if (scale === undefined) return ask("rate", about, fields);
  scales ??= /** @type {string[]} */ (send("about", {}).scales);
  if (!scales.includes(scale)) throw invalid("scale", `the choices are ${scales.join(", ")}`);
  // A timeline brings the minutes without the papers' scores.
  const needed = { se_only: !/^(inkala|eppstein)/.test(scale), timeline: scale === "minutes" };
  const reply = ask("rate", about, { ...fields, ...needed });
  return reply.exact ? reply[scale.replace("-", "_")] : null;
}
