// What stands round a board: the puzzle's title, and its rules.

/** @import { Description, Puzzle, Scene } from "../lib/replies.js" */
import { byId, html } from "../lib/dom.js";
import { capital, titleOf } from "../lib/words.js";

/**
 * @param {string} view
 * @param {Puzzle} puzzle
 * @param {string | null} [level]
 */
export function showHeading(view, puzzle, level) {
  const details = [level && capital(level), puzzle.author && `by ${puzzle.author}`];
  byId(`${view}-title`).textContent = titleOf(puzzle);
  byId(`${view}-byline`).textContent = details.filter(Boolean).join(" · ");
}

/**
 * @param {string} view
 * @param {Description} description
 * @param {Scene} scene
 */
export function showRules(view, { rules, record }, { undrawn }) {
  const texts = [...rules, ...undrawn];
  if (record.prose)
    texts.push(`In the setter’s words, which Kagiru does not check: ${record.prose}`);
  if (record.has_drawings) texts.push("The setter’s own drawings are not shown.");
  byId(`${view}-rules`).replaceChildren(...texts.map((text) => html("li", {}, text)));
}
