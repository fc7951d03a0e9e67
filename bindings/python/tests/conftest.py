import subprocess
import sysconfig
from pathlib import Path

import pytest

import kagiru

COMMAND = str(Path(sysconfig.get_path("scripts")) / "kagiru")

EASY = "...9..728278..3.1..9....64..5..6.2....6...3...1..5....1..7.6.34...5.4...7491..8.5"
CLASHING = "77" + "." * 79
LOOSE = EASY[:60] + "." * 21
EMPTY = "." * 81


def command(*arguments, input=""):
    """The lines that the installed command prints."""
    call = [COMMAND, *map(str, arguments)]
    result = subprocess.run(call, input=input, capture_output=True, text=True, timeout=120)
    return result.stdout.splitlines()


def lines(items):
    return "".join(f"{item}\n" for item in items)


def contents(folder):
    return {entry.name: entry.read_bytes() for entry in folder.iterdir()}


@pytest.fixture(scope="session")
def mixed():
    """Lines of puzzles with one solution, several and none."""
    return [*map(str, kagiru.generate(60, seed=3, se="..4.4")), LOOSE, CLASHING, EASY]
