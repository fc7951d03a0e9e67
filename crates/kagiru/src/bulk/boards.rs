//! Solves and counts arrays of puzzles that share any board and rules.

use std::sync::Arc;

use kagiru_model::{self as model, Grid, Layout};
use kagiru_search::{Found, Solutions};

use super::{ArrayStatus, Arrays, Counts, Wanted};
use crate::{
    Error, Options,
    ops::{Limits, input::empty_puzzle},
};

/// The kernels count no further. A puzzle with more solutions starts again by itself, so one
/// whose givens are a band is found at no cost to the others.
pub const MOST_IN_BULK: u64 = 1000;

/// The board of the puzzles in an array. Their cells lie end to end, each as 0 for a blank or as
/// the place of its value from 1.
pub struct ArrayBoard(Arc<Layout>);

impl ArrayBoard {
    pub fn new(options: &Options) -> Result<Self, Error> {
        Ok(Self(empty_puzzle(options)?.0.layout().clone()))
    }

    pub fn cells(&self) -> usize {
        self.0.board().cell_count()
    }

    /// The highest code of a cell.
    pub fn values(&self) -> usize {
        self.0.values().count()
    }

    /// Fills a status for each puzzle, and the cells of those that have a solution.
    pub fn solve(
        &self,
        codes: &[u8],
        first: bool,
        limits: &Limits,
        solutions: &mut [u8],
        statuses: &mut [u8],
    ) {
        if self.0.is_classic() {
            let rows = solutions.as_chunks_mut().0;
            return Arrays::default().solve(codes.as_chunks().0, first, limits, rows, statuses);
        }
        let mut counts = Counts::default();
        counts.add(&self.0, codes, Wanted::Solution, limits);
        for (index, row) in solutions.chunks_mut(self.cells()).enumerate() {
            let (count, is_stopped) = match counts.get(index).filter(|known| known.count < 2) {
                Some(known) => {
                    row[..known.solution.len()].copy_from_slice(known.solution);
                    (known.count, false)
                }
                None => {
                    let found = self.search(codes, index, if first { 1 } else { 2 }, limits);
                    if let Some(grid) = found.first.filter(|_| !found.stopped) {
                        row.copy_from_slice(grid.codes());
                    }
                    (found.count, found.stopped)
                }
            };
            statuses[index] = ArrayStatus::of_search(count, first, is_stopped) as u8;
        }
    }

    /// Fills a status for each puzzle, and a row with what `encode` makes of its count.
    pub fn count<T>(
        &self,
        codes: &[u8],
        limit: u64,
        limits: &Limits,
        encode: impl Fn(u64) -> T,
        rows: &mut [T],
        statuses: &mut [u8],
    ) {
        if self.0.is_classic() {
            let grids = codes.as_chunks().0;
            return Arrays::default().count(grids, limit, limits, encode, rows, statuses);
        }
        let mut counts = Counts::default();
        counts.add(&self.0, codes, Wanted::Count(limit.min(MOST_IN_BULK)), limits);
        for (index, row) in rows.iter_mut().enumerate() {
            let known = counts.get(index).map(|known| known.count);
            let found = match known.filter(|&count| count < MOST_IN_BULK || count == limit) {
                Some(count) => Found { count, ..Found::default() },
                None => self.search(codes, index, limit, limits),
            };
            *row = encode(found.count);
            statuses[index] = ArrayStatus::of_tally(found.count, limit, found.stopped) as u8;
        }
    }

    fn search(&self, codes: &[u8], index: usize, limit: u64, limits: &Limits) -> Found {
        if limits.is_stopped() {
            return Found { stopped: true, ..Found::default() };
        }
        let givens = Grid::from_codes(&codes[index * self.cells()..][..self.cells()]);
        let puzzle =
            model::Puzzle::new(self.0.clone(), givens).expect("the caller checks the codes");
        limits.run(|control| Solutions::new(&puzzle).tally(limit, control))
    }
}
