//! The scale of Sudoku Explainer 1.2.1. `docs/rating.md` has its rules.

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
