"""Builds a dataset of distinct rated puzzles with solutions, split into `train` and `test`.

    python dataset.py data                      # a million, on this machine's cores
    python dataset.py data --scheduler ADDRESS  # on a cluster that shares the folder

If it is stopped, run it again. Read the result with `pandas.read_parquet("data/train")`.
"""

import argparse
import zlib
from pathlib import Path

import pyarrow.parquet as pq
from dask.distributed import Client

import kagiru.dask

COLUMNS = ["puzzle", "solution", "se", "level", "canonical"]


def split(part: Path, rows: int, folder: Path, test_percent: int) -> None:
    """A puzzle's side depends on its canonical form alone.

    So its rotations and relabellings fall on the same side, also in a dataset of another seed.
    """
    table = pq.read_table(part, columns=COLUMNS).slice(0, rows)
    hashes = [zlib.crc32(form.encode()) % 100 for form in table["canonical"].to_pylist()]
    for side in ("train", "test"):
        mask = [(value < test_percent) == (side == "test") for value in hashes]
        draft = folder / side / f".{part.name}"
        draft.parent.mkdir(exist_ok=True)
        pq.write_table(table.filter(mask), draft)
        draft.replace(folder / side / part.name)


def build(client: Client, folder: Path, n: int, seed: int, test_percent: int) -> None:
    # Random puzzles hardly ever repeat, so a few spare ones are enough.
    size = min(max(n // 64, 10), 100_000)
    made = kagiru.dask.generate(folder / "made", n=n + 100, seed=seed, partition_size=size)
    distinct = kagiru.dask.dedupe(made, folder / "distinct", partition_size=size)
    rated = kagiru.dask.rate(distinct, folder / "rated", partition_size=size)

    left, tasks = n, []
    for part in sorted(rated.glob("*.parquet")):
        if rows := min(left, pq.read_metadata(part).num_rows):
            tasks.append(client.submit(split, part, rows, folder.resolve(), test_percent))
            left -= rows
    client.gather(tasks)
    if left:
        raise SystemExit(f"{left} puzzles are missing, since so many were repeats")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("-n", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--test-percent", type=int, default=10)
    parser.add_argument("--scheduler", help="a Dask scheduler's address [default: a local cluster]")
    options = parser.parse_args()
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with Client(options.scheduler) if options.scheduler else Client(**local) as client:
        build(client, options.folder, options.n, options.seed, options.test_percent)
