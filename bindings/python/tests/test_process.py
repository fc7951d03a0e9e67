"""Signals, pipes and imports, in children that the tests start."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from conftest import CLASHING, COMMAND, EASY, EMPTY

ENDLESS_CALLS = [
    "kagiru.count(EMPTY)",
    "kagiru.count(EMPTY, estimate=True, probes=10**15)",
    "kagiru.check(EMPTY, limit=10**15, timeout=1000)",
    "kagiru.generate(10**15)",
    "kagiru.generate(se=(11.5, None), timeout=1000)",
    "kagiru.enumerate(shape='2x5')",
    "kagiru.graph('polynomial', shape='2x3')",
    "kagiru.book(order='50000 fiendish')",
    "sum(1 for _ in kagiru.solve(EMPTY, all=True))",
    "batch.count([EMPTY] * 3)",
    "batch.solve(many(HARD))",
    "batch.rate(many(HARD))",
    "batch.canon(many(kagiru.solve(HARD)))",
    "batch.generate(10**7)",
]

CHILD = f"""
import signal, sys
import numpy as np
import kagiru
from kagiru import batch
signal.signal(signal.SIGINT, signal.default_int_handler)
EMPTY = {EMPTY!r}
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
def many(puzzle):
    return np.broadcast_to(batch.array([puzzle]), (10**7, 81))
for call in sys.argv[1:]:
    try:
        print("started", flush=True)
        # An interrupt that passes through `eval` would make Python exit by the signal.
        eval("lambda: " + call)()
    except KeyboardInterrupt:
        print("stopped", kagiru.count("." * 16), flush=True)
"""


@contextmanager
def child(*arguments):
    pipe = subprocess.PIPE
    with subprocess.Popen(
        arguments,
        stdout=pipe,
        stderr=pipe,
        text=True,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: (signal.signal(signal.SIGINT, signal.SIG_DFL), signal.alarm(120)),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_ctrl_c_stops_any_call():
    with child(sys.executable, "-c", CHILD, *ENDLESS_CALLS) as process:
        for call in ENDLESS_CALLS:
            assert process.stdout.readline() == "started\n"
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            start = time.monotonic()
            assert process.stdout.readline() == "stopped 288\n", call
            assert time.monotonic() - start < 5, call
        assert process.wait(10) == 0


@pytest.mark.parametrize(
    ("end", "status"),
    [
        (lambda process: process.send_signal(signal.SIGINT), -signal.SIGINT),
        (lambda process: process.stdout.close(), 0),
    ],
    ids=["ctrl-c", "closed pipe"],
)
def test_the_command_ends_quietly(end, status):
    with child(COMMAND, "solve", "--all", EMPTY) as process:
        process.stdout.readline()
        end(process)
        assert (process.wait(10), process.stderr.read()) == (status, "")


@pytest.mark.parametrize(
    ("argument", "status"), [(EASY, 0), (CLASHING, 1), ("--no", 2), (b"\xff", 2)]
)
def test_the_commands_exit_status(argument, status):
    for start in [COMMAND], [sys.executable, "-m", "kagiru"]:
        result = subprocess.run([*start, "solve", argument], capture_output=True)
        assert (result.returncode, b"Traceback" in result.stderr) == (status, False)


def test_the_interpreter_can_end_during_a_call():
    script = f"""
import threading, time, kagiru
threading.Thread(target=kagiru.count, args=[{EMPTY!r}], daemon=True).start()
time.sleep(0.2)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")


def test_numpy_is_optional():
    script = f"""
import sys
sys.modules["numpy"] = None
import kagiru
print(kagiru.rate(kagiru.Puzzle({EASY!r}).rows), len(kagiru.generate(2)))
kagiru.batch
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "1.2 easy 2\n"
    assert "kagiru[numpy]" in result.stderr
