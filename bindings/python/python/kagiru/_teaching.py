"""Hints, explanations and ratings."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, overload

from ._api import Reply, finished, send, with_givens
from ._errors import invalid
from ._input import PuzzleLike, question, with_progress
from ._native import Puzzle
from ._options import text
from ._results import Explanation, Hint, Rating, Stage, Step, Technique, build, steps_of
from ._schema import ExplainOptions, HintOptions, RateOptions
from ._unique import ask, insist_on_unique

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _words(reply: Reply) -> str:
    lines = "\n".join(step["text"] for step in reply.get("steps", ()))
    return str(reply.get("text") or lines or reply["status"])


def _steps(reply: Reply, subject: str, puzzle: Puzzle, fields: Reply) -> tuple[Step, ...]:
    picture = {name: fields[name] for name in fields.keys() - {"timeout", "scenes"}}
    return steps_of(reply, picture | {"puzzle": puzzle, "subject": subject})


def hint(
    puzzle: PuzzleLike, *, progress: PuzzleLike | None = None, **options: Unpack[HintOptions]
) -> Hint:
    """The next step, from the givens or from a player's `progress`.

    `strength` 1 only says where to look, and 2 adds the technique. `all` gives every step that is
    possible now, and `to_placement` those up to the next digit.
    """
    puzzle, fields = question("hint", puzzle, options)
    puzzle = with_progress(puzzle, progress)
    reply = ask("hint", puzzle, **fields)
    return build(Hint, reply, text=_words(reply), steps=_steps(reply, "hint", puzzle, fields))


def explain(
    puzzle: PuzzleLike, *, progress: PuzzleLike | None = None, **options: Unpack[ExplainOptions]
) -> Explanation:
    """Every step to the solution. `essential` leaves out those that it does not need."""
    puzzle, fields = question("explain", puzzle, options)
    puzzle = with_progress(puzzle, progress)
    reply = send("explain", puzzle=puzzle, **fields)
    insist_on_unique(puzzle, reply["status"])
    steps = _steps(reply, "step", puzzle, fields)
    grid = with_givens(puzzle, reply["grid"]) if "grid" in reply else None
    explanation = build(Explanation, reply, text=_words(reply), steps=steps, grid=grid)
    finished(reply, explanation)
    return explanation


def techniques() -> list[Technique]:
    """All that `hint` and `explain` know."""
    return [build(Technique, each) for each in send("techniques")["techniques"]]


@functools.cache
def _scales() -> list[str]:
    return list(send("about")["scales"])


@overload
def rate(puzzle: PuzzleLike, *, scale: None = None, **options: Unpack[RateOptions]) -> Rating: ...
@overload
def rate(puzzle: PuzzleLike, *, scale: str, **options: Unpack[RateOptions]) -> Any: ...
def rate(puzzle: PuzzleLike, *, scale: str | None = None, **options: Unpack[RateOptions]) -> Any:
    """How hard a puzzle with one solution is.

    A `scale` such as `"se"` or `"level"` gives that figure alone, at far less cost, or None if the
    rating passes `max`, where the work ends. `invariant` rates the canonical form, so that
    equivalent puzzles get one figure.
    """
    puzzle, fields = question("rate", puzzle, options)
    if scale is None:
        reply = ask("rate", puzzle, **fields)
        uses = {use["technique"]: use["count"] for use in reply["techniques"]}
        stages = (
            Stage(**each | {"cells": tuple(each["cells"])}) for each in reply.get("timeline", ())
        )
        timeline = tuple(stages) if "timeline" in reply else None
        return build(Rating, reply, techniques=uses, timeline=timeline)
    if text("scale", scale) not in _scales():
        raise invalid("scale", f"the choices are {', '.join(_scales())}")
    fields["se_only"] = not scale.startswith(("inkala", "eppstein"))
    fields["timeline"] = scale == "minutes"  # It brings the minutes without the papers' scores.
    reply = ask("rate", puzzle, **fields)
    return reply[scale.replace("-", "_")] if reply["exact"] else None
