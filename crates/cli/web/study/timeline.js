// Where a typical player's minutes go: the moves on offer as the time goes by, and the stalls.

/** @import { Rating, Stage } from "../lib/replies.js" */
import { say } from "../lib/catalogue.js";
import { byId, html, svg } from "../lib/dom.js";
import { joined, tenths } from "../lib/words.js";

const WIDTH = 1000;

/** The height of the chart. More moves than this make no difference to a player. */
const MOST_MOVES = 10;

/** Only so many of the longest are listed. */
const MOST_STALLS = 5;

/** @typedef {Stage & {start: number}} Timed */

/** @param {Rating} rating */
export function showTimeline({ minutes, timeline = [], comparable }) {
  byId("rating-time").hidden = !timeline.length;
  let total = 0;
  const stages = timeline.map((stage) => {
    const start = total;
    total += stage.minutes;
    return { ...stage, start };
  });
  byId("rating-minutes").textContent = joined("list-sentences", [
    say("minutes-total", { minutes: tenths(minutes ?? 0) }),
    !comparable && say("minutes-carried-over"),
  ]);
  const frame = { viewBox: `0 0 ${WIDTH} ${MOST_MOVES}`, preserveAspectRatio: "none" };
  const bars = stages.map((stage) => bar(stage, WIDTH / total));
  byId("rating-chart").replaceChildren(svg("svg", frame, ...bars));
  const end = (/** @type {string} */ minutes) =>
    html("span", {}, say("page-timeline-minutes", { minutes }));
  byId("rating-axis").replaceChildren(end("0"), end(tenths(minutes ?? 0)));

  const stalls = stages.filter(({ stall }) => stall);
  const longest = stalls.toSorted((a, b) => b.minutes - a.minutes).slice(0, MOST_STALLS);
  const listed = stalls.filter((stage) => longest.includes(stage));
  byId("rating-stalls").replaceChildren(...listed.map((stage) => html("li", {}, words(stage))));
  const count = stalls.length - listed.length;
  const rest = byId("rating-more-stalls");
  rest.textContent = say(stalls.length ? "minutes-more-stalls" : "page-timeline-no-stall", {
    count,
  });
  rest.hidden = stalls.length > 0 && count === 0;
}

/**
 * @param {Timed} stage
 * @param {number} scale The width of a minute.
 */
function bar(stage, scale) {
  const height = stage.stall ? MOST_MOVES : Math.min(stage.moves, MOST_MOVES);
  const box = {
    x: stage.start * scale,
    y: MOST_MOVES - height,
    width: stage.minutes * scale,
    height,
  };
  const kind = stage.stall ? "stall" : "moves";
  return svg("rect", { ...box, class: kind }, svg("title", {}, words(stage)));
}

/** @param {Timed} stage */
function words({ start, blanks, moves, minutes, stall, cells }) {
  if (!stall) return say("page-timeline-stage", { moves, blanks });
  return say("minutes-stall", {
    start: tenths(start),
    blanks,
    minutes: tenths(minutes),
    need: say(`stall-${stall}`),
    cells: joined("list-commas", cells),
  });
}
