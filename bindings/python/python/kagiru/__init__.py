"""A Sudoku engine for classic and variant puzzles of any size.

>>> import kagiru
>>> print(kagiru.solve("....13.....2.1.."))
4231132434122143

A puzzle is text, rows of numbers, an array or a `Puzzle`. Keyword arguments have the names of the
command line's options. `kagiru.batch` works on NumPy arrays, and `kagiru.dask` on a cluster.
"""

import importlib as _importlib
import typing as _typing

from ._book import book
from ._errors import Error, InvalidInput, Stuck, Timeout, UnreadRules
from ._making import canon, equivalent, generate, minimize, shuffle
from ._mathematics import (
    Colouring,
    Cut,
    GraphInfo,
    Lesson,
    Polynomial,
    Relaxation,
    Timetable,
    graph,
    lp,
    timetable,
)
from ._mathematics import enumerate as enumerate
from ._native import VERSION as _VERSION
from ._native import Puzzle
from ._printing import convert, read, render
from ._results import (
    Candidate,
    Diagnosis,
    Estimate,
    Explanation,
    Hint,
    Rating,
    Stage,
    Step,
    Technique,
)
from ._solving import check, count, solve
from ._teaching import explain, hint, rate, techniques
from ._unique import MultipleSolutions, NoSolution

__version__: str = _VERSION

# `enumerate` is left out, so that `import *` does not hide the built-in one.
__all__ = [
    "Candidate",
    "Colouring",
    "Cut",
    "Diagnosis",
    "Error",
    "Estimate",
    "Explanation",
    "GraphInfo",
    "Hint",
    "InvalidInput",
    "Lesson",
    "MultipleSolutions",
    "NoSolution",
    "Polynomial",
    "Puzzle",
    "Rating",
    "Relaxation",
    "Stage",
    "Step",
    "Stuck",
    "Technique",
    "Timeout",
    "Timetable",
    "UnreadRules",
    "book",
    "canon",
    "check",
    "convert",
    "count",
    "equivalent",
    "explain",
    "generate",
    "graph",
    "hint",
    "lp",
    "minimize",
    "rate",
    "read",
    "render",
    "shuffle",
    "solve",
    "techniques",
    "timetable",
]

# Pickles and tracebacks then hold the public names, and the private modules stay free to change.
for _name in [*__all__, "enumerate"]:
    if globals()[_name].__module__ != __name__:
        globals()[_name].__module__ = __name__

if _typing.TYPE_CHECKING:
    from . import batch as batch
    from . import dask as dask
else:

    def __getattr__(name):
        # These need packages that the rest does without.
        if name in ("batch", "dask"):
            return _importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
