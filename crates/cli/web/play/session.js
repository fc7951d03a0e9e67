// The game in hand: its puzzle, moves and time, kept in step with its save.

/** @import { Description, Puzzle } from "../lib/replies.js" */
/** @import { Game, Work } from "./game.js" */
import { ask } from "../lib/api.js";
import { History } from "../lib/history.js";
import { unplayed } from "../lib/puzzle.js";
import { Shelf, freshId } from "../lib/shelf.js";
import { isGame, lookOf, positionOf, workIn } from "./game.js";

export const games = new Shelf("game", isGame);

export class Session {
  #cells;

  /**
   * @param {string} id
   * @param {Game} game
   * @param {Description} description Of its puzzle, with peers.
   */
  constructor(id, { cells, automatic, level, seconds, solved }, description) {
    this.id = id;
    this.description = description;
    /** @type {History<Work>} */
    this.history = new History({ cells, automatic });
    this.level = level;
    this.seconds = seconds;
    this.solved = solved;
    this.#cells = new Map(description.cells.map((cell) => [cell.cell, cell]));
  }

  /**
   * Goes on with a saved game.
   * @param {{id: string, save: Game}} shelved
   * @param {AbortSignal} signal
   */
  static async resume({ id, save }, signal) {
    const description = await ask("describe", { puzzle: save.puzzle, peers: true }, signal);
    const session = new Session(id, save, description);
    // This refuses a save whose cells or symbols are not its puzzle's.
    await ask("render", { puzzle: session.position, to: "scene", ...lookOf(save) }, signal);
    return session;
  }

  /**
   * Starts on a puzzle. If it brings no work of its own, an unfinished game of it goes on.
   * @param {Puzzle | string} source
   * @param {string | null} level
   * @param {AbortSignal} signal
   */
  static async begin(source, level, signal) {
    const description = await ask("describe", { puzzle: source }, signal);
    const [puzzle, work] = [unplayed(description.record), workIn(description)];
    const isSame = (/** @type {{save: Game}} */ { save }) =>
      !save.solved && JSON.stringify(save.puzzle) === JSON.stringify(puzzle);
    const earlier = Object.keys(work.cells).length ? undefined : games.list().find(isSame);
    const save = { puzzle, ...work, level, seconds: 0, solved: false };
    const fresh = () => Session.resume({ id: freshId(), save }, signal);
    return earlier ? Session.resume(earlier, signal).catch(fresh) : fresh();
  }

  get puzzle() {
    return this.description.record;
  }

  get work() {
    return this.history.now;
  }

  get position() {
    return positionOf(this.description, this.work);
  }

  /** @param {string} name */
  isGiven = (name) => Boolean(this.#cells.get(name)?.given);

  /** @param {string} name */
  valueAt = (name) => this.#cells.get(name)?.given ?? this.work.cells[name]?.entry;

  /** @param {string} name */
  peersOf = (name) =>
    (this.#cells.get(name)?.peers ?? []).map((at) => this.description.cells[at].cell);

  /** @param {string | undefined} symbol The cells that hold it, or else the empty ones. */
  cellsWith(symbol) {
    return [...this.#cells.keys()].filter((name) => this.valueAt(name) === symbol);
  }

  save() {
    const { puzzle, work, level, seconds, solved } = this;
    games.put(this.id, { puzzle, ...work, level, seconds: Math.floor(seconds), solved });
  }
}
