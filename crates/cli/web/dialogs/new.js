// A new puzzle to order, or an earlier game.

import { ask, why } from "../lib/api.js";
import { button, byId, html, onSubmit } from "../lib/dom.js";
import { capital, clock, counted, titleOf } from "../lib/words.js";
import { Session, games } from "../play/session.js";
import { takeUp } from "../views.js";
import { Dialog } from "./dialog.js";
import { SIZES, VARIANTS } from "./kinds.js";

/** Under other rules, a symmetry can put an order out of reach. */
const SYMMETRIC = ["", "killer", "diagonal", "windoku", "samurai"];
/** A minimal puzzle can be easy and still be slow going for a beginner. */
const EASY_CLUES = "34..38";

const dialog = new Dialog("new", listGames);

/**
 * @param {Record<string, string>} order
 * @param {AbortSignal} signal
 */
export async function generate({ level, shape, rules }, signal) {
  const symmetry = SYMMETRIC.includes(rules) && shape !== "2x2" ? "rotate180" : null;
  const clues = level === "easy" && shape === "3x3" && !rules ? EASY_CLUES : null;
  const reply = await ask(
    "generate",
    { level, shape, rules: rules || null, symmetry, clues },
    signal,
  );
  const [made] = reply.puzzles ?? [];
  if (!made) throw new Error(why(reply));
  const { record } = await ask("describe", { puzzle: made.record ?? made.puzzle }, signal);
  const size = shape === "3x3" ? "" : SIZES[/** @type {keyof SIZES} */ (shape)];
  const title = `${VARIANTS[/** @type {keyof VARIANTS} */ (rules)]} Sudoku ${size}`.trim();
  return Session.begin({ ...record, title }, made.level, signal);
}

function listGames() {
  const items = games.list().map((shelved) => {
    const { puzzle, level, seconds, solved } = shelved.save;
    const day = new Date(shelved.saved).toLocaleDateString("en-GB", {
      day: "numeric",
      month: "short",
    });
    const details = [capital(level ?? ""), `${solved ? "solved in " : ""}${clock(seconds)}`, day];
    const resume = () => begin("Opening", (signal) => Session.resume(shelved, signal));
    const labels = [
      html("span", {}, titleOf(puzzle)),
      html("small", {}, details.filter(Boolean).join(" · ")),
    ];
    return html("li", {}, button({ class: "plain" }, resume, ...labels));
  });
  const unreadable = games.countUnreadable();
  const note = `This release cannot read ${counted(unreadable, "saved game")}, and has deleted none.`;
  byId("new-games").replaceChildren(...items);
  byId("new-unreadable").textContent = unreadable ? note : "";
}

/**
 * @param {string} label
 * @param {(signal: AbortSignal) => Promise<Session>} find
 */
function begin(label, find) {
  dialog.job.run(label, async (signal) => {
    const session = await find(signal);
    dialog.close();
    takeUp(session);
  });
}

onSubmit("new-form", (order) => begin("Making a puzzle", (signal) => generate(order, signal)));
