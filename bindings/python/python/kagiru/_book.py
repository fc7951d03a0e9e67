"""Books, which are made from a manifest or from keywords that stand for one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native
from ._api import Reply, finished, send
from ._errors import InvalidInput, invalid
from ._files import PathLike, path_of, replace, text_of
from ._input import PuzzleLike, puzzle_of
from ._options import checked, flag, text, wrong_type

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Front(TypedDict, total=False):
    title: str | None
    subtitle: str | None
    author: str | None
    imprint: str | None
    introduction: str | None


class _Layout(TypedDict, total=False):
    paper: str | None
    margin: str | None
    gutter: str | None
    per_page: int | None
    solutions_per_page: int | None
    large_print: bool
    colour: bool
    no_levels: bool


class Design(_Front, _Layout, total=False):
    pass


def book(
    puzzles: Iterable[PuzzleLike] | None = None,
    *,
    order: str | None = None,
    manifest: Mapping[str, Any] | PathLike | None = None,
    output: PathLike | None = None,
    by_level: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    **design: Unpack[Design],
) -> bytes:
    """A PDF of some `puzzles`, of an `order` such as `"50 easy, 20 hard"`, or of both.

    The design may have `title`, `subtitle`, `author`, `imprint`, `introduction`, `paper`, `margin`,
    `gutter`, `per_page`, `solutions_per_page`, `large_print`, `colour` and `no_levels`. In place
    of all these, `manifest` is a mapping of a manifest's keys, or the path of its file. The PDF is
    also written to `output`.
    """
    path = None if output is None else path_of("output", output)
    keys = checked(design, Design.__optional_keys__)
    run: Reply = {"seed": seed, "threads": threads, "timeout": timeout}
    if manifest is None:
        sections = _sections(puzzles, order, by_level)
        try:
            reply = _send(_manifest(keys, sections), run)
        except InvalidInput as error:
            if error.argument != "manifest":
                raise
            name = _culprit(keys, str(error)) or ("puzzles" if order is None else "order")
            raise invalid(name, str(error).removeprefix("manifest: ")) from None
    elif keys or by_level or order is not None or puzzles is not None:
        raise invalid("manifest", "it describes the whole book, so put the other options in it")
    elif isinstance(manifest, str | os.PathLike):
        reply = _send(text_of(path_of("manifest", manifest)), run)
    elif isinstance(manifest, Mapping):
        reply = _send(dict(manifest), run)
    else:
        raise wrong_type("manifest", "a mapping or a path", manifest)
    if "causes" in reply:
        raise InvalidInput("\n".join(reply["causes"]))
    pdf: bytes = reply["file"]
    if path:
        replace(path, pdf)
    return pdf


def _send(manifest: object, run: Reply) -> Reply:
    return finished(send("book", verbatim={"manifest": manifest}, **run))


def _manifest(keys: Reply, sections: list[Reply]) -> Reply:
    layout = {name: keys[name] for name in _Layout.__optional_keys__ & keys.keys()}
    front = {name: value for name, value in keys.items() if name not in layout}
    layout |= {"levels": False} if layout.pop("no_levels", False) else {}
    return front | {"layout": layout, "sections": sections}


def _culprit(keys: Reply, message: str) -> str | None:
    """The keyword that alone gets this refusal, which only speaks of the manifest."""
    for name, value in keys.items():
        try:
            _send(_manifest({name: value}, [{"order": "1 easy 4x4"}]), {"seed": 1})
        except InvalidInput as error:
            if str(error) == message:
                return name
    return None


def _sections(
    puzzles: Iterable[PuzzleLike] | None, order: str | None, by_level: bool
) -> list[dict[str, Any]]:
    sections: list[dict[str, Any]] = []
    if isinstance(puzzles, str | Mapping) or not isinstance(puzzles, Iterable | None):
        raise wrong_type("puzzles", "a list of puzzles", puzzles)
    if puzzles is not None:
        listed = [
            puzzle_of(each, {}, f"puzzles[{at}]")._record() for at, each in enumerate(puzzles)
        ]
        if listed:
            sections.append({"puzzles": listed, "by_level": flag("by_level", by_level)})
    if order is not None:
        sections += [{"order": item} for item in _native.split_orders(text("order", order))]
    if not sections:
        raise invalid("puzzles", "give some, or an order or a manifest")
    return sections
