"""Hints, explanations and ratings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from ._api import Reply, ask, finished, insist_on_unique, send, with_givens
from ._errors import invalid
from ._input import PuzzleLike, puzzle_of, with_progress
from ._options import Board, Names, checked, split_board, text
from ._results import Explanation, Hint, Rating, Technique, build, steps_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


_QUICK_SCALES = ("se", "pearl", "diamond", "level", "stars")
_SCALES = (*_QUICK_SCALES, "inkala", "eppstein")


def _words(reply: Reply) -> str:
    lines = "\n".join(step["text"] for step in reply.get("steps", ()))
    return str(reply.get("text") or lines or reply["status"])


def hint(
    puzzle: PuzzleLike,
    *,
    progress: PuzzleLike | None = None,
    strength: int | None = None,
    all: bool = False,
    to_placement: bool = False,
    technique: Names | None = None,
    no_uniqueness: bool = False,
    timeout: float | None = None,
    **options: Unpack[Board],
) -> Hint:
    """The next step, from the givens or from a player's `progress`.

    `strength` 1 only says where to look, and 2 adds the technique. `all` gives every step that is
    possible now, and `to_placement` those up to the next digit.
    """
    puzzle = with_progress(puzzle_of(puzzle, options), progress)
    extent = {"strength": strength, "all": all, "to_placement": to_placement}
    fields = checked(extent | {"technique": technique, "no_uniqueness": no_uniqueness})
    reply = ask("hint", puzzle, timeout=timeout, **fields)
    steps = steps_of(reply, fields | {"puzzle": puzzle, "subject": "hint"})
    return build(Hint, reply, text=_words(reply), steps=steps)


def explain(
    puzzle: PuzzleLike,
    *,
    progress: PuzzleLike | None = None,
    method: str | None = None,
    essential: bool = False,
    choose: Names | None = None,
    technique: Names | None = None,
    no_uniqueness: bool = False,
    timeout: float | None = None,
    **options: Unpack[Board],
) -> Explanation:
    """Every step to the solution. `essential` leaves out those that it does not need."""
    puzzle = with_progress(puzzle_of(puzzle, options), progress)
    path = {"method": method, "essential": essential, "choose": choose}
    fields = checked(path | {"technique": technique, "no_uniqueness": no_uniqueness})
    reply = send("explain", puzzle=puzzle, timeout=timeout, **fields)
    insist_on_unique(puzzle, reply["status"])
    steps = steps_of(reply, fields | {"puzzle": puzzle, "subject": "step"})
    grid = with_givens(puzzle, reply["grid"]) if "grid" in reply else None
    explanation = build(Explanation, reply, text=_words(reply), steps=steps, grid=grid)
    finished(reply, explanation)
    return explanation


def techniques() -> list[Technique]:
    """All that `hint` and `explain` know."""
    return [build(Technique, each) for each in send("techniques")["techniques"]]


class Rater(Board, total=False):
    max: float | None
    invariant: bool
    eppstein_uniqueness: bool
    timeout: float | None


@overload
def rate(puzzle: PuzzleLike, *, scale: None = None, **options: Unpack[Rater]) -> Rating: ...
@overload
def rate(puzzle: PuzzleLike, *, scale: str, **options: Unpack[Rater]) -> Any: ...
def rate(puzzle: PuzzleLike, *, scale: str | None = None, **options: Unpack[Rater]) -> Any:
    """How hard a puzzle with one solution is.

    A `scale` such as `"se"` or `"level"` gives that figure alone, at far less cost, or None if the
    rating passes `max`, where the work ends. `invariant` rates the canonical form, so that
    equivalent puzzles get one figure.
    """
    if scale is not None and text("scale", scale) not in _SCALES:
        raise invalid("scale", f"the choices are {', '.join(_SCALES)}")
    board, fields = split_board(options, Rater.__optional_keys__)
    reply = ask("rate", puzzle_of(puzzle, board), se_only=scale in _QUICK_SCALES, **fields)
    if scale is not None:
        return reply[scale] if reply["exact"] else None
    uses = {use["technique"]: use["count"] for use in reply["techniques"]}
    return build(Rating, reply, techniques=uses)
