// `generate`, which makes a run in as many requests as it takes.

import { send } from "./engine.js";
import { OUT_OF_TIME, Stuck, Timeout } from "./errors.js";
import { CLASSIC_ORDER, GEOMETRY, checked, freshSeed } from "./options.js";
import { known, withGivens } from "./puzzle.js";

/** @import { Fields } from "./options.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import * as T from "./types.js" */

export const RUN = "n seed distinct shard timeout";

/** The JSON interface puts no more in one reply. */
const CELLS_A_REPLY = 1_000_000;
const LARGEST_BOARD = 64 * 64;

/**
 * @template Result
 * @param {Fields} fields Checked options.
 * @param {(made: Fields[]) => Result} result What to return, or to put in an error.
 */
export function produce({ n = 1, seed = freshSeed(), timeout, ...order }, result) {
  // The first request refuses a shard that is not K/N.
  const parts = Number(/\/(\d+)$/.exec(order.shard ?? "")?.[1] ?? 1);
  const end = performance.now() / 1000 + timeout;
  /** @type {Fields[]} */
  const made = [];
  let skip = 0;
  do {
    // A line has a character or more for each cell. Repeats are seen only within one request.
    const fitting = Math.floor(CELLS_A_REPLY / (made[0]?.puzzle.length ?? LARGEST_BOARD));
    const size = order.distinct ? n : Math.min(n - skip, fitting * parts);
    const left = timeout && Math.max(end - performance.now() / 1000, 1e-6);
    const reply = send("generate", { ...order, seed, skip, n: size, unrated: true, timeout: left });
    for (const item of reply.puzzles) made.push(item);
    if (reply.status !== "generated") {
      const message = `${reply.reason ?? OUT_OF_TIME}; ${made.length} puzzles were made`;
      throw new (reply.status === "timeout" ? Timeout : Stuck)(message, result(made));
    }
    skip += size;
  } while (skip < n);
  return result(made);
}

/**
 * `n` puzzles with one solution each: the same as the command's, for the same seed and order.
 * With no order, they are minimal.
 *
 * @param {T.Run & T.Order} [options]
 * @returns {Puzzle[]}
 */
export function generate(options) {
  const fields = checked(options, `${RUN} ${CLASSIC_ORDER} ${GEOMETRY} word`);
  // A solution shows all the symbols, which a puzzle's line need not.
  const puzzleOf = (/** @type {Fields} */ { puzzle, solution, record }) =>
    record
      ? known(puzzle, () => record)
      : withGivens({ puzzle: solution, from: "line", symbols: fields.symbols }, puzzle);
  return produce(fields, (made) => made.map(puzzleOf));
}
