import copy
import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import EASY

import kagiru
from kagiru import Puzzle

NUMBERS = [0 if cell == "." else int(cell) for cell in EASY]
ROWS = [NUMBERS[start : start + 9] for start in range(0, 81, 9)]


@pytest.mark.parametrize(
    "source",
    [
        EASY.replace(".", "0"),
        NUMBERS,
        ROWS,
        tuple(map(tuple, ROWS)),
        [[number or None for number in row] for row in ROWS],
        [list(EASY[start : start + 9]) for start in range(0, 81, 9)],
        [EASY[start : start + 9] for start in range(0, 81, 9)],
        list(EASY),
        np.array(ROWS, ">i2"),
        np.array(NUMBERS, np.uint8),
        list(np.array(ROWS)),
        [list(row) for row in np.array(ROWS)],
        Puzzle(EASY),
        Puzzle(EASY).json,
    ],
)
def test_every_form_gives_the_same_puzzle(source):
    puzzle = Puzzle(source)
    assert (str(puzzle), puzzle.rows, puzzle) == (EASY, ROWS, Puzzle(EASY))
    assert hash(puzzle) == hash(Puzzle(EASY))


@pytest.mark.parametrize(
    "order",
    [{"shape": (2, 3)}, {"shape": "3x2"}, {"shape": "4x4", "grids": True}, {"rules": "semi-magic"}],
)
def test_rows_read_back(order):
    (puzzle,) = kagiru.generate(seed=1, **order)
    board = {name: value for name, value in order.items() if name != "grids"}
    assert Puzzle(puzzle.rows, **board) == Puzzle(np.asarray(puzzle), **board) == puzzle


@pytest.mark.parametrize(
    "order", [{}, {"word": "KAHDEKSAN"}, {"shape": "2x3", "rules": "killer"}, {"rules": "jigsaw"}]
)
def test_pickles_and_reprs_hold_the_whole_puzzle(order):
    puzzle, other = kagiru.generate(2, seed=1, **order)
    for twin in pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle), eval(repr(puzzle)):
        assert twin == puzzle != other
        assert len({twin, puzzle, other}) == 2


def test_a_pickle_holds_the_versioned_record():
    kind, (record,) = Puzzle(EASY).__reduce__()
    assert (kind, json.loads(record)["version"]) == (Puzzle, 1)
    stored = b'ckagiru\nPuzzle\n(V{"format":"kagiru","version":%d,"givens":"%s"}\ntR.'
    assert pickle.loads(stored % (1, EASY.encode())) == Puzzle(EASY)
    with pytest.raises(kagiru.InvalidInput, match="version"):
        pickle.loads(stored % (2, EASY.encode()))


def test_rules_tell_puzzles_apart():
    assert (
        Puzzle(Puzzle(EASY), rules=["diagonal"]) == Puzzle(EASY, rules="diagonal") != Puzzle(EASY)
    )
    assert Puzzle(EASY) != EASY


def test_puzzles_and_steps_draw_themselves():
    steps = kagiru.explain(EASY).steps
    hints = kagiru.hint(EASY, all=True).steps
    weak = kagiru.hint(EASY, strength=1).steps[0]
    drawn = [Puzzle(EASY), steps[0], steps[-1], hints[-1], weak]
    pictures = [pickle.loads(pickle.dumps(each))._repr_svg_() for each in drawn]
    assert len(set(pictures)) == len(drawn)
    assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in pictures)
    assert pictures[1] in steps[0]._repr_html_()
