//! Many puzzles of any one board, from one array straight into others.

use kagiru::{
    bulk::{self, Bulk, Turn, in_order},
    ops::{Limits, default_threads, input::Reading},
};
use numpy::{Element, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::{
    interrupt::interruptible,
    options::{Spelt, exception},
};

/// The cells, which Python has checked, the array for the statuses, the threads and the time for
/// each puzzle.
#[derive(FromPyObject)]
pub struct Job<'py>(
    PyReadonlyArray1<'py, u8>,
    PyReadwriteArray1<'py, u8>,
    Option<usize>,
    Option<f64>,
);

#[pyclass(frozen, module = "kagiru._native")]
pub struct ArrayBoard(bulk::ArrayBoard);

#[pymethods]
impl ArrayBoard {
    #[new]
    fn new(options: Spelt) -> PyResult<Self> {
        let options = options.request::<Reading>()?.options().map_err(exception)?;
        bulk::ArrayBoard::new(&options).map(Self).map_err(exception)
    }

    #[getter]
    fn cells(&self) -> usize {
        self.0.cells()
    }

    #[getter]
    fn values(&self) -> usize {
        self.0.values()
    }

    fn solve<'py>(
        &self,
        job: Job<'py>,
        solutions: PyReadwriteArray1<'py, u8>,
        first: bool,
    ) -> PyResult<()> {
        self.run(job, solutions, self.0.cells(), |codes, rows, statuses, limits| {
            self.0.solve(codes, first, limits, rows, statuses)
        })
    }

    fn count<'py>(
        &self,
        job: Job<'py>,
        counts: PyReadwriteArray1<'py, i64>,
        limit: u64,
    ) -> PyResult<()> {
        self.run(job, counts, 1, |codes, rows, statuses, limits| {
            self.0.count(codes, limit, limits, |count| count as i64, rows, statuses)
        })
    }
}

impl ArrayBoard {
    /// Spreads chunks over the threads. `output` has `width` items for each puzzle.
    fn run<'py, T: Element>(
        &self,
        Job(codes, mut statuses, threads, timeout): Job<'py>,
        mut output: PyReadwriteArray1<'py, T>,
        width: usize,
        work: impl Fn(&[u8], &mut [T], &mut [u8], &Limits) + Sync,
    ) -> PyResult<()> {
        let py = output.py();
        let statuses = statuses.as_slice_mut()?;
        let threads = threads.unwrap_or_else(default_threads).min(statuses.len()).max(1);
        let size = statuses.len().div_ceil(4 * threads).clamp(1, Bulk::BEST_SIZE);
        let rows = output.as_slice_mut()?.chunks_mut(size * width).zip(statuses.chunks_mut(size));
        let mut chunks = codes.as_slice()?.chunks(size * self.0.cells()).zip(rows);
        interruptible(py, timeout, |limits| {
            in_order(
                threads,
                |chunk: &mut Option<_>| {
                    *chunk = chunks.next();
                    chunk.is_some() && !limits.is_stopped()
                },
                |chunk, _: &mut Turn<'_, Vec<()>>| {
                    if let Some((codes, (rows, statuses))) = chunk.take() {
                        work(codes, rows, statuses, limits);
                    }
                },
                |_| {},
            );
        })
    }
}
