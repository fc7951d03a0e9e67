//! A cheap guide towards the hardest classic puzzles, whose ratings take too long to climb by.

use kagiru_model::Grid;
use kagiru_simd::{Backend, Candidates, Outcome, Search};

use crate::oracle::classic;

/// How a puzzle stands up to trials, each of which supposes a wrong candidate and follows singles and
/// locked candidates.
#[derive(Clone, Copy, Default)]
pub(crate) struct Resistance {
    /// The wrong candidates that a trial refutes.
    pub refuted: usize,
    /// Those that withstand it.
    pub standing: usize,
}

impl Resistance {
    pub fn of(givens: &Grid, solution: &Grid) -> Self {
        let bit = |code: u8| if code == 0 { 0x1ff } else { 1 << (code - 1) };
        let mut resistance = Self::default();
        let Some(start) = propagate(&classic(givens).map(bit)) else { return resistance };
        for (cell, &truth) in solution.codes().iter().enumerate() {
            for digit in (1..=9).map(bit).filter(|digit| start[cell] & !bit(truth) & digit != 0) {
                let mut trial = start;
                trial[cell] = digit;
                match propagate(&trial) {
                    Some(_) => resistance.standing += 1,
                    None => resistance.refuted += 1,
                }
            }
        }
        resistance
    }
}

/// The candidates that are left, unless the puzzle is refuted or solved.
fn propagate(marks: &Candidates) -> Option<Candidates> {
    let mut search = Search::from_candidates(Backend::current(), marks);
    (search.advance(0) == Outcome::Paused).then(|| search.next_branch())?
}
