import { placeOf } from "../lib/puzzle.js";

/** The selected cells, in the order in which they were picked, and the one that has the focus. */
export class Selection {
  cursor = "";
  /** Whether a tap adds to the selection, as a click with Ctrl does. */
  isSticky = false;
  /** @type {Set<string>} */
  #chosen = new Set();
  /** @type {string[]} */
  #board = [];
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get cells() {
    return [...this.#chosen];
  }

  /** @param {string[]} names All the cells, in row order. */
  setBoard(names) {
    this.#board = names;
    if (!names.includes(this.cursor)) this.cursor = names[0];
    this.replace(this.cells.filter((name) => names.includes(name)));
  }

  /** @param {string[]} names */
  replace(names) {
    this.#chosen = new Set(names);
    this.cursor = names.at(-1) ?? this.cursor;
    this.#changed();
  }

  all() {
    this.#chosen = new Set(this.#board);
    this.#changed();
  }

  /** @param {string} name */
  only(name) {
    this.replace([name]);
  }

  /** @param {string} name */
  add(name) {
    this.#chosen.add(name);
    this.cursor = name;
    this.#changed();
  }

  /** @param {string} name */
  remove(name) {
    this.replace(this.cells.filter((other) => other !== name));
  }

  /**
   * Moves the cursor one cell, over any gap in the board and round its edge.
   * @param {number} down
   * @param {number} right
   * @param {boolean} keepsOthers
   */
  move(down, right, keepsOthers) {
    const axis = down ? "column" : "row";
    const line = this.#board.filter(
      (name) => placeOf(name)?.[axis] === placeOf(this.cursor)?.[axis],
    );
    const step = this.#chosen.size ? down + right : 0;
    const next = line.at((line.indexOf(this.cursor) + step) % line.length);
    if (next && keepsOthers) this.add(next);
    else if (next) this.only(next);
  }
}
