import { byId } from "../lib/dom.js";
import { clock } from "../lib/words.js";

/** The time spent on a game. It is read off a clock, since browsers delay ticks. */
export class Timer {
  #banked = 0;
  /** @type {number | undefined} */
  #since;
  #face;

  /** @param {string} id */
  constructor(id) {
    this.#face = byId(id);
    setInterval(() => this.#show(), 250);
  }

  get seconds() {
    return (
      this.#banked + (this.#since === undefined ? 0 : (performance.now() - this.#since) / 1000)
    );
  }

  set seconds(seconds) {
    this.#banked = seconds;
    this.#since &&= performance.now();
    this.#show();
  }

  get isRunning() {
    return this.#since !== undefined;
  }

  set isRunning(isRunning) {
    this.#banked = this.seconds;
    this.#since = isRunning ? performance.now() : undefined;
  }

  #show() {
    const time = clock(this.seconds);
    if (this.#face.textContent !== time) this.#face.textContent = time;
  }
}
