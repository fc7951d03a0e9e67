// How hard a puzzle is, and why.

/** @import { Puzzle, Rating, Scene } from "../lib/replies.js" */
import { ask, askForScene, why } from "../lib/api.js";
import { language, say } from "../lib/catalogue.js";
import { byId, html } from "../lib/dom.js";
import { Job } from "../lib/job.js";
import { joined, levelName, tenths } from "../lib/words.js";
import { showTimeline } from "./timeline.js";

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
    this.#job.run(say("page-rating-work"), async (signal) => {
      const scene = await askForScene(puzzle, {});
      signal.throwIfAborted();
      this.#draw(scene);
      if (key === this.#rated) return;
      const rating = await ask("rate", { puzzle, timeline: true }, signal);
      const bound = rating.se && say("page-rating-at-least", { se: tenths(rating.se) });
      if (rating.status !== "rated")
        throw new Error(joined("list-sentences", [why(rating), bound]));
      fill(rating);
      this.#rated = key;
    });
  }

  stop() {
    this.#job.stop();
  }
}

/** @param {Rating} rating */
function fill(rating) {
  const [stars, uses] = [rating.stars ?? 0, rating.techniques ?? []];
  byId("rating-level").textContent = levelName(rating.level);
  byId("rating-stars").replaceChildren(
    "★".repeat(stars),
    html("span", {}, "★".repeat(MOST_STARS - stars)),
  );
  byId("rating-stars").setAttribute("aria-label", say("page-stars", { stars, most: MOST_STARS }));
  const scale = rating.comparable ? "page-hardest-se" : "page-hardest-extended";
  byId("rating-why").textContent = say(scale, { se: tenths(rating.se ?? 0) });
  showTimeline(rating);

  const most = Math.max(...uses.map(({ count }) => count));
  const row = (/** @type {{technique: string, count: number}} */ { technique, count }) => {
    const bar = html("i");
    bar.style.width = `${(100 * count) / most}%`;
    const name = html("th", { scope: "row" }, say(`technique-${technique}`));
    return html("tr", {}, name, html("td", {}, bar), html("td", {}, String(count)));
  };
  byId("rating-techniques").replaceChildren(...uses.toReversed().map(row));

  const figures = Object.entries({
    "page-givens": rating.clues,
    "page-steps": rating.steps,
    "page-bottlenecks": rating.bottlenecks,
    "page-inkala": rating.inkala?.toLocaleString(language, { notation: "compact" }),
    "page-eppstein": rating.eppstein_level,
  }).filter(([, value]) => value !== null && value !== undefined);
  byId("rating-figures").replaceChildren(
    ...figures.flatMap(([name, value]) => [
      html("dt", {}, say(name)),
      html("dd", {}, String(value)),
    ]),
  );
  byId("rating").hidden = false;
}
