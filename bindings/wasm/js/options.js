// Checks options by their names, and spells them as the command line does.

import { invalid, wrongType } from "./errors.js";

/** @typedef {Record<string, any>} Fields Those of a request or a reply. */
/** @typedef {(name: string, value: any) => unknown} Check */

export const GEOMETRY = "shape rules symbols regions";
export const BOARD = `${GEOMETRY} from`;
export const SUBJECTS = "solution hint nudge explain path graph lattice fractions tree";
export const CLASSIC_ORDER = "level se needs clues blanks pattern symmetry method grids";

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<any> & Iterable<any>}
 */
export function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/**
 * @param {unknown} value
 * @returns {value is Fields}
 */
export function isMapping(value) {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** @param {unknown} value */
export function isAbsent(value) {
  return value === undefined || value === null;
}

/** @type {(name: string, value: unknown) => string} */
export function text(name, value) {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  if (!value.isWellFormed()) throw invalid(name, "it is not valid Unicode");
  return value;
}

/**
 * `false` is the same as leaving it out, and so goes with any other option.
 *
 * @type {Check}
 */
function flag(name, value) {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value || undefined;
}

/** @type {(name: string, value: unknown) => number} */
function real(name, value) {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  if (!Number.isFinite(value)) throw invalid(name, "it must be finite");
  return value;
}

/** @type {Check} */
function seconds(name, value) {
  if (real(name, value) <= 0) throw invalid(name, "it must be a number of seconds above 0");
  return value;
}

/**
 * Those that a number cannot hold become text.
 *
 * @param {bigint} least
 * @param {bigint} most
 * @returns {Check}
 */
function whole(least, most = 2n ** 64n - 1n) {
  return (name, value) => {
    if (typeof value !== "bigint" && !Number.isSafeInteger(real(name, value))) {
      throw invalid(name, "it must be a whole number, and a BigInt from 2 ** 53 on");
    }
    if (value < least || value > most) throw invalid(name, `it must be from ${least} to ${most}`);
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  };
}

/**
 * Six digits drop the noise of binary fractions, as in 0.1 * 72.
 *
 * @type {Check}
 */
function figure(name, value) {
  return String(Number(real(name, value).toPrecision(6)));
}

/** @type {Check} */
function span(name, value) {
  if (typeof value === "string") return text(name, value);
  if (!Array.isArray(value)) return figure(name, value);
  if (value.length !== 2) throw invalid(name, "it must be a pair of the least and the most");
  return Array.from(value, (end) => (isAbsent(end) ? "" : figure(name, end))).join("..");
}

/** @type {(between: string) => Check} */
function pair(between) {
  return (name, value) => {
    if (typeof value === "string") return text(name, value);
    if (!Array.isArray(value) || value.length !== 2) {
      throw wrongType(name, `a string such as "2${between}3" or a pair of integers`, value);
    }
    return Array.from(value, (number) => whole(1n)(name, number)).join(between);
  };
}

/**
 * The items of a list, or the cells of its rows.
 *
 * @type {(name: string, value: unknown) => unknown[]}
 */
function items(name, value) {
  if (typeof value === "string") return [value];
  if (!isList(value)) throw wrongType(name, "a string or an array", value);
  return Array.from(value).flatMap((row) => (isList(row) ? Array.from(row) : [row]));
}

/** @type {Check} */
function names(name, value) {
  const spell = (/** @type {unknown} */ item) =>
    (typeof item === "number" ? figure : text)(name, item);
  return items(name, value).map(spell).join(",");
}

/** @type {Check} */
function pattern(name, value) {
  const cells = items(name, value);
  if (cells.every((cell) => typeof cell === "string")) return text(name, cells.join(""));
  return cells.map((cell) => (cell === true || (cell && real(name, cell)) ? "x" : ".")).join("");
}

/** @type {Check} */
function regions(name, value) {
  const areRows = Array.isArray(value) && value.every((row) => typeof row === "string");
  return areRows ? text(name, value.join("\n")) : names(name, value);
}

/**
 * A copy that holds only what JSON can. `JSON.stringify` alone would drop the rest in silence.
 *
 * @type {(name: string, value: unknown) => Fields}
 */
export function mapping(name, value) {
  if (!isMapping(value)) throw wrongType(name, "an object", value);
  const inspect = (/** @type {string} */ key, /** @type {unknown} */ item) => {
    if (typeof item === "bigint") return String(item);
    if (isList(item) && !Array.isArray(item)) return Array.from(item);
    if (isAbsent(item) || typeof item === "boolean" || Array.isArray(item) || isMapping(item)) {
      return item;
    }
    if (typeof item === "string" ? item.isWellFormed() : Number.isFinite(item)) return item;
    throw new TypeError(`JSON cannot hold the value of \`${key}\``);
  };
  try {
    return JSON.parse(JSON.stringify(value, inspect));
  } catch (cause) {
    throw invalid(name, /** @type {Error} */ (cause).message);
  }
}

/** @type {[Check, string][]} */
const KINDS = [
  [flag, "all by_level candidates colour coordinates distinct eppstein_uniqueness essential"],
  [flag, "estimate first grids invariant large_print monochrome no_heading no_levels"],
  [flag, "bands bounds classes no_uniqueness rank skip_invalid to_placement"],
  [flag, SUBJECTS],
  [text, "author caption dimacs from gutter imprint introduction level map margin method needs"],
  [text, "order paper point scale subtitle symmetry title to transform word"],
  [whole(0n), "at seed"],
  [whole(0n, 2n ** 32n - 1n), "n"],
  [whole(1n), "latin limit nodes per_page probes solutions_per_page step strength width"],
  [real, "pitch yaw"],
  [seconds, "timeout"],
  [figure, "max"],
  [span, "blanks clues se"],
  [names, "choose rules symbols technique"],
  [pair("x"), "shape"],
  [pair("/"), "shard"],
  [pattern, "pattern"],
  [regions, "regions"],
  // Their calls look at these.
  [(_, value) => value, "manifest progress puzzles"],
];
const CHECKS = new Map(KINDS.flatMap(([check, all]) => all.split(" ").map((one) => [one, check])));

/**
 * The options that are set, as fields of a request.
 *
 * @param {unknown} options
 * @param {string} allowed Their names, with spaces between.
 * @returns {Fields}
 */
export function checked(options, allowed) {
  if (options === undefined) return {};
  if (!isMapping(options)) throw wrongType("options", "an object", options);
  const [known, fields] = [allowed.split(" "), /** @type {Fields} */ ({})];
  for (const [name, value] of Object.entries(options)) {
    const check = known.includes(name) && CHECKS.get(name);
    if (!check) {
      throw new TypeError(`${name} is not an option here; they are ${known.sort().join(", ")}`);
    }
    const field = isAbsent(value) ? undefined : check(name, value);
    if (field !== undefined) fields[name] = field;
  }
  return fields;
}

/**
 * Splits fields into those with some names, and the others.
 *
 * @param {Fields} fields
 * @param {string} wanted
 */
export function split(fields, wanted) {
  const [known, parts] = [wanted.split(" "), /** @type {[Fields, Fields]} */ ([{}, {}])];
  for (const name in fields) parts[known.includes(name) ? 0 : 1][name] = fields[name];
  return parts;
}

/** The module has only a clock to draw from, on which two workers can agree. */
export function freshSeed() {
  return String(crypto.getRandomValues(new BigUint64Array(1))[0]);
}
