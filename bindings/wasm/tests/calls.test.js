import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { Worker } from "node:worker_threads";

import { BROKEN, EMPTY, HARD, OPEN, SOLUTION, kagiru, thrown } from "./support.js";

const { Puzzle, batch, solve } = kagiru;
const digits = (line) => Array.from(line, (cell) => Number(cell) || 0);

test("a puzzle can be text, rows, a typed array, a record or a Puzzle", () => {
  const [puzzle, rows] = [new Puzzle(HARD), HARD.match(/.{9}/g)];
  const forms = [
    HARD,
    rows,
    rows.map(digits),
    rows.map((row) => [...row]),
    rows.map((row) => Int16Array.from(digits(row))),
    digits(HARD).map((digit) => digit || null),
    BigInt64Array.from(digits(HARD), BigInt),
    JSON.parse(JSON.stringify(puzzle)),
    puzzle,
  ];
  for (const form of forms) assert.equal(String(solve(form)), SOLUTION);
  assert.deepEqual([puzzle.rows, puzzle.clues], [rows.map(digits), 21]);
  puzzle.json.givens = EMPTY;
  assert.equal(puzzle.json.givens, HARD);
});

test("rows go back to the same puzzle, whatever its values", () => {
  for (const options of [{ shape: "4x4" }, { symbols: "ABCDEFGHI" }]) {
    const [grid] = kagiru.generate({ seed: 1, grids: true, ...options });
    assert.equal(String(new Puzzle(grid.rows, options)), String(grid));
  }
});

test("no solution and several have their own errors", () => {
  const none = thrown(() => solve(BROKEN));
  assert(none instanceof kagiru.NoSolution && none instanceof kagiru.KagiruError);
  assert.deepEqual([String(none.puzzle), none.diagnosis.status], [BROKEN, "none"]);
  for (const call of [solve, kagiru.hint, kagiru.explain, kagiru.rate]) {
    for (const puzzle of [OPEN, OPEN.match(/.{9}/g).map((row) => [...row])]) {
      assert(thrown(() => call(puzzle)) instanceof kagiru.MultipleSolutions);
    }
  }
  assert.equal(solve(OPEN, { first: true }).clues, 81);
});

test("solutions come lazily, and are counted", () => {
  const empty = ".".repeat(16);
  assert.equal(new Set(Array.from(solve(empty, { all: true }), String)).size, 288);
  assert.equal([...solve(EMPTY, { all: true, limit: 5 })].length, 5);
  const [first, second] = solve(EMPTY, { all: true });
  assert.notEqual(String(first), String(second));
  assert.deepEqual([kagiru.count(empty), kagiru.count(EMPTY, { limit: 7n })], [288n, 7n]);
});

test("a timeout ends long work, and keeps what was found", () => {
  const timeout = 0.2;
  assert(thrown(() => kagiru.count(EMPTY, { timeout })).partial > 0n);
  assert.throws(() => [...solve(EMPTY, { all: true, timeout: 0.01 })], kagiru.Timeout);
  const { partial } = thrown(() => kagiru.generate({ n: 1e9, seed: 1, timeout }));
  assert.deepEqual(
    partial.map(String),
    kagiru.generate({ n: partial.length, seed: 1 }).map(String),
  );
  assert.deepEqual([...batch.count([EMPTY, HARD], { timeout }).status], [3, 1]);
});

test("hints and checks follow a player's progress", () => {
  const progress = HARD.replace("8.", "82");
  assert.deepEqual(kagiru.check(HARD, { progress }).wrong_cells, ["r1c2"]);
  assert.equal(kagiru.hint(HARD, { progress: digits(progress) }).status, "mistake");
  const { steps, text } = kagiru.hint(HARD, { progress: new Puzzle(SOLUTION.replace("1", ".")) });
  assert.deepEqual([steps[0].placements, text], [[{ cell: "r1c2", digit: "1" }], steps[0].text]);
});

test("calls without a seed differ", () => {
  assert.notEqual(String(kagiru.generate()), String(kagiru.generate()));
});

test("a batch of another board agrees with its puzzles one at a time", () => {
  for (const board of [{ shape: "2x3" }, { rules: ["windoku"] }]) {
    const singles = kagiru.generate({ n: 12, seed: 4, ...board });
    const cells = (puzzles) => Uint8Array.from(puzzles.flatMap((puzzle) => puzzle.rows.flat()));
    const puzzles = cells(singles);
    const solutions = cells(singles.map((puzzle) => kagiru.solve(puzzle)));
    assert.deepEqual(batch.solve(puzzles, board).solutions, solutions);
    puzzles[puzzles.findIndex(Boolean)] = 0;
    const { counts, status } = batch.count(puzzles, { limit: 2, ...board });
    assert.deepEqual([...counts], [2n, ...Array(11).fill(1n)]);
    assert.equal(status[0], batch.Status.LIMIT);
  }
  assert.throws(() => batch.solve(new Uint8Array(81), { shape: "2x3" }), /multiple of 36/);
  assert.throws(() => batch.solve(new Uint8Array(36).fill(7), { shape: "2x3" }), /from 0 to 6/);
  assert.throws(() => batch.solve(new Uint8Array(81), { rules: "windok" }), /windoku/);
});

test("batch calls agree with those on one puzzle", () => {
  const { puzzles, solutions } = batch.generate({ n: 20, seed: 4 });
  const singles = kagiru.generate({ n: 20, seed: 4 });
  assert.deepEqual(puzzles, batch.array(singles));
  for (const Kind of [Uint8Array, Uint8ClampedArray, Int8Array, Int32Array]) {
    assert.deepEqual(batch.solve(new Kind(puzzles)).solutions, solutions);
  }
  const { UNIQUE, NONE, MULTIPLE, SOLVED, ABOVE, LIMIT } = batch.Status;
  const mixed = BigUint64Array.from(batch.array([HARD, BROKEN, OPEN]), BigInt);
  assert.deepEqual([...batch.solve(mixed).status], [UNIQUE, NONE, MULTIPLE]);
  assert.deepEqual([...batch.solve(mixed, { first: true }).status], [SOLVED, NONE, SOLVED]);
  assert.deepEqual([...batch.count(mixed, { limit: 5 }).status], [UNIQUE, NONE, LIMIT]);
  assert.deepEqual([...batch.rate(mixed, { max: 3 }).status], [ABOVE, NONE, MULTIPLE]);
  const [figures, ratings] = [batch.rate(puzzles), singles.map((puzzle) => kagiru.rate(puzzle))];
  for (const name of ["se", "pearl", "diamond", "stars"]) {
    assert.deepEqual(
      [...figures[name]],
      ratings.map((rating) => rating[name]),
    );
  }
  assert.equal(kagiru.rate(singles[0], { scale: "se" }), figures.se[0]);
  const { minutes } = batch.minutes(puzzles);
  assert.deepEqual(
    [...minutes],
    ratings.map((rating) => rating.minutes),
  );
  assert.equal(kagiru.rate(singles[0], { scale: "minutes" }), minutes[0]);
  assert.deepEqual([...batch.minutes(mixed).minutes.subarray(1)], [NaN, NaN]);
  assert.equal(batch.solve([]).solutions.length, 0);
});

test("it runs in a worker", async () => {
  const source = `import { parentPort } from "node:worker_threads";
    import { solve } from "${import.meta.resolve("kagiru")}";
    parentPort.postMessage(solve("${HARD}").json);`;
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(source)}`));
  const [record] = await once(worker, "message");
  assert.equal(String(new Puzzle(record)), SOLUTION);
});
