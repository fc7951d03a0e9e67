"""Hints, explanations and ratings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._api import Reply, ask, finished, insist_on_unique, send, with_givens
from ._input import PuzzleLike, puzzle_of, with_progress
from ._options import Board, Names, checked
from ._results import Explanation, Hint, Rating, Technique, build, steps_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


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


def rate(
    puzzle: PuzzleLike,
    *,
    max: float | None = None,
    invariant: bool = False,
    se_only: bool = False,
    eppstein_uniqueness: bool = False,
    timeout: float | None = None,
    **options: Unpack[Board],
) -> Rating:
    """How hard a puzzle with one solution is.

    The work ends once the rating passes `max`. `invariant` rates the canonical form, so that
    equivalent puzzles get one figure. `se_only` skips the papers' scores.
    """
    reply = ask(
        "rate",
        puzzle_of(puzzle, options),
        max=max,
        invariant=invariant,
        se_only=se_only,
        eppstein_uniqueness=eppstein_uniqueness,
        timeout=timeout,
    )
    uses = {use["technique"]: use["count"] for use in reply["techniques"]}
    return build(Rating, reply, techniques=uses)
