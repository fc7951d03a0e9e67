"""The calls that give new puzzles."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._api import OUT_OF_TIME, ask, finished, send
from ._errors import Stuck, Timeout, invalid
from ._input import PuzzleLike, puzzle_of
from ._native import Puzzle
from ._options import Board, Order, Shard, checked, flag, seconds, spelt, thread_count, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_PUZZLES = 2**62


class Run(NamedTuple):
    """Which of a seed's puzzles to make, and how."""

    seed: int
    first: int
    step: int
    size: int
    distinct: bool = False
    threads: int | None = 1
    timeout: float | None = None


def plan(
    n: int,
    seed: int | None,
    distinct: bool,
    shard: Shard | None,
    threads: int | None,
    timeout: float | None,
) -> Run:
    numbers = range(whole("n", n, 0, MOST_PUZZLES))
    if shard is not None:
        part, _, parts = checked({"shard": shard})["shard"].partition("/")
        are_numbers = all(each.isdecimal() and len(each) < 19 for each in (part, parts))
        if not (are_numbers and 1 <= int(part) <= int(parts)):
            raise invalid("shard", "write K/N with K from 1 to N, such as 2/8")
        if distinct:
            raise invalid("distinct", "it cannot go with shard")
        numbers = numbers[int(part) - 1 :: int(parts)]
    return Run(
        int.from_bytes(os.urandom(8), "little") if seed is None else whole("seed", seed),
        numbers.start,
        numbers.step,
        len(numbers),
        flag("distinct", distinct),
        thread_count(threads),
        seconds(timeout),
    )


def insist_on_all(ending: tuple[bool, str] | None, made: int, run: Run, partial: object) -> None:
    if ending is not None:
        is_late, cause = ending
        message = f"{OUT_OF_TIME if is_late else cause}; {made} of {run.size} puzzles were made"
        raise (Timeout if is_late else Stuck)(message, partial)


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    distinct: bool = False,
    shard: Shard | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    **order: Unpack[Order],
) -> list[Puzzle]:
    """`n` puzzles with one solution each: the same as the command's, for the same seed and order.

    The order may have `level`, `se`, `needs`, `clues`, `blanks`, `pattern`, `symmetry`, `word`,
    `method`, `grids`, `shape`, `rules`, `symbols` and `regions`. With none, they are minimal.
    """
    run = plan(n, seed, distinct, shard, threads, timeout)
    puzzles, _, ending = _native.generate(run, spelt(order, Order.__optional_keys__), False)
    insist_on_all(ending, len(puzzles), run, puzzles)
    return puzzles


def _changed(operation: str, source: Puzzle, **fields: Any) -> Puzzle:
    reply = ask(operation, source, **fields)
    if "record" in reply:
        return Puzzle(reply["record"])
    # The rules are plain, but a line does not tell the order of the symbols.
    record = source.json
    if record.get("marks_are_givens"):
        return Puzzle(reply["puzzle"])
    kept = record.keys() & {"format", "version", "board", "values", "symbols"}
    return Puzzle({key: record[key] for key in kept} | {"givens": reply["puzzle"]})


def minimize(
    puzzle: PuzzleLike,
    *,
    symmetry: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    **options: Unpack[Board],
) -> Puzzle:
    """The puzzle without the givens that it does not need."""
    puzzle = puzzle_of(puzzle, options)
    return _changed("minimize", puzzle, symmetry=symmetry, seed=seed, timeout=timeout)


def shuffle(
    puzzle: PuzzleLike,
    *,
    seed: int | None = None,
    transform: str | None = None,
    timeout: float | None = None,
    **options: Unpack[Board],
) -> Puzzle:
    """A random equivalent puzzle, or the one that a `transform` such as `"rotate90"` gives."""
    puzzle = puzzle_of(puzzle, options)
    return _changed("shuffle", puzzle, seed=seed, transform=transform, timeout=timeout)


def canon(puzzle: PuzzleLike, *, timeout: float | None = None, **options: Unpack[Board]) -> Puzzle:
    """The form that all equivalent puzzles under the same rules share."""
    return _changed("canon", puzzle_of(puzzle, options), timeout=timeout)


def equivalent(
    puzzle: PuzzleLike,
    other: PuzzleLike,
    *,
    timeout: float | None = None,
    **options: Unpack[Board],
) -> str | None:
    """The `transform` that turns `puzzle` into `other`, or None if there is none."""
    puzzle, other = puzzle_of(puzzle, options), puzzle_of(other, options, "other")
    reply = finished(send("equivalent", puzzle=puzzle, other=other, timeout=timeout))
    steps: str | None = reply["transformation"]
    return steps
