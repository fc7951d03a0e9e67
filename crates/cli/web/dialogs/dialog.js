import { byId } from "../lib/dom.js";
import { Job } from "../lib/job.js";

/** A dialog that buttons with `data-opens` open. Closing it ends its work. */
export class Dialog {
  #element;

  /**
   * @param {string} name
   * @param {() => void} [prepare] Is called whenever it opens.
   */
  constructor(name, prepare = () => {}) {
    this.#element = byId(name, HTMLDialogElement);
    this.job = new Job(`${name}-job`);
    for (const opener of document.querySelectorAll(`[data-opens=${name}]`)) {
      opener.addEventListener("click", () => {
        this.open();
        prepare();
      });
    }
    this.#element.querySelector("header button")?.addEventListener("click", () => this.close());
    this.#element.addEventListener("close", () => this.#element.open || this.job.stop());
    // Its contents fill it, so only a press on the backdrop has the dialog itself as its target.
    this.#element.addEventListener(
      "mousedown",
      ({ target }) => target === this.#element && this.close(),
    );
  }

  open() {
    if (!this.#element.open) this.#element.showModal();
  }

  close() {
    this.job.stop();
    this.#element.close();
  }
}
