// The view in which a puzzle is set.

/** @import { Description, Puzzle } from "../lib/replies.js" */
/** @import { Verdict } from "./verdict.js" */
import { Board } from "../board/board.js";
import { connectTools, fillKeypad, showHistory } from "../board/controls.js";
import { Keyboard } from "../board/keyboard.js";
import { labelsOf, listed } from "../board/labels.js";
import { ask, askForScene } from "../lib/api.js";
import { button, byId, html, onClick, onSubmit } from "../lib/dom.js";
import { History } from "../lib/history.js";
import { icon } from "../lib/icons.js";
import { Job, coalesced } from "../lib/job.js";
import { complain, dismiss, notify } from "../lib/notice.js";
import { cellsOf, isPuzzle } from "../lib/puzzle.js";
import { Shelf, freshId } from "../lib/shelf.js";
import { capital, clueInWords } from "../lib/words.js";
import { play } from "../play/view.js";
import { blank, clueOf, erased, lossesTo, withClue, withGivens, withRules } from "./draft.js";
import { verdicts } from "./verdict.js";

/**
 * @param {any} value
 * @returns {value is {puzzle: Puzzle}}
 */
const isDraft = (value) => isPuzzle(value.puzzle);

const [board, job, drafts] = [
  new Board("set-board"),
  new Job("set-job"),
  new Shelf("draft", isDraft),
];
const [title, author, total, candidates] = ["title", "author", "total", "candidates"].map((name) =>
  byId(`set-${name}`, HTMLInputElement),
);
const [size, ruleBoxes] = [
  byId("set-size", HTMLSelectElement),
  [...byId("set-rules").querySelectorAll("input")],
];

/** Changes go to a save of their own, so that two tabs cannot write over each other. */
const id = freshId();
/** @type {Description | undefined} */
let saved;
/** @type {History<Description> | undefined} */
let history;
/** @type {Verdict | undefined} */
let verdict;
/** @type {Verdict["candidates"]} They stay, faded, until the next ones come, so as not to flicker. */
let lastCandidates;
let [judged, shownBoard] = ["", ""];
/** The engine checks each change, and the next must wait for that. */
let queue = Promise.resolve();

/** @type {import("../board/keyboard.js").Editor} */
const editor = {
  selection: board.selection,
  symbols: () => history?.now.symbols ?? [],
  write,
  erase: () => editCells(erased),
  travel: (way) => enqueue(async () => history?.move(way)),
};
const keyboard = new Keyboard(editor);

/** @param {string} symbol */
function write(symbol) {
  editCells((now, cells) => withGivens(now, cells, symbol));
}

/** @param {() => Promise<void>} change */
function enqueue(change) {
  queue = queue.then(change).catch(complain).then(changed).catch(complain);
}

/**
 * @param {(now: Description) => Puzzle} change
 * @param {(before: Puzzle) => string} [remark] What the setter should know about it.
 */
function edit(change, remark) {
  enqueue(async () => {
    if (!history) return;
    const before = history.now;
    history.push(await ask("describe", { puzzle: change(before) }));
    const words = remark?.(before.record);
    if (words) notify(words);
    else dismiss();
  });
}

/** @param {(now: Description, cells: string[]) => Puzzle} change */
function editCells(change) {
  const { cells } = board.selection;
  edit((now) => change(now, cells));
}

async function load() {
  const shelved = drafts.current();
  const describe = (/** @type {Puzzle} */ puzzle) => ask("describe", { puzzle });
  saved =
    (shelved && (await describe(shelved.save.puzzle).catch(complain))) ||
    (await describe(blank("3x3")));
  history = new History(saved);
}

function changed() {
  if (!history) return;
  const { record, symbols, cells } = history.now;
  if (history.now !== saved) drafts.put(id, { puzzle: record });
  saved = history.now;
  showHistory("set", history);
  showFields(record);
  const nextBoard = JSON.stringify([symbols, cells.map(({ cell }) => cell)]);
  if (nextBoard !== shownBoard) {
    fillKeypad("set", symbols, (index) => write(symbols[index]));
    [shownBoard, lastCandidates, verdict] = [nextBoard, undefined, undefined];
  }
  judge(history.now);
}

/** @param {Puzzle} puzzle */
function showFields(puzzle) {
  if (document.activeElement !== title) title.value = puzzle.title ?? "";
  if (document.activeElement !== author) author.value = puzzle.author ?? "";
  for (const box of ruleBoxes) box.checked = puzzle.rules?.includes(box.value) ?? false;
  const hasBox = (/** @type {unknown} */ rule) => ruleBoxes.some(({ value }) => value === rule);
  const others = (puzzle.rules ?? []).filter((rule) => !hasBox(rule));
  const items = others.map((rule) => {
    const clue = typeof rule === "string" ? { type: rule } : rule;
    const words = capital(clueInWords(clue));
    const isIt = (/** @type {unknown} */ other) => JSON.stringify(other) === JSON.stringify(rule);
    const remove = () => edit(({ record }) => withRules(record, isIt));
    return html(
      "li",
      {},
      button(
        { class: "plain" },
        () => board.selection.replace(cellsOf(clue)),
        html("span", {}, words),
      ),
      button({ class: "plain", "aria-label": `Remove ${words}` }, remove, icon("close")),
    );
  });
  byId("set-clues").replaceChildren(...items);
}

/** @param {Description} draft */
function judge(draft) {
  const key = JSON.stringify({ ...draft.record, title: "", author: "" });
  if (key === judged || byId("set").hidden) return;
  job.stop();
  judged = key;
  showVerdict(undefined);
  job.run("Working it out", async (signal) => {
    signal.addEventListener("abort", () => judged === key && (judged = ""));
    for await (const next of verdicts(draft, signal)) showVerdict(next);
  });
}

/** @param {Verdict | undefined} next */
function showVerdict(next) {
  verdict = next;
  lastCandidates = verdict?.candidates ?? lastCandidates;
  byId("set-verdict").dataset.status = verdict?.status ?? "";
  byId("set-headline").textContent = verdict?.headline ?? "Not yet known";
  byId("set-detail").textContent = verdict?.detail ?? "";
  redraw();
}

const redraw = coalesced(async () => {
  if (!history) return;
  const [draft, fresh] = [history.now, candidates.checked ? verdict?.candidates : {}];
  const puzzle = {
    ...draft.record,
    marks: { ...draft.record.marks, ...(fresh ?? lastCandidates) },
  };
  const scene = await askForScene(puzzle, { mistakes: verdict?.culprits });
  byId("set-board").classList.toggle("stale", !fresh);
  board.show(
    scene,
    labelsOf(draft, ({ cell }) => [listed("true candidates", fresh?.[cell])]),
  );
});

connectTools("set", editor);
onSubmit("set-tools", ({ tool }) => {
  const [{ cells }, sum] = [board.selection, total.value];
  edit(
    ({ record }) => withClue(record, clueOf(tool, cells, sum)),
    (before) => lossesTo(before, clueOf(tool, cells, sum)),
  );
  if (tool === "cage") total.value = "";
  board.selection.replace(board.selection.cells.slice(-1));
});
onClick("set-clear", () => {
  const shape = size.value;
  edit(() => blank(shape));
});
onClick("set-copy", () => edit(({ record }) => play.session()?.puzzle ?? record));
candidates.addEventListener("change", redraw);
for (const [name, field] of Object.entries({ title, author })) {
  field.addEventListener("change", () => {
    const text = field.value || undefined;
    edit(({ record }) => ({ ...record, [name]: text }));
  });
}
for (const box of ruleBoxes) {
  box.addEventListener("change", () => {
    const added = box.checked ? [box.value] : [];
    edit(({ record }) => withRules(record, (rule) => rule === box.value, added));
  });
}

export const set = {
  /** The draft, once every change so far is in it. */
  puzzle: () => queue.then(() => history?.now.record),
  shown: () => enqueue(async () => (history ? undefined : load())),
  left: () => job.stop(),
  press: (/** @type {KeyboardEvent} */ event) => keyboard.press(event),
};
