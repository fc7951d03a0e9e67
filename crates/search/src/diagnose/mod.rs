//! Says why a puzzle has no solution or several, and which cells to look at.
//!
//! Each part fills its result as it goes, so a diagnosis that is stopped keeps what it has.

mod ambiguity;
mod core;
mod fixes;
mod oracle;
mod progress;
mod wording;

use kagiru_model::{Cell, Control, Grid, PatternSymmetry, Puzzle, Stopped, ValueSet};

use self::oracle::Oracle;
pub use self::{
    ambiguity::{Ambiguity, Cause},
    core::{Conflict, Refutation},
    fixes::{Fix, Repair},
    progress::Mistakes,
};
use crate::{Found, allowed_values};

/// How many solutions are counted unless the caller says otherwise.
pub const DEFAULT_LIMIT: u64 = 1000;

/// Up to this many cells, thousands of searches take a few milliseconds.
const SMALL_BOARD: usize = 81;

/// What is known about a puzzle with one solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Soundness {
    /// The clues that could go, each by itself.
    pub redundant: Vec<Cell>,
    /// The symmetries of the clues' pattern.
    pub symmetries: Vec<PatternSymmetry>,
}

/// The verdict, with its reasons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// There is no solution.
    None(Refutation),
    /// There is one.
    Unique(Soundness),
    /// There are several.
    Multiple(Ambiguity),
}

/// All that `check` says about a puzzle. It never holds the solution of a unique one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    /// The verdict.
    pub finding: Finding,
    /// The typing mistakes that would explain it, the likeliest first.
    pub fixes: Vec<Fix>,
    /// What is wrong with a player's entries and marks, if there are any and they can be judged.
    pub mistakes: Option<Mistakes>,
    /// False if the caller's handle cut the reasons short. The verdict stands all the same.
    pub is_complete: bool,
}

/// Diagnoses a puzzle, given what a whole search for two solutions has `found`.
pub fn diagnose(puzzle: &Puzzle, found: &Found, limit: u64, control: Control<'_>) -> Diagnosis {
    let (oracle, clues) = (Oracle::new(puzzle.layout(), control), allowed_values(puzzle));
    let (mut fixes, mut mistakes) = (Vec::new(), None);
    let (finding, outcome) = match (&found.first, found.count) {
        (None, _) => {
            let mut refutation = Refutation::default();
            let outcome = refutation.investigate(puzzle, &oracle, &mut fixes);
            (Finding::None(refutation), outcome)
        }
        (Some(solution), 1) => {
            let possible: Vec<ValueSet> =
                solution.filled().map(|(_, v)| ValueSet::only(v)).collect();
            mistakes = Mistakes::against(puzzle, &possible);
            let is_clue = |cell: Cell| oracle.is_clue(clues[cell.index()]);
            let symmetries = PatternSymmetry::of(puzzle.board(), &is_clue);
            let mut soundness = Soundness { redundant: Vec::new(), symmetries };
            let outcome = find_redundant(&oracle, &clues, &mut soundness.redundant);
            (Finding::Unique(soundness), outcome)
        }
        (Some(_), _) => {
            let mut ambiguity = Ambiguity::new(puzzle);
            let outcome = ambiguity.investigate(puzzle, limit.max(2), &oracle).and_then(|()| {
                mistakes = Mistakes::among_several(puzzle, &ambiguity.candidates, &oracle)?;
                // Any clue could be the mistyped one, which is too many to try on a large board.
                let suspects = givens(puzzle.givens()).filter(|_| clues.len() <= SMALL_BOARD);
                fixes::find(puzzle, suspects, &oracle, &mut fixes)
            });
            (Finding::Multiple(ambiguity), outcome)
        }
    };
    Diagnosis { finding, fixes, mistakes, is_complete: outcome.is_ok() }
}

fn givens(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.filled().map(|(cell, _)| cell)
}

/// A clue of a unique puzzle is redundant if no solution of the others goes against it.
fn find_redundant(
    oracle: &Oracle<'_>,
    clues: &[ValueSet],
    redundant: &mut Vec<Cell>,
) -> Result<(), Stopped> {
    let mut undecided = oracle.clue_cells(clues);
    for budget in oracle.budgets() {
        for cell in std::mem::take(&mut undecided) {
            let mut against = clues.to_vec();
            against[cell.index()] = oracle.all_values() - clues[cell.index()];
            match oracle.is_solvable_within(against, budget)? {
                Some(true) => {}
                Some(false) => redundant.insert(redundant.partition_point(|&c| c < cell), cell),
                None => undecided.push(cell),
            }
        }
    }
    Ok(())
}
