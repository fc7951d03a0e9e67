"""Many puzzles at once, in NumPy arrays.

`puzzles` is an array of shape (n, 81) or (n, 9, 9) with 0 for a blank, of any integer type and
layout, or a list of lines or of `Puzzle`s. Grids come back as `uint8` in the same shape, beside a
`Status` for each puzzle. A call releases the GIL and uses `threads` cores, by default all. Its
`timeout` is for each puzzle.

With `shape`, `rules` or `regions`, `solve` and `count` take an array of puzzles of that board.
"""

from __future__ import annotations

import enum
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ImportError as error:
    raise ImportError("kagiru.batch needs NumPy: pip install 'kagiru[numpy]'") from error

from . import _native
from ._api import warn
from ._errors import UnreadRules, invalid
from ._input import PuzzleLike, puzzle_of
from ._making import generation, insist_on_all
from ._options import checked, flag, seconds, spelt, thread_count, unsaid, whole, wrong_type
from ._schema import Names, Order, Pair

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Counts",
    "Forms",
    "Generated",
    "Ratings",
    "Solutions",
    "Status",
    "Times",
    "array",
    "canon",
    "count",
    "generate",
    "minutes",
    "rate",
    "solve",
]

_Puzzles: TypeAlias = ArrayLike | Sequence[PuzzleLike]
_Bytes: TypeAlias = NDArray[np.uint8]

_MOST_COUNTED = 2**63 - 1


class Status(enum.IntEnum):
    """What became of a puzzle. The names are those of the command's `status`."""

    NONE = 0
    UNIQUE = 1
    MULTIPLE = 2
    TIMEOUT = 3
    SOLVED = 4
    LIMIT = 5
    RATED = 6
    ABOVE = 7
    CANONICAL = 8


class Solutions(NamedTuple):
    """A solution is zeros after `NONE` or `TIMEOUT`, and the first of several after `MULTIPLE`."""

    solutions: _Bytes
    status: _Bytes


class Counts(NamedTuple):
    """After `LIMIT` or `TIMEOUT`, a count is a lower bound."""

    counts: NDArray[np.int64]
    status: _Bytes


class Ratings(NamedTuple):
    """After `ABOVE` or `TIMEOUT` the figures are lower bounds, and NaN where there are none.

    `stars` is the level, from 1 for easy to 6 for extreme, and 0 unless the status is `RATED`.
    """

    se: NDArray[np.float64]
    pearl: NDArray[np.float64]
    diamond: NDArray[np.float64]
    stars: _Bytes
    status: _Bytes


class Times(NamedTuple):
    """`minutes` is NaN unless the status is `RATED`."""

    minutes: NDArray[np.float64]
    status: _Bytes


class Forms(NamedTuple):
    """A form is zeros after `TIMEOUT`."""

    forms: _Bytes
    status: _Bytes


class Generated(NamedTuple):
    """Puzzles and their solutions, each of shape (n, 81)."""

    puzzles: _Bytes
    solutions: _Bytes


def array(puzzles: Sequence[PuzzleLike]) -> _Bytes:
    """A list of classic puzzles, such as `kagiru.read` gives, as an array of shape (n, 81).

    An array cannot hold prose or drawings, so a puzzle that is not fully read raises `UnreadRules`.
    """
    if not isinstance(puzzles, list | tuple):
        raise wrong_type("puzzles", "a list", puzzles)
    items = list(puzzles)
    grids = np.zeros((len(items), 81), np.uint8)
    for index in _native.pack(items, grids):
        name = f"puzzles[{index}]"
        puzzle = puzzle_of(items[index], {}, name)
        if _native.pack([puzzle], grids[index : index + 1], takes_remarks=True):
            raise invalid(name, "a batch holds only classic 9x9 puzzles in the digits 1 to 9")
        if _native.pack([puzzle], grids[index : index + 1]):
            _heed_remarks(puzzle, name)
    return grids


def _heed_remarks(puzzle: _native.Puzzle, name: str) -> None:
    try:
        _, _, warning = _native.solve(puzzle, False, None)
    except UnreadRules as error:
        raise UnreadRules(f"{name}: {error}") from None
    if warning:
        warn(f"{name}: {warning}")


class _Job:
    def __init__(self, puzzles: _Puzzles, threads: int | None, timeout: float | None) -> None:
        self.cells = cells = _as_array(puzzles)
        self.size = len(cells)
        self.status = np.zeros(self.size, np.uint8)
        # Neither a view nor this reshape copies anything.
        bits = np.require(cells, requirements="A").view(f"u{cells.itemsize}").reshape(-1, 9, 9)
        are_swapped = not cells.dtype.isnative
        self.native = (bits, are_swapped, self.status, thread_count(threads), seconds(timeout))

    def insist_on_digits(self, are_digits: bool) -> None:
        if not are_digits:
            _insist_on_range(self.cells, 9)


class _BoardJob:
    def __init__(
        self, puzzles: _Puzzles, board: dict[str, str], threads: int | None, timeout: float | None
    ) -> None:
        self.board = _native.ArrayBoard(board)
        self.cells = cells = _as_numbers(puzzles)
        if cells.dtype.kind not in "iu":
            raise TypeError("with shape, rules or regions, puzzles must be an array of integers")
        if cells.ndim < 2 or math.prod(cells.shape[1:]) != self.board.cells:
            cause = f"each must have {self.board.cells} cells, but its shape is {cells.shape}"
            raise invalid("puzzles", cause)
        _insist_on_range(cells, self.board.values)
        self.status = np.zeros(len(cells), np.uint8)
        # A copy, as a cell that another thread changed would no longer be checked.
        codes = cells.astype(np.uint8, order="C").reshape(-1)
        self.native = (codes, self.status, thread_count(threads), seconds(timeout))


def _insist_on_range(cells: NDArray[Any], most: int) -> None:
    if cells.size > 0 and not 0 <= cells.min() <= cells.max() <= most:
        strays = (cells < 0) | (cells > most)
        place = np.unravel_index(strays.argmax(), strays.shape)
        index = ", ".join(map(str, place))
        raise invalid("puzzles", f"[{index}] is {cells[place]}, and must be from 0 to {most}")


def _as_numbers(puzzles: Any) -> NDArray[Any]:
    try:
        return np.ma.filled(puzzles, 0) if np.ma.isMaskedArray(puzzles) else np.asarray(puzzles)
    except ValueError:
        raise invalid("puzzles", "its items must all have one shape") from None


def _as_array(puzzles: Any) -> NDArray[Any]:
    if isinstance(puzzles, list | tuple):
        if not puzzles or any(isinstance(item, str | _native.Puzzle) for item in puzzles):
            return array(puzzles)
    elif isinstance(puzzles, _native.Puzzle) or not hasattr(puzzles, "__array__"):
        raise wrong_type("puzzles", "an array or a list", puzzles)
    cells = _as_numbers(puzzles)
    if cells.ndim > 0 and cells.dtype.kind in "OUT":
        return array(cells.tolist())
    if cells.dtype.kind not in "iu":
        raise TypeError(f"puzzles must have an integer type, not {cells.dtype}")
    if cells.shape[1:] not in ((81,), (9, 9)):
        raise invalid("puzzles", f"its shape must be (n, 81) or (n, 9, 9), not {cells.shape}")
    return cells


def solve(
    puzzles: _Puzzles,
    *,
    first: bool = False,
    shape: Pair | None = None,
    rules: Names | None = None,
    regions: Any = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Solutions:
    """Gives `UNIQUE`, `MULTIPLE` or `NONE`. `first` skips the proof, and gives `SOLVED`."""
    if board := unsaid({"shape": shape, "rules": rules, "regions": regions}):
        other = _BoardJob(puzzles, board, threads, timeout)
        cells = np.zeros(other.cells.size, np.uint8)
        other.board.solve(other.native, cells, flag("first", first))
        return Solutions(cells.reshape(other.cells.shape), other.status)
    job = _Job(puzzles, threads, timeout)
    solutions = np.zeros((job.size, 81), np.uint8)
    job.insist_on_digits(_native.solve_grids(job.native, solutions, flag("first", first)))
    return Solutions(solutions.reshape(job.cells.shape), job.status)


def count(
    puzzles: _Puzzles,
    *,
    limit: int | None = None,
    shape: Pair | None = None,
    rules: Names | None = None,
    regions: Any = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Counts:
    """Gives `NONE`, `UNIQUE` or `MULTIPLE`, or `LIMIT` at so many solutions."""
    most = _MOST_COUNTED if limit is None else whole("limit", limit, 1, _MOST_COUNTED)
    if board := unsaid({"shape": shape, "rules": rules, "regions": regions}):
        other = _BoardJob(puzzles, board, threads, timeout)
        found = np.zeros(len(other.cells), np.int64)
        other.board.count(other.native, found, most)
        return Counts(found, other.status)
    job = _Job(puzzles, threads, timeout)
    counts = np.zeros((job.size, 1), np.int64)
    job.insist_on_digits(_native.count_grids(job.native, counts, most))
    return Counts(counts.reshape(-1), job.status)


def rate(
    puzzles: _Puzzles,
    *,
    max: float | None = None,
    invariant: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
) -> Ratings:
    """Gives `RATED`, `ABOVE` once a rating passes `max`, or else `NONE` or `MULTIPLE`."""
    options = spelt("rate", {"max": max, "invariant": invariant})
    job = _Job(puzzles, threads, timeout)
    figures = np.zeros((job.size, 4), np.uint8)
    job.insist_on_digits(_native.rate_grids(job.native, figures, options))
    is_rated = job.status == Status.RATED  # A full grid has the rating 0.
    se, pearl, diamond = (
        np.where(is_rated | (tenths > 0), tenths / 10, np.nan) for tenths in figures.T[:3]
    )
    return Ratings(se, pearl, diamond, figures[:, 3].copy(), job.status)


def minutes(
    puzzles: _Puzzles, *, threads: int | None = None, timeout: float | None = None
) -> Times:
    """Gives `RATED` with the time that a typical player needs, or else `NONE` or `MULTIPLE`."""
    job = _Job(puzzles, threads, timeout)
    times = np.full((job.size, 1), np.nan)
    job.insist_on_digits(_native.time_grids(job.native, times))
    return Times(times.reshape(-1), job.status)


def canon(puzzles: _Puzzles, *, threads: int | None = None, timeout: float | None = None) -> Forms:
    """Gives `CANONICAL`, and the minlex form that equivalent puzzles share."""
    job = _Job(puzzles, threads, timeout)
    forms = np.zeros((job.size, 81), np.uint8)
    job.insist_on_digits(_native.canon_grids(job.native, forms))
    return Forms(forms.reshape(job.cells.shape), job.status)


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    distinct: bool = False,
    shard: Pair | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    **order: Unpack[Order],
) -> Generated:
    """The puzzles of `kagiru.generate`, with their solutions. `timeout` is for the whole run."""
    fields = checked("generate", order, Order.__optional_keys__ - {"word"})
    fields |= {"n": n, "seed": seed, "distinct": distinct, "shard": shard, "timeout": timeout}
    run = generation(fields, threads)
    try:
        puzzles, solutions = (np.zeros((run.size, 81), np.uint8) for _ in range(2))
    except (MemoryError, ValueError):
        raise invalid("n", "so many puzzles do not fit in memory") from None
    made, ending = run.fill(puzzles, solutions)
    insist_on_all(ending, made, run.size, Generated(puzzles[:made], solutions[:made]))
    return Generated(puzzles, solutions)
