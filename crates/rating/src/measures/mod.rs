//! The papers' measures of difficulty. Each takes a puzzle's clues, and no player's work.

mod clues;
mod eppstein;
mod inkala;

use kagiru_logic::{LogicError, Plan, Step};
use kagiru_model::{Control, Grid, Puzzle, Stopped};

pub use self::{
    clues::{ClueBand, blanks, clues, clustering},
    eppstein::{Eppstein, EppsteinLevel},
    inkala::inkala,
};

/// Passes each step or run of singles of a method that makes no choices, and returns where it ends.
fn follow(
    plan: &Plan,
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    control: Control<'_>,
    mut take: impl FnMut(Step),
) -> Result<Grid, Stopped> {
    plan.skim(puzzle, solution, control, &mut take).map_err(|_: LogicError| Stopped)
}
