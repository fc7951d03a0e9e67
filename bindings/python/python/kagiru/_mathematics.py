"""Counts of grids, graphs, the linear programme and timetables."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from ._api import Reply, finished, send
from ._files import PathLike, path_of, text_of
from ._input import PuzzleLike, puzzle_of
from ._options import Board, Geometry, Shard, checked, text, wrong_type
from ._results import Candidate, Result, build

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _integer(digits: str) -> int:
    """`int` alone refuses more than 4,300 digits."""
    return int(Decimal(digits))


def _text(name: str, value: PathLike | None) -> str | None:
    return text_of(path_of(name, value)) if isinstance(value, os.PathLike) else value


def _subject(puzzle: PuzzleLike | None, options: Board) -> Reply:
    """The fields for a puzzle, or else for the empty one that the options describe."""
    if puzzle is None:
        return checked(options, Board.__optional_keys__)
    return {"puzzle": puzzle_of(puzzle, options)}


class Counting(Geometry, total=False):
    distinct: bool
    latin: int | None
    shard: Shard | None
    threads: int | None
    timeout: float | None


@overload
def enumerate(**options: Unpack[Counting]) -> int: ...
@overload
def enumerate(*, classes: Literal[True], **options: Unpack[Counting]) -> dict[str, Any]: ...
@overload
def enumerate(*, bands: Literal[True], **options: Unpack[Counting]) -> dict[str, Any]: ...
@overload
def enumerate(*, bounds: Literal[True], **options: Unpack[Counting]) -> dict[str, Any]: ...
def enumerate(
    *, classes: bool = False, bands: bool = False, bounds: bool = False, **options: Unpack[Counting]
) -> int | dict[str, Any]:
    """The number of full grids of a `shape` under some `rules`, or of Latin squares of a side.

    `distinct` counts the essentially different ones. With `classes` (beside `distinct`), `bands`
    or `bounds`, it gives the table that the command writes with `--json`.
    """
    threads, timeout = options.pop("threads", None), options.pop("timeout", None)
    fields = checked(options, Counting.__optional_keys__)
    tables: Reply = {"classes": classes, "bands": bands, "bounds": bounds}
    reply = finished(send("enumerate", threads=threads, timeout=timeout, **fields | tables))
    return reply if any(tables.values()) else int(reply["count"])


@dataclass(frozen=True, kw_only=True)
class GraphInfo(Result):
    """The size of a graph, and the fewest colours that it needs."""

    vertices: int
    edges: int
    degree: int
    """The highest."""
    chromatic_number: int


@dataclass(frozen=True, kw_only=True)
class Colouring(Result):
    """Colours for a graph, in which neighbours differ."""

    colours: int
    lower_bound: int
    colouring: dict[str, int] = field(hash=False)
    """The colour of each vertex, from 1."""


@dataclass(frozen=True, kw_only=True)
class Polynomial(Result):
    """The number of colourings as a function of the number of colours."""

    coefficients: tuple[int, ...]
    """From the highest power down."""
    holds_from: int
    """The least number of colours for which it holds."""

    def __str__(self) -> str:
        return str(self.json["polynomial"])


@dataclass(frozen=True, kw_only=True)
class Cut(Result):
    """The fewest edges whose loss splits a graph, and the vertices on one side."""

    cut: int
    side: tuple[str, ...]


class Source(Board, total=False):
    dimacs: PathLike | None
    map: PathLike | None
    timeout: float | None


@overload
def graph(
    question: Literal["info"], puzzle: PuzzleLike | None = None, **source: Unpack[Source]
) -> GraphInfo: ...
@overload
def graph(
    question: Literal["colour"],
    puzzle: PuzzleLike | None = None,
    *,
    method: str | None = None,
    **source: Unpack[Source],
) -> Colouring | None: ...
@overload
def graph(
    question: Literal["polynomial"], puzzle: PuzzleLike | None = None, **source: Unpack[Source]
) -> Polynomial: ...
@overload
def graph(
    question: Literal["polynomial"],
    puzzle: PuzzleLike | None = None,
    *,
    at: int,
    **source: Unpack[Source],
) -> int: ...
@overload
def graph(
    question: Literal["mincut"], puzzle: PuzzleLike | None = None, **source: Unpack[Source]
) -> Cut: ...
def graph(
    question: str,
    puzzle: PuzzleLike | None = None,
    *,
    method: str | None = None,
    at: int | None = None,
    **source: Unpack[Source],
) -> GraphInfo | Colouring | Polynomial | Cut | int | None:
    """Answers `"info"`, `"colour"`, `"polynomial"` or `"mincut"` for a graph.

    That is the graph of a puzzle, of a `shape`, or the text or `Path` in `dimacs` or `map`.
    `"colour"` gives None if the givens clash. `at` gives the polynomial's value there.
    """
    dimacs, regions = _text("dimacs", source.pop("dimacs", None)), source.pop("map", None)
    fields: Reply = {
        "dimacs": dimacs,
        "map": _text("map", regions),
        "timeout": source.pop("timeout", None),
    }
    subject = _subject(puzzle, source) | fields
    reply = send("graph", question=text("question", question), method=method, at=at, **subject)
    finished(reply, reply if len(reply) > 1 else None)
    if "value" in reply:
        return _integer(reply["value"])
    if "coefficients" in reply:
        return build(Polynomial, reply, coefficients=tuple(map(_integer, reply["coefficients"])))
    if "colouring" in reply:
        colouring = dict(zip(reply["names"], reply["colouring"], strict=True))
        return build(Colouring, reply, colouring=colouring)
    if "cut" in reply:
        return build(Cut, reply)
    return None if reply["status"] == "none" else build(GraphInfo, reply)


@dataclass(frozen=True, kw_only=True)
class Relaxation(Result):
    """A point of a puzzle's linear programme, whose variables may lie anywhere from 0 to 1."""

    status: str
    """`fixed` if it is the only point, or else `fractional`, `multiple` or `none`."""
    variables: int
    equations: int
    integral: bool
    weights: dict[Candidate, Fraction] = field(hash=False, repr=False)
    """Those that are not 0."""
    rank: int | None = None
    """That of the equations, if it was asked for."""


def lp(
    puzzle: PuzzleLike | None = None,
    *,
    rank: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    **options: Unpack[Board],
) -> Relaxation:
    """Solves the relaxation of a puzzle, or of the empty one of a `shape`."""
    reply = finished(send("lp", rank=rank, seed=seed, timeout=timeout, **_subject(puzzle, options)))
    weights = {Candidate(w["cell"], w["digit"]): Fraction(w["exact"]) for w in reply["weights"]}
    return build(Relaxation, reply, weights=weights)


class Lesson(NamedTuple):
    """A class with a teacher in a period."""

    class_: str
    teacher: str
    period: str


@dataclass(frozen=True, kw_only=True)
class Timetable(Result):
    """The lessons of a week, or the demands that rule it out."""

    status: str
    """`solved` or `none`."""
    lessons: tuple[Lesson, ...]
    clash: tuple[str, ...]
    reason: str | None = None


def timetable(text: PathLike, *, timeout: float | None = None) -> Timetable:
    """Completes a timetable, whose demands are CSV or TOML text, or in the file at a `Path`."""
    if text is None:
        raise wrong_type("text", "a string or a Path", text)
    reply = finished(send("timetable", text=_text("text", text), timeout=timeout))
    lessons = [Lesson(at["class"], at["teacher"], at["period"]) for at in reply.get("lessons", ())]
    clash = tuple(demand["text"] for demand in reply.get("clash", ()))
    return build(Timetable, reply, lessons=tuple(lessons), clash=clash)
