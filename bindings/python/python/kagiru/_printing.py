"""Puzzles from and to files: text and pictures."""

from __future__ import annotations

import contextlib
import os
from typing import IO, TYPE_CHECKING, Any, Literal, TypedDict, overload

from . import _native
from ._api import ask, send, warn
from ._errors import InvalidInput, invalid
from ._files import PathLike, path_of, replace
from ._input import PuzzleLike, puzzle_of
from ._native import Puzzle
from ._options import Board, Names, flag, spelt, split_board, text

if TYPE_CHECKING:
    from typing_extensions import Unpack


def unreadable(file: str, line: int | None, column: int | None, cause: str) -> InvalidInput:
    place = ":".join(str(part) for part in (file, line, column) if part is not None)
    return InvalidInput(f"{place}: {cause}", "source", line, column)


def _is_text(source: str, board: dict[str, str]) -> bool:
    if "\n" in source:
        return True
    with contextlib.suppress(InvalidInput):
        _native.parse("source", text("source", source), board)
        return not os.path.exists(source)
    return False


def read(
    source: PathLike | bytes | IO[str] | IO[bytes],
    *,
    skip_invalid: bool = False,
    **options: Unpack[Board],
) -> list[Puzzle]:
    """The puzzles of a file in any format: a path, an open file, or its bytes.

    A string is the text itself if it has several lines, or if it names no file and is a puzzle.
    A record that cannot be read raises `InvalidInput`, or with `skip_invalid` gives a warning.
    """
    board, is_lenient = spelt(options, Board.__optional_keys__), flag("skip_invalid", skip_invalid)
    if isinstance(source, bytes | bytearray | memoryview):
        name, data = "source", bytes(source)
    elif hasattr(source, "read"):
        name, content = str(getattr(source, "name", "source")), source.read()
        data = text("source", content).encode() if isinstance(content, str) else bytes(content)
    elif isinstance(source, str) and _is_text(source, board):
        name, data = "source", text("source", source).encode()
    else:
        path = path_of("source", source)
        name, data = str(path), path.read_bytes()
    puzzles, flaws, _ = _native.read(data, board)
    if flaws:
        error = unreadable(name, *flaws[0])
        if not is_lenient:
            raise error
        warn(f"skipped {len(flaws)} of {len(puzzles)} records; the first is {error}")
    return [puzzle for puzzle in puzzles if puzzle is not None]


def convert(puzzle: PuzzleLike, to: str, **options: Unpack[Board]) -> str:
    """The puzzle in a format such as `"grid"`, `"sdk"` or `"f-puzzles"`."""
    return str(send("convert", puzzle=puzzle_of(puzzle, options), to=text("to", to))["puzzle"])


class _Subject(TypedDict, total=False):
    solution: bool
    hint: bool
    nudge: bool
    step: int | None
    explain: bool
    path: bool
    graph: bool
    lattice: bool
    fractions: bool
    tree: bool


class Picture(_Subject, Board, total=False):
    method: str | None
    essential: bool
    choose: Names | None
    technique: Names | None
    no_uniqueness: bool
    yaw: float | None
    pitch: float | None
    seed: int | None
    point: str | None
    nodes: int | None
    candidates: bool
    coordinates: bool
    monochrome: bool
    large_print: bool
    no_heading: bool
    caption: str | None
    width: int | None
    paper: str | None
    timeout: float | None


def _take_subject(fields: dict[str, Any]) -> dict[str, Any]:
    """Takes the flag that says what is drawn, and gives the JSON interface's fields for it."""
    flags = sorted(_Subject.__optional_keys__ - {"step"})
    raised = [name for name in flags if flag(name, fields.pop(name, False))]
    raised += ["step"] if fields.get("step") is not None else []
    if len(raised) > 1:
        raise invalid(raised[0], f"it cannot go with {raised[1]}")
    if raised == ["nudge"]:
        return {"subject": "hint", "strength": 1}
    return {"subject": raised[0].replace("explain", "explanation")} if raised else {}


@overload
def render(
    puzzle: PuzzleLike, *, to: Literal["svg"] = ..., output: None = None, **look: Unpack[Picture]
) -> str: ...
@overload
def render(
    puzzle: PuzzleLike, *, to: Literal["png", "pdf"], output: None = None, **look: Unpack[Picture]
) -> bytes: ...
@overload
def render(
    puzzle: PuzzleLike, *, to: str | None = None, output: PathLike, **look: Unpack[Picture]
) -> None: ...
def render(
    puzzle: PuzzleLike,
    *,
    to: str | None = None,
    output: PathLike | None = None,
    **look: Unpack[Picture],
) -> str | bytes | None:
    """A picture: SVG as text, or PNG or PDF as bytes. With `output`, it goes to that file.

    It shows the puzzle, or one of `solution`, `hint`, `nudge`, `step=N`, `explain` (a PDF), `path`,
    `graph`, `lattice`, `fractions` and `tree`.
    """
    board, fields = split_board(look, Picture.__optional_keys__)
    shown = _take_subject(fields) | {
        "heading": not flag("no_heading", fields.pop("no_heading", False))
    }
    path = None if output is None else path_of("output", output)
    usual = "pdf" if look.get("explain") else "svg"
    kind = text("to", to) if to is not None else path.suffix[1:].lower() if path else usual
    if kind not in ("svg", "png", "pdf"):
        raise invalid("output" if to is None else "to", "the formats are svg, png and pdf")
    reply = ask("render", puzzle_of(puzzle, board), to=kind, verbatim=shown, **fields)
    if "file" not in reply:
        reason = reply["reason"]
        raise invalid("step" if reason.startswith("there is no step") else "puzzle", reason)
    picture: bytes = reply["file"]
    if path:
        replace(path, picture)
        return None
    return picture.decode() if kind == "svg" else picture
