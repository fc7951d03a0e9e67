// How hard a puzzle is, and why.

/** @import { Puzzle, Rating, Scene } from "../lib/replies.js" */
import { ask, askForScene, why } from "../lib/api.js";
import { byId, html } from "../lib/dom.js";
import { Job } from "../lib/job.js";
import { capital } from "../lib/words.js";

const MOST_STARS = 6;

export class RatingSheet {
  #job = new Job("rating-job");
  #draw;
  #rated = "";

  /** @param {(scene: Scene) => void} draw */
  constructor(draw) {
    this.#draw = draw;
  }

  /** @param {Puzzle} puzzle */
  show(puzzle) {
    const key = JSON.stringify(puzzle);
    byId("rating").hidden = key !== this.#rated;
    this.#job.run("Rating", async (signal) => {
      const scene = await askForScene(puzzle, {});
      signal.throwIfAborted();
      this.#draw(scene);
      if (key === this.#rated) return;
      const rating = await ask("rate", { puzzle }, signal);
      const bound = rating.se ? ` The rating is at least ${rating.se.toFixed(1)}.` : "";
      if (rating.status !== "rated") throw new Error(why(rating) + bound);
      const { techniques } = await ask("techniques", {}, signal);
      fill(rating, new Map(techniques.map(({ name, title }) => [name, title])));
      this.#rated = key;
    });
  }

  stop() {
    this.#job.stop();
  }
}

/**
 * @param {Rating} rating
 * @param {Map<string, string>} titles
 */
function fill(rating, titles) {
  const [stars, uses] = [rating.stars ?? 0, rating.techniques ?? []];
  const titleOf = (/** @type {string} */ name) =>
    capital(titles.get(name) ?? name.replaceAll("-", " "));
  byId("rating-level").textContent = capital(rating.level ?? "");
  byId("rating-stars").replaceChildren(
    "★".repeat(stars),
    html("span", {}, "★".repeat(MOST_STARS - stars)),
  );
  byId("rating-stars").setAttribute("aria-label", `${stars} of ${MOST_STARS} stars`);
  const scale = rating.comparable
    ? "the scale of Sudoku Explainer"
    : "Kagiru’s extension of Sudoku Explainer’s scale";
  byId("rating-why").textContent = `Its hardest step scores ${rating.se?.toFixed(1)} on ${scale}.`;

  const most = Math.max(...uses.map(({ count }) => count));
  const row = (/** @type {{technique: string, count: number}} */ { technique, count }) => {
    const bar = html("i");
    bar.style.width = `${(100 * count) / most}%`;
    const name = html("th", { scope: "row" }, titleOf(technique));
    return html("tr", {}, name, html("td", {}, bar), html("td", {}, String(count)));
  };
  byId("rating-techniques").replaceChildren(...uses.toReversed().map(row));

  const figures = Object.entries({
    Givens: rating.clues,
    Steps: rating.steps,
    Bottlenecks: rating.bottlenecks,
    "Inkala’s score": rating.inkala?.toLocaleString("en", { notation: "compact" }),
    "Eppstein’s level": rating.eppstein_level,
  }).filter(([, value]) => value !== null && value !== undefined);
  byId("rating-figures").replaceChildren(
    ...figures.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, String(value))]),
  );
  byId("rating").hidden = false;
}
