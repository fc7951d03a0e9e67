"""What the calls on one puzzle return."""

from __future__ import annotations

import dataclasses
import html
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from ._api import Reply, finished, send
from ._native import Puzzle


@dataclass(frozen=True, kw_only=True)
class Result:
    json: dict[str, Any] = field(repr=False, compare=False)
    """What the command writes with `--json`. It may say more than the other attributes."""


_R = TypeVar("_R", bound=Result)


def build(kind: type[_R], reply: Reply, **converted: Any) -> _R:
    """Takes the attributes that are not `converted` from the reply as they are, lists as tuples."""
    names = {each.name for each in dataclasses.fields(kind)} & reply.keys()
    taken = {name: reply[name] for name in names}
    taken = {name: tuple(item) if isinstance(item, list) else item for name, item in taken.items()}
    return kind(json=reply, **taken | converted)


class Candidate(NamedTuple):
    """A symbol in a cell, such as `("r1c2", "7")`."""

    cell: str
    digit: str


def candidates(items: Iterable[Reply]) -> tuple[Candidate, ...]:
    return tuple(Candidate(item["cell"], item["digit"]) for item in items)


@dataclass(frozen=True, kw_only=True)
class Estimate(Result):
    """A number of solutions, and its 95% interval."""

    count: int
    low: int
    high: int | None
    """None if no probe reached a solution, and `count` is only a lower bound."""
    exact: bool
    unread_rules: bool = False
    """Whether it is only for the rules that were read."""


@dataclass(frozen=True, kw_only=True)
class Diagnosis(Result):
    """Whether a puzzle is sound, and why not. What belongs to another status is empty."""

    status: str
    """`unique`, `multiple` or `none`."""
    reason: str
    complete: bool
    """False if the time ran out before all the reasons were found."""
    count: int
    exact: bool
    """False if there may be more than `count` solutions."""
    conflicts: tuple[tuple[str, ...], ...] = ()
    """The cells of each set of givens that breaks a rule outright."""
    core: tuple[str, ...] = ()
    """The cells of some givens that allow no solution between them."""
    fixes: tuple[dict[str, Any], ...] = field(default=(), hash=False)
    """Changes of one given that leave one solution, the likeliest first."""
    differing_cells: tuple[str, ...] = ()
    suggested_clues: tuple[Candidate, ...] = ()
    """Further givens that together leave one solution."""
    minimal: bool | None = None
    redundant_clues: tuple[str, ...] = ()
    wrong_cells: tuple[str, ...] = ()
    """Where a player's entries or marks are wrong."""
    unread_rules: bool = False
    """Whether it is only for the rules that were read. It then has no advice about clues."""
    mismatch: str | None = None
    """If the solution that came with the puzzle is wrong, the first cell that shows it."""

    def __str__(self) -> str:
        return f"{'mismatch' if self.mismatch else self.status}: {self.reason}"


@dataclass(frozen=True, kw_only=True)
class Step(Result):
    """One deduction. What a weak hint holds back is None or empty."""

    technique: str | None
    text: str
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    _picture: dict[str, Any] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        picture: bytes = finished(send("render", **self._picture))["file"]
        return picture.decode()

    def _repr_html_(self) -> str:
        return (
            f"<figure>{self._repr_svg_()}<figcaption>{html.escape(self.text)}</figcaption></figure>"
        )


def steps_of(reply: Reply, picture: dict[str, Any]) -> tuple[Step, ...]:
    """`picture` is the request that draws any of them, but for the step's number."""
    return tuple(
        build(
            Step,
            step,
            placements=candidates(step["placements"]),
            eliminations=candidates(step["eliminations"]),
            _picture=picture | {"step": number},
        )
        for number, step in enumerate(reply.get("steps", ()), 1)
    )


@dataclass(frozen=True, kw_only=True)
class Hint(Result):
    """What to do next."""

    status: str
    """`found`, `mistake` in the player's entries or marks, `solved` or `stuck`."""
    text: str
    steps: tuple[Step, ...]
    wrong_cells: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return "".join(step._repr_html_() for step in self.steps) or html.escape(self.text)


@dataclass(frozen=True, kw_only=True)
class Explanation(Result):
    """The steps from a position towards the solution."""

    status: str
    """`solved`, `stuck`, or `mistake` in the player's entries or marks."""
    text: str = field(repr=False)
    steps: tuple[Step, ...]
    grid: Puzzle | None
    """Where the steps end. None after a mistake."""
    wrong_cells: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{html.escape(step.text)}</li>" for step in self.steps)
        return f"<ol>{items}</ol>" if items else html.escape(self.text)


@dataclass(frozen=True, kw_only=True)
class Technique(Result):
    """A way to deduce, whose `name` the options `technique` and `needs` take."""

    name: str
    title: str
    family: str
    uniqueness: bool
    """Whether it assumes that there is one solution."""


class Stage(NamedTuple):
    """A part of a typical player's solve, which ends when some cells are filled."""

    blanks: int
    """The blank cells at its start."""
    moves: int
    """The moves on offer then."""
    minutes: float
    stall: str | None
    """If the player stalls, what it takes to go on."""
    cells: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Rating(Result):
    """How hard a puzzle is, on the scale of Sudoku Explainer 1.2.1 and on the papers'."""

    se: float
    """The hardest step."""
    exact: bool
    """False if the rating passed `max`. The figures are then lower bounds, with no level."""
    level: str | None
    stars: int | None
    pearl: float
    """The hardest step up to the first placement."""
    diamond: float
    """The first step."""
    comparable: bool
    """Whether it can stand beside published ratings, which are for the plain 9x9 Sudoku."""
    steps: int
    techniques: dict[str, int] = field(hash=False)
    """How often each is used, from the easiest."""
    minutes: float | None = None
    """The time that a typical player needs."""
    timeline: tuple[Stage, ...] | None = None
    """Where that goes, with `timeline=True`."""
    inkala: float | None
    eppstein: int | None

    def __str__(self) -> str:
        return f"{self.se:.1f} {self.level}" if self.exact else f">={self.se:.1f}"
