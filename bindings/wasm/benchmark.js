// Races the built package's `batch.solve` against the native command and npm's @algorithm.ts/sudoku,
// and prints the table of docs/performance.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

import { batch } from "../../target/npm/js/core.js";

const { values: options } = parseArgs({
  options: {
    command: { type: "string", default: "target/release/kagiru" },
    // The folder in which `npm install @algorithm.ts/sudoku` was run.
    peer: { type: "string", default: "target/peer" },
    rounds: { type: "string", default: "3" },
  },
});
const { SudokuSolver } = createRequire(path.resolve(options.peer, "index.js"))(
  "@algorithm.ts/sudoku",
);

/** Each set, with how many puzzles Kagiru and the peer get. */
const SETS = /** @type {const} */ ([
  ["easy", 2_000_000, 2000],
  ["typical", 400_000, 2000],
  ["17-clue", 400_000, 2000],
  ["top1465", 100_000, 300],
  ["hardest", 20_000, 100],
]);

/**
 * A set's lines in turn, from the start again when they run out.
 *
 * @param {string} name
 * @param {number} size
 */
function linesOf(name, size) {
  const file = path.join(process.env.KAGIRU_DATA ?? ".", "speed", `${name}.txt`);
  const lines = fs.readFileSync(file, "utf8").trim().split("\n");
  return Array.from({ length: size }, (_, index) => lines[index % lines.length]);
}

/**
 * Each one's best time in microseconds. They take turns, so that a drift of the machine hits all.
 *
 * @param {(() => unknown)[]} works
 */
function race(...works) {
  const best = works.map(() => Infinity);
  for (let round = 0; round < Number(options.rounds); round++) {
    works.forEach((work, index) => {
      const start = performance.now();
      work();
      best[index] = Math.min(best[index], 1000 * (performance.now() - start));
    });
  }
  return best;
}

/**
 * @param {string} name
 * @param {number} size
 * @param {number} few
 * @param {string} file
 */
function measure(name, size, few, file) {
  const lines = linesOf(name, size);
  fs.writeFileSync(file, lines.join("\n"));
  const cells = batch.array(lines);
  // A prime step spreads the peer's puzzles over the set.
  const places = Array.from({ length: few }, (_, index) => 81 * ((index * 7919) % size));
  const boards = places.map((at) => Array.from(cells.subarray(at, at + 81), (digit) => digit - 1));
  const [solver, answers] = [
    new SudokuSolver({ childMatrixWidth: 3 }),
    boards.map(() => Array(81)),
  ];
  const env = { ...process.env, KAGIRU_BACKEND: "avx2" };
  const [native, wasm, peer] = race(
    () =>
      execFileSync(options.command, ["solve", "--threads", "1", file], { env, stdio: "ignore" }),
    () => batch.solve(cells),
    () => boards.forEach((board, index) => solver.solve(board, answers[index])),
  );
  const { solutions, status } = batch.solve(cells);
  assert(status.every((each) => each === batch.Status.UNIQUE));
  places.forEach((at, index) => {
    const ours = Array.from(solutions.subarray(at, at + 81), (digit) => digit - 1);
    assert.deepEqual(answers[index], ours);
  });
  const each = [native / size, wasm / size, peer / few];
  return [...each, each[1] / each[0], each[2] / each[1]].map((figure) =>
    Number(figure.toPrecision(3)),
  );
}

const folder = fs.mkdtempSync(path.join(tmpdir(), "kagiru-"));
try {
  console.log("| Set | Native AVX2 | WASM | @algorithm.ts/sudoku | WASM / native | Peer / WASM |");
  console.log("|---|--:|--:|--:|--:|--:|");
  for (const [name, size, few] of SETS) {
    console.log(
      `| ${[name, ...measure(name, size, few, path.join(folder, "set.txt"))].join(" | ")} |`,
    );
  }
} finally {
  fs.rmSync(folder, { recursive: true });
}
