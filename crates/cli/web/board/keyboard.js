// The keys that work on any board.

/** @import { Selection } from "./selection.js" */

/**
 * @typedef {object} Editor
 * @property {Selection} selection
 * @property {() => string[]} symbols
 * @property {(symbol: string, event: KeyboardEvent) => void} write
 * @property {() => void} erase
 * @property {(way: number) => void} travel Undoes with -1, and redoes with 1.
 */

/** How long `1` waits to become `12`. */
const NEXT_KEY_MS = 700;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The character of a key. Digits go by their place, since Shift changes what they type.
 * @param {KeyboardEvent} event
 */
function characterOf({ code, key, ctrlKey, metaKey }) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  return digit ?? (key.length === 1 && !ctrlKey && !metaKey ? key.toLowerCase() : "");
}

export class Keyboard {
  #editor;
  /** @type {{typed: string, event: KeyboardEvent, timer: number} | undefined} */
  #pending;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    addEventListener("pointerdown", () => this.#finishSymbol(), { capture: true });
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key meant something.
   */
  press(event) {
    if (!(event.key in ARROWS) && this.#type(event)) return true;
    this.#finishSymbol();
    const { selection, erase, travel } = this.#editor;
    const [arrow, isCommand] = [ARROWS[event.key], event.ctrlKey || event.metaKey];
    const command = isCommand ? event.key.toLowerCase() : "";
    if (arrow && !event.altKey) selection.move(...arrow, event.shiftKey || isCommand);
    else if (event.key === "Backspace" || event.key === "Delete") erase();
    else if (event.key === "Escape") selection.replace([]);
    else if (command === "a") selection.all();
    else if (command === "z") travel(event.shiftKey ? 1 : -1);
    else if (command === "y") travel(1);
    else return false;
    return true;
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const character = characterOf(event);
    if (!character || !this.#editor.selection.cells.length) return false;
    if (!this.#startingWith((this.#pending?.typed ?? "") + character).length) this.#finishSymbol();
    const typed = (this.#pending?.typed ?? "") + character;
    const matches = this.#startingWith(typed);
    if (!matches.length) return false;
    clearTimeout(this.#pending?.timer);
    this.#pending = { typed, event, timer: setTimeout(() => this.#finishSymbol(), NEXT_KEY_MS) };
    if (matches.length === 1) this.#finishSymbol();
    return true;
  }

  /** @param {string} typed */
  #startingWith(typed) {
    return this.#editor.symbols().filter((symbol) => symbol.toLowerCase().startsWith(typed));
  }

  #finishSymbol() {
    if (!this.#pending) return;
    const { typed, event, timer } = this.#pending;
    clearTimeout(timer);
    this.#pending = undefined;
    const matches = this.#startingWith(typed);
    const symbol =
      matches.length === 1
        ? matches[0]
        : (matches.find((each) => each === event.key) ??
          matches.find((each) => each.length === typed.length));
    if (symbol) this.#editor.write(symbol, event);
  }
}
