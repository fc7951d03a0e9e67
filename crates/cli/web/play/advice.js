// Hints, and the search for mistakes.

/** @import { Scene } from "../lib/replies.js" */
/** @import { Work } from "./game.js" */
/** @import { Session } from "./session.js" */
import { ask, why } from "../lib/api.js";
import { sentence } from "../lib/words.js";
import { apply, lookOf } from "./game.js";

/**
 * @typedef {object} Advice
 * @property {string} text
 * @property {number} [strength] Of the hint that was asked for.
 * @property {Scene} [scene] Is drawn in place of the position.
 * @property {Work} [applied] The work once the step is made.
 * @property {string[]} [mistakes]
 */

export const FULL_STRENGTH = 3;

/**
 * @param {Session} session
 * @param {Awaited<ReturnType<typeof ask<"hint">>>} reply
 * @returns {Advice}
 */
function obstacle({ puzzle }, reply) {
  const mistakes = reply.wrong_cells;
  if (reply.status === "solved") return { text: "The puzzle is solved." };
  // Where marks are clues, the player's are sent among them.
  if (reply.status === "none" && puzzle.marks_are_givens) {
    return { text: "No solution fits these marks." };
  }
  return { text: why(reply), mistakes };
}

/**
 * @param {Session} session
 * @param {number} strength
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>}
 */
export async function hint(session, strength, signal) {
  const look = { scenes: true, coordinates: true, ...lookOf(session.work) };
  const reply = await ask("hint", { puzzle: session.position, strength, ...look }, signal);
  const [step] = reply.steps ?? [];
  if (!step) return { ...obstacle(session, reply), strength };
  const [text, scene] = [step.text, reply.scenes?.[0]];
  if (strength < FULL_STRENGTH) return { text, strength, scene };
  const { cells } = await ask("describe", { puzzle: session.position }, signal);
  return { text, strength, scene, applied: apply(session.work, step, cells, session.peersOf) };
}

/**
 * What a player should know before starting on a puzzle from elsewhere, if anything.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function caution({ puzzle }, signal) {
  const reply = await ask("solve", { puzzle }, signal);
  if (reply.warning) return sentence(reply.warning);
  return ["none", "multiple"].includes(reply.status) ? why(reply) : "";
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>}
 */
export async function check(session, signal) {
  // A hint looks for mistakes first, and `check` would go on to test every clue.
  const reply = await ask("hint", { puzzle: session.position, technique: "singles" }, signal);
  if (["found", "stuck"].includes(reply.status)) return { text: "No mistakes so far." };
  if (reply.status !== "mistake") return obstacle(session, reply);
  const mistakes = reply.wrong_cells ?? [];
  const places = mistakes.length > 8 ? `${mistakes.length} cells` : mistakes.join(", ");
  return { text: `Something is wrong in ${places}.`, mistakes };
}
