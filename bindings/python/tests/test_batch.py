import threading

import numpy as np
import pytest
from conftest import EASY, EMPTY, command, lines

import kagiru
from kagiru import batch
from kagiru.batch import Status


def words(statuses):
    return [Status(status).name.lower() for status in statuses]


def line(grid):
    return "".join(map(str, grid.ravel())).replace("0", ".")


@pytest.mark.parametrize("board", [{"shape": "2x3"}, {"rules": "windoku"}, {"shape": "3x3"}])
def test_other_boards_get_the_answers_of_one_puzzle_at_a_time(board):
    grids = np.array([puzzle.rows for puzzle in kagiru.generate(n=40, seed=1, **board)])
    for grid in grids[1::4]:
        grid.flat[np.flatnonzero(grid)[0]] = 0
    grids[2::4, 0, :2] = 1
    solutions, status = batch.solve(grids, threads=1, **board)
    found = [
        {"unique": line(grid), "multiple": f"{line(grid)} multiple", "none": "none"}[word]
        for grid, word in zip(solutions, words(status), strict=True)
    ]
    flags = [f"--{name}={value}" for name, value in board.items()]
    text = lines(map(line, grids))
    assert found == command("solve", *flags, input=text)
    assert set(words(status)) == {"unique", "multiple", "none"}
    counts, _ = batch.count(grids.reshape(40, -1), limit=5, **board)
    printed = command("count", "--limit=5", *flags, input=text)
    assert [str(count) for count in counts] == [count.lstrip(">=") for count in printed]


def test_cells_must_fit_another_board():
    with pytest.raises(kagiru.InvalidInput, match="36 cells"):
        batch.solve(np.zeros((2, 81), int), shape="2x3")
    with pytest.raises(kagiru.InvalidInput, match=r"\[0, 0\] is 7, and must be from 0 to 6"):
        batch.count(np.full((2, 36), 7), shape="2x3")
    with pytest.raises(TypeError, match="array of integers"):
        batch.solve([EASY], rules="diagonal")
    assert batch.solve(np.zeros((0, 6, 6), int), shape="2x3").solutions.shape == (0, 6, 6)


def test_answers_equal_the_commands(mixed):
    grids = batch.array(mixed)
    solutions, status = batch.solve(grids)
    solved = {"unique": "{}", "multiple": "{} multiple", "none": "none"}
    found = [
        solved[word].format(line(grid)) for grid, word in zip(solutions, words(status), strict=True)
    ]
    assert found == command("solve", input=lines(mixed))
    assert not solutions[status == Status.NONE].any()

    counts, status = batch.count(grids)
    assert list(map(str, counts)) == command("count", input=lines(mixed))
    assert words(status[-3:]) == ["multiple", "none", "unique"]

    forms, status = batch.canon(grids)
    assert list(map(line, forms)) == command("canon", input=lines(mixed))
    assert set(words(status)) == {"canonical"}

    ratings = batch.rate(grids)
    assert words(ratings.status[-3:]) == ["multiple", "none", "rated"]
    assert np.isnan(ratings.se[-3:-1]).all()
    for at in np.flatnonzero(ratings.status == Status.RATED):
        one = kagiru.rate(mixed[at])
        assert [column[at] for column in ratings[:4]] == [one.se, one.pearl, one.diamond, one.stars]

    minutes, status = batch.minutes(grids)
    shown = [
        word if np.isnan(time) else str(time)
        for time, word in zip(minutes, words(status), strict=True)
    ]
    assert shown == command("rate", "--scale", "minutes", input=lines(mixed))
    one = kagiru.rate(mixed[0], timeline=True)
    assert minutes[0] == one.minutes == kagiru.rate(mixed[0], scale="minutes")
    assert sum(len(stage.cells) for stage in one.timeline) == one.timeline[0].blanks


def test_limits_show_in_the_status():
    assert words(batch.solve([EMPTY], first=True).status) == ["solved"]
    assert words(batch.count([EMPTY, EASY], timeout=0.3).status) == ["timeout", "unique"]
    assert [column.tolist() for column in batch.count([EMPTY], limit=7)] == [[7], [Status.LIMIT]]
    assert words(batch.rate([EASY], max=1.0).status) == ["above"]


def test_a_list_holds_puzzles_in_any_form():
    rows = kagiru.Puzzle(EASY).rows
    for form in rows, list(EASY), [[cell or None for cell in row] for row in rows]:
        assert line(batch.solve([form, form]).solutions[1]) == str(kagiru.solve(EASY))


def test_a_full_grid_has_the_rating_0():
    assert (
        batch.rate([kagiru.solve(EASY)]).se.tolist() == [kagiru.rate(kagiru.solve(EASY)).se] == [0]
    )


def unaligned(grids):
    raw = np.zeros(grids.nbytes + 1, np.uint8)[1:].view(grids.dtype).reshape(grids.shape)
    raw[...] = grids
    return raw


LAYOUTS = [
    lambda grids: grids,
    lambda grids: grids.reshape(-1, 9, 9),
    np.asfortranarray,
    lambda grids: np.asfortranarray(grids.reshape(-1, 9, 9)),
    lambda grids: grids[::-1, ::-1],
    lambda grids: grids.reshape(-1, 9, 9).transpose(0, 2, 1)[::2],
    lambda grids: np.repeat(grids, 2, axis=1)[:, ::2],
    lambda grids: np.broadcast_to(grids[0], (5, 81)),
    lambda grids: grids[:0],
    unaligned,
]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("kind", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"])
def test_any_type_and_layout(mixed, order, kind):
    for layout in LAYOUTS:
        grids = layout(batch.array(mixed).astype(order + kind))
        before = np.array(grids, np.uint8, order="C")
        found, expected = batch.solve(grids, threads=3), batch.solve(before, threads=1)
        assert found.solutions.shape == grids.shape
        assert all(map(np.array_equal, (*found, grids), (*expected, before)))
    limits = np.iinfo(kind)
    for stray in {10, 257, 1 << 24, 1 << 56, -1, -255, limits.max, limits.min} - {0}:
        if limits.min <= stray <= limits.max:
            grids = np.zeros((3, 81), order + kind)
            grids[2, 40] = stray
            for view in grids, np.asfortranarray(grids):
                with pytest.raises(ValueError, match=rf"puzzles: \[2, 40\] is {stray},"):
                    batch.solve(view)


def test_order_is_kept_over_many_chunks(mixed):
    grids = batch.array(mixed)
    picks = np.random.default_rng(1).integers(len(grids), size=70_001)
    for many, few in zip(batch.solve(grids[picks]), batch.solve(grids), strict=True):
        assert np.array_equal(many, few[picks])


def test_generate_has_no_small_limit_and_equals_the_command():
    last = command("generate", "-n", 13_000, "--seed", 7, "--grids", "--shard", "13000/13000")
    assert [str(kagiru.generate(13_000, seed=7, grids=True)[-1])] == last
    puzzles, solutions = batch.generate(20, seed=7)
    assert np.array_equal(puzzles, batch.array(kagiru.generate(20, seed=7)))
    assert np.array_equal(solutions, batch.solve(puzzles).solutions)


def test_other_threads_run_meanwhile():
    has_run = threading.Event()
    threading.Timer(0.05, has_run.set).start()
    batch.count([EMPTY], timeout=1)
    assert has_run.is_set()
