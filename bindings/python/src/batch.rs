//! Many 9x9 puzzles, from one array straight into others.

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicBool, Ordering},
};

use kagiru::internal::{Assessor, Bulk, Limits, Request, Turn, Unrated, default_threads, in_order};
use kagiru_model::{ClassicGrid, Grid, Layout};
use kagiru_rating::{Level, Score, se::Ending};
use kagiru_symmetry::Canoniser;
use numpy::{Element, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::{grids::Array, interrupt::interruptible, options::Spelt};

/// Smaller chunks would leave the batch kernel's lanes half empty.
const LANE_CHUNKS: RangeInclusive<usize> = 1024..=Bulk::BEST_SIZE;

/// For work that is slow beside solving, and uneven.
const SMALL_CHUNKS: RangeInclusive<usize> = 1..=1024;

/// The values of `kagiru.batch.Status`.
#[derive(Clone, Copy)]
enum Status {
    None = 0,
    Unique = 1,
    Multiple = 2,
    Timeout = 3,
    Solved = 4,
    Limit = 5,
    Rated = 6,
    Above = 7,
    Canonical = 8,
}

impl Status {
    fn of_count(count: u64) -> Self {
        [Self::None, Self::Unique, Self::Multiple][count.min(2) as usize]
    }
}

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

impl<T, const N: usize> Chunk<'_, T, N> {
    #[inline]
    fn fill(self, mut answer: impl FnMut(usize, &mut [T; N]) -> Status) {
        for (index, (row, status)) in self.rows.iter_mut().zip(self.statuses).enumerate() {
            *status = answer(index, row) as u8;
        }
    }
}

fn is_interrupted(limits: &Limits) -> bool {
    limits.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
}

impl<'py> Job<'py> {
    /// Spreads chunks over the threads, each of which keeps its own `Tools`. They shrink towards
    /// the end, so that the threads finish together. It gives `false` at a cell that is no digit.
    fn run<Tools: Default, T: Element, const N: usize>(
        self,
        mut output: PyReadwriteArray2<'py, T>,
        sizes: RangeInclusive<usize>,
        work: impl Fn(&mut Tools, Chunk<'_, T, N>) + Sync,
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
                |(share, ..): &mut (Option<_>, Vec<ClassicGrid>, Tools)| {
                    *share = next_share();
                    share.is_some() && are_digits.load(Ordering::Relaxed) && !is_interrupted(limits)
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
    job.run(solutions, LANE_CHUNKS, |bulk: &mut Bulk, chunk| {
        bulk.run(chunk.grids, if first { 1 } else { 2 }, chunk.limits, &|_| {});
        chunk.fill(|index, solution| match bulk.result(index) {
            (_, true) => Status::Timeout,
            (tally, _) if tally.count == 0 => Status::None,
            (tally, _) => {
                *solution = tally.first;
                if first { Status::Solved } else { Status::of_count(tally.count) }
            }
        });
    })
}

#[pyfunction]
pub fn count_grids<'py>(
    job: Job<'py>,
    counts: PyReadwriteArray2<'py, i64>,
    limit: u64,
) -> PyResult<bool> {
    job.run(counts, LANE_CHUNKS, |bulk: &mut Bulk, chunk| {
        bulk.run(chunk.grids, limit, chunk.limits, &|_| {});
        chunk.fill(|index, [count]| {
            let (tally, is_stopped) = bulk.result(index);
            *count = tally.count as i64;
            match tally.count {
                _ if is_stopped => Status::Timeout,
                found if found >= limit => Status::Limit,
                found => Status::of_count(found),
            }
        });
    })
}

/// A row gets the hardest step, the pearl and the diamond in tenths, and the stars.
#[pyfunction]
pub fn rate_grids<'py>(
    job: Job<'py>,
    figures: PyReadwriteArray2<'py, u8>,
    mut options: Spelt,
) -> PyResult<bool> {
    let request = Request {
        ceiling: options.parsed("max")?.unwrap_or(Score::MAX),
        is_invariant: options.flag("invariant"),
        ..Request::default()
    };
    let tenths = |score: Score| (score.value() * 10.0).round() as u8;
    job.run(figures, SMALL_CHUNKS, |(bulk, assessor): &mut (Bulk, Assessor), chunk| {
        let Chunk { grids, limits, .. } = chunk;
        bulk.run(grids, 2, limits, &|_| {});
        chunk.fill(|index, row| {
            let (tally, is_stopped) = bulk.result(index);
            let rating = Unrated::unless_unique(tally.count, is_stopped || is_interrupted(limits))
                .and_then(|()| limits.run(|c| assessor.rate_classic(&grids[index], &request, c)));
            let rating = match rating {
                Ok(rating) => rating,
                Err(Unrated::Stopped) => return Status::Timeout,
                Err(_) => return Status::of_count(tally.count),
            };
            let (status, stars) = match rating.ending {
                Ending::Solved => (Status::Rated, Level::of(rating.hardest).stars()),
                Ending::AboveCeiling => (Status::Above, 0),
                Ending::Stopped => (Status::Timeout, 0),
            };
            *row = [tenths(rating.hardest), tenths(rating.pearl), tenths(rating.diamond), stars];
            status
        });
    })
}

#[pyfunction]
pub fn canon_grids<'py>(job: Job<'py>, forms: PyReadwriteArray2<'py, u8>) -> PyResult<bool> {
    job.run(forms, SMALL_CHUNKS, |canoniser: &mut Option<Canoniser>, chunk| {
        let canoniser = canoniser.get_or_insert_with(|| Canoniser::new(&Layout::classic()));
        let Chunk { grids, limits, .. } = chunk;
        chunk.fill(|index, row: &mut ClassicGrid| {
            let found = limits.run(|c| canoniser.form(&Grid::from_codes(&grids[index]), c));
            found.map_or(Status::Timeout, |form| {
                row.copy_from_slice(form.codes());
                Status::Canonical
            })
        });
    })
}
