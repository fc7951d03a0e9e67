//! Says why a puzzle has no solution or several, and which cells to look at.
//!
//! Each part fills its result as it goes, so a diagnosis that is stopped keeps what it has.

mod ambiguity;
mod core;
mod fixes;
mod oracle;
mod progress;

use kagiru_model::{Cell, Control, Grid, PatternSymmetry, Puzzle, Stopped, ValueSet};

use self::oracle::Oracle;
pub use self::{
    ambiguity::{Ambiguity, Cause, FEWEST_CLASSIC_CLUES},
    core::{Breach, Conflict, Refutation},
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
    /// The same for cages, lines and the like, by their places among the setup's rules.
    pub redundant_rules: Vec<usize>,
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
    /// False if the puzzle's rules are only a part of the setter's. Nothing is then said about the
    /// clues to add, change or remove, as the other rules could make it wrong.
    pub has_advice: bool,
}

impl Diagnosis {
    /// `none`, `unique` or `multiple`.
    pub fn verdict(&self) -> &'static str {
        match self.finding {
            Finding::None(_) => "none",
            Finding::Unique(_) => "unique",
            Finding::Multiple(_) => "multiple",
        }
    }

    /// The cells to look at.
    pub fn cells(&self, puzzle: &Puzzle) -> Vec<Cell> {
        let of_rules = |sources: &[usize]| -> Vec<Cell> {
            sources
                .iter()
                .flat_map(|&source| puzzle.layout().setup().rules[source].cells())
                .collect()
        };
        let mut cells = match (&self.mistakes, &self.finding) {
            (Some(mistakes), _) => [&mistakes.entries[..], &mistakes.marks].concat(),
            (None, Finding::None(Refutation { conflicts, core, core_rules, .. })) => {
                let givens = conflicts.iter().flat_map(|conflict| &conflict.cells).chain(core);
                givens.copied().chain(of_rules(core_rules)).collect()
            }
            (None, Finding::Unique(soundness)) => {
                [soundness.redundant.clone(), of_rules(&soundness.redundant_rules)].concat()
            }
            (None, Finding::Multiple(ambiguity)) => ambiguity.differing().collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

/// Diagnoses a puzzle, given what a whole search for two solutions has `found`.
pub fn diagnose(puzzle: &Puzzle, found: &Found, limit: u64, control: Control<'_>) -> Diagnosis {
    investigate(puzzle, found, limit, true, control)
}

/// The same for a puzzle that has further rules, which its layout lacks. A player's progress is
/// compared with the `intended` solution, if there is one.
pub fn diagnose_partial(
    puzzle: &Puzzle,
    found: &Found,
    intended: Option<&Grid>,
    limit: u64,
    control: Control<'_>,
) -> Diagnosis {
    let mut diagnosis = investigate(puzzle, found, limit, false, control);
    if let Some(intended) = intended {
        diagnosis.mistakes = Mistakes::against_solution(puzzle, intended);
    }
    diagnosis
}

fn investigate(
    puzzle: &Puzzle,
    found: &Found,
    limit: u64,
    has_advice: bool,
    control: Control<'_>,
) -> Diagnosis {
    let (oracle, clues) = (Oracle::new(puzzle.layout(), control), allowed_values(puzzle));
    let (mut fixes, mut mistakes) = (Vec::new(), None);
    let (finding, outcome) = match (&found.first, found.count) {
        (None, _) => {
            let mut refutation = Refutation::default();
            let outcome = refutation.investigate(puzzle, &oracle, has_advice.then_some(&mut fixes));
            (Finding::None(refutation), outcome)
        }
        (Some(solution), 1) => {
            mistakes = Mistakes::against_solution(puzzle, solution);
            let is_clue = |cell: Cell| oracle.is_clue(clues[cell.index()]);
            let symmetries = PatternSymmetry::of(puzzle.board(), &is_clue);
            let mut soundness = Soundness { symmetries, ..Soundness::default() };
            let outcome = match has_advice {
                true => soundness.find_redundant(&oracle, &clues, oracle.clue_rules()),
                false => Ok(()),
            };
            (Finding::Unique(soundness), outcome)
        }
        (Some(_), _) => {
            let mut ambiguity = Ambiguity::new(puzzle);
            let outcome = ambiguity.investigate(puzzle, limit.max(2), has_advice, &oracle);
            let outcome = outcome.and_then(|()| {
                mistakes = Mistakes::among_several(puzzle, &ambiguity.candidates, &oracle)?;
                // Any clue could be the mistyped one, which is too many to try on a large board.
                let suspects =
                    givens(puzzle.givens()).filter(|_| has_advice && clues.len() <= SMALL_BOARD);
                fixes::find(puzzle, suspects, &oracle, &mut fixes)
            });
            (Finding::Multiple(ambiguity), outcome)
        }
    };
    Diagnosis { finding, fixes, mistakes, is_complete: outcome.is_ok(), has_advice }
}

fn givens(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.filled().map(|(cell, _)| cell)
}

impl Soundness {
    /// A given of a unique puzzle is redundant if no solution of the other clues goes against it,
    /// and one of `rules` if the others have no second solution.
    fn find_redundant(
        &mut self,
        oracle: &Oracle<'_>,
        clues: &[ValueSet],
        mut rules: Vec<usize>,
    ) -> Result<(), Stopped> {
        let mut cells = oracle.clue_cells(clues);
        let against = |cell: Cell| {
            let mut against = clues.to_vec();
            against[cell.index()] = oracle.all_values() - clues[cell.index()];
            against
        };
        let mut known = oracle.are_solvable(cells.iter().copied().map(against))?.into_iter();
        filter_redundant(&mut cells, &mut self.redundant, |_| Ok(known.next().flatten()))?;
        for budget in oracle.budgets() {
            filter_redundant(&mut cells, &mut self.redundant, |cell| {
                oracle.is_solvable_within(against(cell), budget)
            })?;
            filter_redundant(&mut rules, &mut self.redundant_rules, |rule| {
                oracle.has_solutions_without(&[rule], clues.to_vec(), 2, budget)
            })?;
        }
        Ok(())
    }
}

/// Asks whether each `undecided` clue is needed. One that is not goes to `needless`, which stays in
/// order, and one with no answer stays.
fn filter_redundant<T: Copy + Ord>(
    undecided: &mut Vec<T>,
    needless: &mut Vec<T>,
    mut is_needed: impl FnMut(T) -> Result<Option<bool>, Stopped>,
) -> Result<(), Stopped> {
    for clue in std::mem::take(undecided) {
        match is_needed(clue)? {
            Some(true) => {}
            Some(false) => needless.insert(needless.partition_point(|&other| other < clue), clue),
            None => undecided.push(clue),
        }
    }
    Ok(())
}
