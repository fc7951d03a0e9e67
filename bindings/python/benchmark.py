"""Times the installed package, and prints the tables of docs/performance.md.

Batch calls race the `kagiru` command on the same puzzles, and two Dask workers race one.
"""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from dask.distributed import Client

import kagiru
import kagiru.dask
from kagiru import batch

Clock = Callable[[], float]


def cpu_time() -> float:
    """That of this process and of the commands that it has run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[[], object], clock: Clock = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def race(clock: Clock, rounds: int, *works: Callable[[], object]) -> list[float]:
    """Each one's best time. They take turns, so that a drift of the machine hits all."""
    times = [[timed(work, clock) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def table(head: list[str], rows: list[list[str]]) -> None:
    lines = [head, ["---", *["--:"] * (len(head) - 1)], *rows]
    print(*(f"| {' | '.join(line)} |" for line in lines), "", sep="\n", flush=True)


def save(grids: np.ndarray, path: Path) -> None:
    characters = np.frombuffer(b".123456789", np.uint8)[grids]
    np.pad(characters, ((0, 0), (0, 1)), constant_values=ord("\n")).tofile(path)


def compare_with_command(command: str, folder: Path, scale: float, clock: Clock) -> None:
    def run(*arguments: object) -> None:
        subprocess.run([command, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)

    minimal, solutions = batch.generate(int(50_000 * scale), seed=1)
    is_given = np.random.default_rng(1).random(minimal.shape) < 0.3
    easy = np.where(is_given, solutions, minimal)
    jobs = [
        ("`solve`, easy", easy, 40, ["solve"], batch.solve),
        ("`solve`, minimal", minimal, 40, ["solve"], batch.solve),
        ("`count`", minimal, 40, ["count"], batch.count),
        ("`canon`", minimal, 4, ["canon"], batch.canon),
        ("`rate`", minimal[: len(minimal) // 10], 1, ["rate"], batch.rate),
    ]
    rows, file = [], folder / "puzzles.txt"
    for name, grids, copies, arguments, call in jobs:
        grids = np.tile(grids, (copies, 1))
        save(grids, file)
        calls = [partial(call, array) for array in (grids, grids.astype(np.int64))]
        own, *others = race(clock, 3, partial(run, *arguments, file), *calls)
        rows.append([name, *figures(len(grids), own, others)])
    n = len(minimal)
    calls = [partial(call, n, seed=1) for call in (batch.generate, kagiru.generate)]
    own, array, objects = race(clock, 2, partial(run, "generate", "-n", n, "--seed", 1), *calls)
    rows.append(["`generate`", *figures(n, own, [array]), ""])
    rows.append(["`generate`, as a list", *figures(n, own, [objects]), ""])
    print("Microseconds a puzzle on all cores, and speed as a share of the command's:\n")
    table(["Call", "Puzzles", "Command", "`uint8`", "`int64`"], rows)

    lines = [str(puzzle) for puzzle in kagiru.generate(n // 10, seed=1)]
    (single,) = race(clock, 3, lambda: [str(kagiru.solve(line)) for line in lines])
    print(f"`str(kagiru.solve(line))` takes {single / len(lines) * 1e6:.2g} microseconds.\n")


def figures(n: int, own: float, others: list[float]) -> list[str]:
    shares = [f"{seconds / n * 1e6:.3g} ({own / seconds:.0%})" for seconds in others]
    return [f"{n:,}", f"{own / n * 1e6:.3g}", *shares]


def pipeline(folder: Path, n: int) -> dict[str, float]:
    """The seconds of each stage of the example, and of `solve`."""
    size = {"partition_size": max(n // 24, 1)}
    made, distinct = folder / "generate", folder / "dedupe"
    return {
        "generate": timed(lambda: kagiru.dask.generate(made, n=n, seed=7, **size)),
        "dedupe": timed(lambda: kagiru.dask.dedupe(made, distinct, **size)),
        "rate": timed(lambda: kagiru.dask.rate(distinct, folder / "rate", **size)),
        "solve": timed(lambda: kagiru.dask.solve(made, folder / "solve", **size)),
    }


def compare_workers(folder: Path, n: int) -> None:
    times = []
    for workers in (1, 2):
        local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
        with Client(n_workers=workers, **local):
            pipeline(folder / f"warm-up-{workers}", 240)
            times.append(pipeline(folder / str(workers), n))
    sizes: dict[str, float] = {
        stage: sum(part.stat().st_size for part in (folder / "1" / stage).iterdir())
        for stage in times[0]
    }
    for column in (*times, sizes):
        column["all"] = sum(column.values())
    one, two = times
    rows = [
        [
            f"`{stage}`" if stage != "all" else "All",
            f"{one[stage]:.2f}",
            f"{two[stage]:.2f}",
            f"{one[stage] / two[stage]:.2f}x",
            f"{2 * two[stage] / n * 1e6:.0f}",
            f"{sizes[stage] / n:.0f}",
        ]
        for stage in one
    ]
    print(f"Seconds for {n:,} puzzles in 24 Parquet partitions, and the cost of one puzzle:\n")
    table(["Stage", "One worker", "Two", "Speed", "Core-µs, with two", "Bytes"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", default="target/release/kagiru", help="the binary to race")
    parser.add_argument("--scale", type=float, default=1.0, help="a factor for all sizes")
    parser.add_argument("--only", choices=["batch", "cluster"])
    parser.add_argument("--cpu", action="store_true", help="time batch calls by their CPU time")
    options = parser.parse_args()
    clock = cpu_time if options.cpu else time.perf_counter
    print(f"Kagiru {kagiru.__version__} on {os.cpu_count()} cores\n")
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "cluster":
            compare_with_command(options.command, Path(scratch), options.scale, clock)
        if options.only != "batch":
            compare_workers(Path(scratch), int(96_000 * options.scale))
