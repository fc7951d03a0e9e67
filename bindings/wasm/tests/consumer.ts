// It is only compiled, against the installed package.

import { batch, check, count, generate, NoSolution, Puzzle, solve, type Rating } from "kagiru";
import { book, graph, rate, render } from "kagiru/full";

const [puzzle]: Puzzle[] = generate({ n: 2, seed: 7n, clues: [22, null], shape: [3, 3] });

export const results: [Puzzle, Puzzle[], bigint, string, Rating, number[][], Uint8Array] = [
  solve(puzzle.rows),
  [...solve(puzzle.json, { all: true })],
  count("1..2..1........3"),
  count(puzzle, { estimate: true }).count,
  rate(new Puzzle(new Uint8Array(81))),
  puzzle.rows,
  batch.solve([puzzle]).solutions,
];

export const files: [string, Blob, number, bigint] = [
  render(puzzle),
  new Blob([render(puzzle, { to: "png" }), book({ puzzles: [puzzle] })]),
  graph("info", puzzle).edges,
  graph("polynomial", null, { shape: "2x2", at: 4 }),
];

export const se: number | null = rate(puzzle, { scale: "se" });

export const reason = (error: unknown) => error instanceof NoSolution && error.diagnosis.reason;

// @ts-expect-error
generate({ level: "gentle" });
// @ts-expect-error
check(42);
// @ts-expect-error
batch.solve(new Float32Array(81));
