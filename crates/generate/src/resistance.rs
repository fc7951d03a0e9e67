//! A cheap guide towards the hardest classic puzzles, whose ratings take too long to climb by.

use kagiru_model::Grid;
use kagiru_simd::{Backend, Candidates, Outcome, Search};

/// How a puzzle stands up to trials, each of which supposes a candidate and follows singles and
/// locked candidates.
pub(crate) struct Resistance {
    /// The wrong candidates that no trial refutes at the start.
    pub at_first: u32,
    /// Those that are left when the refuted ones have been removed, again and again.
    pub at_last: u32,
}

impl Resistance {
    pub fn of(givens: &Grid, solution: &Grid) -> Self {
        let bit = |code: u8| if code == 0 { 0x1ff } else { 1 << (code - 1) };
        let truth: Candidates = std::array::from_fn(|cell| bit(solution.codes()[cell]));
        let wrong = |marks: &Candidates| marks.iter().map(|m| m.count_ones() - 1).sum::<u32>();
        let (mut marks, mut at_first) =
            (std::array::from_fn(|cell| bit(givens.codes()[cell])), None);
        while let (Outcome::Paused, Some(start)) = propagate(&marks) {
            marks = start;
            for (cell, digit) in (0..81).flat_map(|cell| (0..9).map(move |d| (cell, 1 << d))) {
                if start[cell] & !truth[cell] & digit != 0 {
                    let mut trial = start;
                    trial[cell] = digit;
                    if propagate(&trial).0 == Outcome::Exhausted {
                        marks[cell] &= !digit;
                    }
                }
            }
            let at_first = *at_first.get_or_insert(wrong(&marks));
            if marks == start {
                return Self { at_first, at_last: wrong(&marks) };
            }
        }
        Self { at_first: at_first.unwrap_or(0), at_last: 0 }
    }
}

fn propagate(marks: &Candidates) -> (Outcome, Option<Candidates>) {
    let mut search = Search::from_candidates(Backend::current(), marks);
    (search.advance(0), search.next_branch())
}
