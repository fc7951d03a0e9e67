/**
 * The states that undo and redo move between. A state is never changed in place.
 * @template State
 */
export class History {
  #states;
  #index = 0;

  /** @param {State} first */
  constructor(first) {
    this.#states = [first];
  }

  get now() {
    return this.#states[this.#index];
  }

  /** @param {State} state */
  push(state) {
    if (JSON.stringify(state) === JSON.stringify(this.now)) return;
    this.#states.splice(++this.#index, Infinity, state);
  }

  /** @param {number} way -1 to undo, and 1 to redo. */
  canMove(way) {
    return this.#index + way in this.#states;
  }

  /** @param {number} way */
  move(way) {
    if (this.canMove(way)) this.#index += way;
  }
}
