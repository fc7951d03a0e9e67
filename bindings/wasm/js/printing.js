// Pictures and books.

import { split_orders } from "../wasm/full.js";
import { finished, send } from "./engine.js";
import { InvalidInput, invalid, wrongType } from "./errors.js";
import { SUBJECTS, checked, mapping, split, text } from "./options.js";
import { puzzleIn } from "./puzzle.js";
import { ask, question } from "./question.js";

/** @import { Fields } from "./options.js" */
/** @import * as T from "./types.js" */

const PICTURE =
  `to ${SUBJECTS} step method essential choose technique no_uniqueness yaw pitch seed point ` +
  "nodes candidates coordinates monochrome large_print no_heading caption width paper";
/** @type {Fields} */
const RENAMED_SUBJECTS = {
  nudge: { subject: "hint", strength: 1 },
  explain: { subject: "explanation" },
};
const FRONT = "title subtitle author imprint introduction";
const LAYOUT = "paper margin gutter per_page solutions_per_page large_print colour no_levels";

/**
 * A picture as SVG.
 *
 * @overload
 * @param {T.PuzzleLike} puzzle
 * @param {T.Picture & {to?: "svg", explain?: false}} [options]
 * @returns {string}
 */
/**
 * A picture as the bytes of a PNG or a PDF.
 *
 * @overload
 * @param {T.PuzzleLike} puzzle
 * @param {T.Picture & ({to: "png" | "pdf"} | {explain: true})} options
 * @returns {Uint8Array<ArrayBuffer>}
 */
/**
 * @param {T.PuzzleLike} puzzle
 * @param {T.Picture & {to?: string}} [options]
 * @returns {string | Uint8Array<ArrayBuffer>}
 */
export function render(puzzle, options) {
  const [about, all] = question(puzzle, options, PICTURE);
  const [raised, { to = all.explain ? "pdf" : "svg", no_heading, ...fields }] = split(
    all,
    SUBJECTS,
  );
  const [shown, second] = [...Object.keys(raised), ...("step" in fields ? ["step"] : [])];
  if (second) throw invalid(shown, `it cannot go with ${second}`);
  const subject = RENAMED_SUBJECTS[shown] ?? { subject: shown };
  if (!["svg", "png", "pdf"].includes(to)) throw invalid("to", "the formats are svg, png and pdf");
  const { file, reason } = ask("render", about, {
    ...fields,
    ...subject,
    to,
    heading: !no_heading,
  });
  if (!file && reason.startsWith("there is no step")) throw invalid("step", reason);
  if (!file) throw invalid("puzzle", `there is nothing to draw: ${reason}`);
  return to === "svg" ? new TextDecoder().decode(file) : file;
}

/**
 * A PDF of some `puzzles`, of an `order` such as `"50 easy, 20 hard"`, or of both.
 *
 * @param {T.BookOptions} options
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function book(options) {
  const names = `puzzles order by_level manifest seed timeout ${FRONT} ${LAYOUT}`;
  const { manifest, seed, timeout, ...parts } = checked(options, names);
  if (manifest !== undefined && Object.keys(parts).length > 0) {
    throw invalid("manifest", "it describes the whole book, so put the other options in it");
  }
  if (manifest !== undefined) {
    const described = (typeof manifest === "string" ? text : mapping)("manifest", manifest);
    return print({ manifest: described, seed, timeout });
  }
  try {
    return print({ manifest: manifestOf(parts), seed, timeout });
  } catch (error) {
    if (!(error instanceof InvalidInput) || error.argument !== "manifest") throw error;
    // The caller gave none.
    throw new InvalidInput(error.message.replace(/^manifest: /, ""));
  }
}

/** @param {Fields} request */
function print(request) {
  const { file, causes } = finished(send("book", request));
  if (causes) throw new InvalidInput(causes.join("\n"));
  return file;
}

/** @param {Fields} parts */
function manifestOf({ puzzles, order, by_level, ...design }) {
  const sections = [];
  if (puzzles !== undefined) {
    if (!Array.isArray(puzzles)) throw wrongType("puzzles", "an array of puzzles", puzzles);
    const listed = Array.from(puzzles, (each, at) => puzzleIn(`puzzles[${at}]`, each));
    const records = listed.map((each) => JSON.stringify(each));
    if (records.length > 0) sections.push({ puzzles: records, by_level });
  }
  if (order !== undefined) sections.push(...split_orders(order).map((one) => ({ order: one })));
  if (sections.length === 0) throw invalid("puzzles", "give some, or an order or a manifest");
  const [{ no_levels, ...layout }, front] = split(design, LAYOUT);
  return { ...front, layout: { ...layout, levels: no_levels && false }, sections };
}
