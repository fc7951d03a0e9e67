// Typed calls, which turn a refusal into an error that is fit to show.

/** @import { Outcome, Puzzle, Replies, Scene } from "./replies.js" */
/** @import { FileReply } from "../transport.js" */
import { call } from "../transport.js";
import { sentence } from "./words.js";

const RETRIES_WHEN_BUSY = 4;

/** @type {Record<string, string>} */
const VERDICTS = {
  none: "This puzzle has no solution.",
  multiple: "This puzzle has more than one solution.",
  timeout: "The time ran out.",
  stuck: "No known technique leads any further.",
  busy: "Kagiru is busy with other work. Try again in a moment.",
};

/**
 * Why a reply is not the one that was hoped for.
 * @param {Outcome} reply
 */
export function why({ status, error, reason, text, causes }) {
  if (["none", "multiple", "busy"].includes(status)) return VERDICTS[status];
  return sentence(error ?? reason ?? text ?? causes?.join("; ") ?? VERDICTS[status] ?? status);
}

/**
 * @param {string} operation
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
async function answer(operation, request, signal) {
  for (let retries = 0; ; retries++) {
    const reply = /** @type {Outcome} */ (await call(operation, request, { signal }));
    signal?.throwIfAborted();
    if (!["invalid", "failed", "busy"].includes(reply.status)) return reply;
    if (reply.status !== "busy" || retries === RETRIES_WHEN_BUSY) throw new Error(why(reply));
    await new Promise((resume) => setTimeout(resume, 200 << retries));
  }
}

/**
 * @template {keyof Replies} Operation
 * @param {Operation} operation
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
export async function ask(operation, request, signal) {
  return /** @type {Outcome & Replies[Operation]} */ (await answer(operation, request, signal));
}

/**
 * @param {"render" | "book"} operation
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function askForFile(operation, request, signal) {
  const reply = /** @type {Outcome | FileReply} */ (await answer(operation, request, signal));
  if ("file" in reply) return reply;
  throw new Error(why(reply));
}

/**
 * @param {Puzzle} puzzle
 * @param {object} look Further fields of `render`.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Scene>}
 */
export async function askForScene(puzzle, look, signal) {
  const reply = await ask("render", { puzzle, to: "scene", coordinates: true, ...look }, signal);
  if (reply.scene) return reply.scene;
  throw new Error(why(reply));
}
