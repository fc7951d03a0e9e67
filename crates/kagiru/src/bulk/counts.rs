//! Many puzzles of another small layout at once.

use std::sync::Arc;

use kagiru_model::{Control, Layout};
use kagiru_search::TableKernel;
use kagiru_simd::Nodes;

use crate::ops::Limits;

/// So few puzzles do not pay for a layout's tables.
const FEWEST: usize = 4;

/// What the table kernel has found for one puzzle.
#[derive(Clone, Copy)]
pub struct Counted<'a> {
    /// The number of solutions, up to the limit.
    pub count: u64,
    /// The codes of the solution, if solutions were wanted and it is shown to be the only one.
    pub solution: &'a [u8],
}

/// The results for some puzzles, in order. A puzzle has none if it is better searched by itself.
#[derive(Default)]
pub struct Counts {
    /// Each count, and where its solution ends.
    results: Vec<(Option<u64>, usize)>,
    solutions: Vec<u8>,
}

impl Counts {
    pub fn clear(&mut self) {
        self.results.clear();
        self.solutions.clear();
    }

    /// Adds no result for so many puzzles.
    pub fn skip(&mut self, count: usize) {
        self.results.resize(self.results.len() + count, (None, self.solutions.len()));
    }

    /// Adds the results for the grids in `codes`. Each gets some milliseconds at most, which no
    /// clock is asked about.
    pub fn add(&mut self, layout: &Arc<Layout>, codes: &[u8], wanted: Wanted, limits: &Limits) {
        let puzzles = codes.len() / layout.board().cell_count();
        if puzzles < FEWEST || !TableKernel::takes(layout) {
            return self.skip(puzzles);
        }
        let limit = match wanted {
            Wanted::Solution => 2,
            Wanted::Count(limit) => limit,
        };
        let mut kernel = TableKernel::new(layout);
        let is_stopped = || limits.is_stopped();
        if kernel.count(Nodes::Givens(codes), limit, Control::stop_when(&is_stopped)).is_err() {
            return self.skip(puzzles);
        }
        for (index, count) in kernel.batch().counts().iter().enumerate() {
            if matches!(wanted, Wanted::Solution) && count.decided() == Some(1) {
                kernel.batch().write_solution(index, &mut self.solutions);
            }
            self.results.push((count.decided(), self.solutions.len()));
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Counted<'_>> {
        let &(count, end) = self.results.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.results[before].1);
        Some(Counted { count: count?, solution: &self.solutions[start..end] })
    }
}

/// What is wanted of each puzzle.
#[derive(Clone, Copy)]
pub enum Wanted {
    /// Whether it has none, one or several, and the only one.
    Solution,
    /// Its solutions up to this limit, which is at least 1.
    Count(u64),
}
