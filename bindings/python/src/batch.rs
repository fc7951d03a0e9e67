//! Many 9x9 puzzles, from one array straight into others.

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicBool, Ordering},
};

use kagiru::{
    bulk::{Arrays, Bulk, ClassicGrid, Turn, in_order},
    ops::{Limits, default_threads, rate},
};
use numpy::{Element, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::{grids::Array, interrupt::interruptible, options::Spelt};

/// Smaller chunks would leave the batch kernel's lanes half empty.
const LANE_CHUNKS: RangeInclusive<usize> = 1024..=Bulk::BEST_SIZE;

/// For work that is slow beside solving, and uneven.
const SMALL_CHUNKS: RangeInclusive<usize> = 1..=1024;

/// What all calls share: the puzzles, whether their bytes are swapped, the array for the statuses,
/// the threads and the time for each puzzle.
#[derive(FromPyObject)]
pub struct Job<'py>(Array<'py>, bool, PyReadwriteArray1<'py, u8>, Option<usize>, Option<f64>);

/// One thread's share of a job, with a row of `N` figures to fill for each puzzle.
struct Chunk<'a, T, const N: usize> {
    grids: &'a [ClassicGrid],
    rows: &'a mut [[T; N]],
    statuses: &'a mut [u8],
    limits: &'a Limits,
}

impl<'py> Job<'py> {
    /// Spreads chunks over the threads, each of which keeps its own memory. They shrink towards
    /// the end, so that the threads finish together. It gives `false` at a cell that is no digit.
    fn run<T: Element, const N: usize>(
        self,
        mut output: PyReadwriteArray2<'py, T>,
        sizes: RangeInclusive<usize>,
        work: impl Fn(&mut Arrays, Chunk<'_, T, N>) + Sync,
    ) -> PyResult<bool> {
        let Self(array, are_swapped, mut statuses, threads, timeout) = self;
        let (py, load) = (output.py(), array.loader(are_swapped));
        let mut rows = output.as_slice_mut()?.as_chunks_mut().0;
        let mut statuses = statuses.as_slice_mut()?;
        let count = rows.len();
        let threads = threads.unwrap_or_else(default_threads).min(count).max(1);
        let parts = 4 * threads - 3;
        let least = count.div_ceil(parts).clamp(1, *sizes.start());
        let mut next_share = move || {
            let left = rows.len();
            let size = (left / parts).clamp(least, *sizes.end()).min(left);
            let share =
                (count - left, rows.split_off_mut(..size)?, statuses.split_off_mut(..size)?);
            (size > 0).then_some(share)
        };
        let are_digits = AtomicBool::new(true);
        interruptible(py, timeout, |limits| {
            in_order(
                threads,
                |(share, ..): &mut (Option<_>, Vec<ClassicGrid>, Arrays)| {
                    *share = next_share();
                    share.is_some() && are_digits.load(Ordering::Relaxed) && !limits.is_stopped()
                },
                |(share, grids, tools), _: &mut Turn<'_, Vec<()>>| {
                    let Some((start, rows, statuses)) = share.take() else { return };
                    if load(start..start + rows.len(), grids) {
                        work(tools, Chunk { grids, rows, statuses, limits });
                    } else {
                        are_digits.store(false, Ordering::Relaxed);
                    }
                },
                |_| {},
            );
        })?;
        Ok(are_digits.into_inner())
    }
}

#[pyfunction]
pub fn solve_grids<'py>(
    job: Job<'py>,
    solutions: PyReadwriteArray2<'py, u8>,
    first: bool,
) -> PyResult<bool> {
    job.run(solutions, LANE_CHUNKS, |arrays, Chunk { grids, rows, statuses, limits }| {
        arrays.solve(grids, first, limits, rows, statuses)
    })
}

#[pyfunction]
pub fn count_grids<'py>(
    job: Job<'py>,
    counts: PyReadwriteArray2<'py, i64>,
    limit: u64,
) -> PyResult<bool> {
    job.run(counts, LANE_CHUNKS, |arrays, Chunk { grids, rows, statuses, limits }| {
        arrays.count(grids, limit, limits, |count| [count as i64], rows, statuses)
    })
}

/// A row gets the hardest step, the pearl and the diamond in tenths, and the stars.
#[pyfunction]
pub fn rate_grids<'py>(
    job: Job<'py>,
    figures: PyReadwriteArray2<'py, u8>,
    options: Spelt,
) -> PyResult<bool> {
    let request: rate::Request = options.request()?;
    job.run(figures, SMALL_CHUNKS, |arrays, Chunk { grids, rows, statuses, limits }| {
        arrays.rate(grids, &request, limits, rows, statuses)
    })
}

#[pyfunction]
pub fn time_grids<'py>(job: Job<'py>, minutes: PyReadwriteArray2<'py, f64>) -> PyResult<bool> {
    job.run(minutes, SMALL_CHUNKS, |arrays, Chunk { grids, rows, statuses, limits }| {
        arrays.minutes(grids, limits, |minutes| [minutes], rows, statuses)
    })
}

#[pyfunction]
pub fn canon_grids<'py>(job: Job<'py>, forms: PyReadwriteArray2<'py, u8>) -> PyResult<bool> {
    job.run(forms, SMALL_CHUNKS, |arrays, Chunk { grids, rows, statuses, limits }| {
        arrays.canon(grids, limits, rows, statuses)
    })
}
