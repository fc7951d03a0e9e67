//! The scale of Sudoku Explainer 1.2.1. `docs/rating.md` has its rules.

mod bitboard;
mod bits;
mod board;
mod chains;
mod finding;
mod geometry;
mod ladder;
mod opening;
mod path;
mod rater;
mod rungs;
mod scores;
mod set;
mod triage;
mod variant;

pub use rater::Rater;

use crate::Score;

/// Why a rating ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The grid is full, and the figures are exact.
    Solved,
    /// No step up to the ceiling applies.
    AboveCeiling,
    /// The caller's handle ended the work.
    Stopped,
}

/// A puzzle's figures. Unless it was [`Ending::Solved`], they are lower bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rating {
    /// The hardest step.
    pub hardest: Score,
    /// The hardest step up to the first placement.
    pub pearl: Score,
    /// The first step.
    pub diamond: Score,
    /// Why it ended.
    pub ending: Ending,
    /// The cells that were still blank then.
    pub blanks_left: usize,
}

/// A rating, with what its one figure hides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// The figures.
    pub rating: Rating,
    /// Each technique's name and how often it was used, from the easiest.
    pub techniques: Vec<(&'static str, u32)>,
    /// The number of steps.
    pub steps: u32,
    /// The positions with only one way forward: no step with another result is a single, or is on
    /// the same rung and scores no more. The last blank cell does not count.
    pub bottlenecks: u32,
}
