"""Runs over partitions, which Dask spreads over the active `Client` or else over local threads.

Each call fills a folder `output` with numbered files, as `to="parquet"` or `to="text"`, and returns
its path, which can be the `source` of the next. The files do not depend on the workers. A call that
was stopped goes on from its finished partitions when it is made again. All workers must see the
same files under the same paths.
"""

try:
    import dask as _dask  # noqa: F401
    import pyarrow as _pyarrow  # noqa: F401
except ImportError as error:
    raise ImportError("kagiru.dask needs Dask and PyArrow: pip install 'kagiru[dask]'") from error

from ._dedupe import dedupe
from ._jobs import enumerate as enumerate
from ._jobs import generate, rate, solve

__all__ = ["dedupe", "generate", "rate", "solve"]
