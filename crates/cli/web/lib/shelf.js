// Saves in the browser's storage. Each has a key of its own, so one that this release cannot read
// is never written over or cleared away.

import { ask } from "./api.js";
import { notify } from "./notice.js";

const VERSION = 1;
const MOST_KEPT = 30;

/**
 * @template Save
 * @typedef {{id: string, saved: number, save: Save}} Shelved
 */

export const freshId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @template {{puzzle: object}} Save */
export class Shelf {
  #prefix;
  #isValid;
  #hasWarned = false;

  /**
   * @param {string} name
   * @param {(value: any) => value is Save} isValid
   */
  constructor(name, isValid) {
    this.#prefix = `kagiru.${name}.`;
    this.#isValid = isValid;
  }

  /** The readable saves, the latest first. */
  list() {
    return this.#ids()
      .flatMap((id) => this.#read(id) ?? [])
      .sort((a, b) => b.saved - a.saved);
  }

  countUnreadable() {
    return this.#ids().filter((id) => !this.#read(id)).length;
  }

  /** The save that this tab had before a reload, or else the latest. */
  current() {
    const [all, id] = [this.list(), recall(this.#prefix)];
    return all.find((each) => each.id === id) ?? all.at(0);
  }

  /**
   * @param {string} id
   * @param {Save} save
   */
  put(id, save) {
    const key = this.#prefix + id;
    try {
      const isNew = localStorage.getItem(key) === null;
      if (!isNew && !this.#read(id)) throw new Error("another release has taken the save over");
      if (isNew) this.#makeRoom();
      localStorage.setItem(key, JSON.stringify({ version: VERSION, saved: Date.now(), ...save }));
      remember(this.#prefix, id);
    } catch {
      if (!this.#hasWarned) notify("The browser cannot save your work, so a reload will lose it.");
      this.#hasWarned = true;
    }
  }

  /** @param {(changed: Shelved<Save>) => void} adopt Is told what another tab saves. */
  watch(adopt) {
    addEventListener("storage", ({ key }) => {
      const changed = key?.startsWith(this.#prefix) && this.#read(key.slice(this.#prefix.length));
      if (changed) adopt(changed);
    });
  }

  /** Drops the oldest saves, but only once the engine has shown that it can read them. */
  async #makeRoom() {
    for (const { id, save } of this.list().slice(MOST_KEPT - 1)) {
      const drop = () => localStorage.removeItem(this.#prefix + id);
      await ask("describe", { puzzle: save.puzzle }).then(drop, () => {});
    }
  }

  #ids() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return keys.map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }

  /**
   * @param {string} id
   * @returns {Shelved<Save> | undefined}
   */
  #read(id) {
    try {
      const { version, saved, ...save } = JSON.parse(localStorage.getItem(this.#prefix + id) ?? "");
      const isReadable = version === VERSION && Number.isFinite(saved) && this.#isValid(save);
      return isReadable ? { id, saved, save } : undefined;
    } catch {
      return undefined;
    }
  }
}

/**
 * Keeps a small choice, if the browser lets us.
 * @param {string} key
 * @param {string} value
 * @param {"sessionStorage" | "localStorage"} [place]
 */
export function remember(key, value, place = "sessionStorage") {
  try {
    window[place].setItem(key, value);
  } catch {
    // The page works without it.
  }
}

/**
 * @param {string} key
 * @param {"sessionStorage" | "localStorage"} [place]
 */
export function recall(key, place = "sessionStorage") {
  try {
    return window[place].getItem(key);
  } catch {
    return null;
  }
}
