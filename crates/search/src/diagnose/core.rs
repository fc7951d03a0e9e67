//! Why there is no solution: givens that clash, or else a minimal set that cannot all hold.

use kagiru_model::{Cell, Puzzle, Stopped, Value, ValueSet, Violation, violations};

use super::{Fix, fixes, oracle::Oracle};
use crate::allowed_values;

/// Givens that break a rule as they stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// Their cells.
    pub cells: Vec<Cell>,
    /// The value that they repeat, if that is the fault.
    pub value: Option<Value>,
    /// The units that they share, or the rule that they break, in words.
    pub rule: String,
}

/// What is known about a puzzle with no solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Refutation {
    /// The givens that clash.
    pub conflicts: Vec<Conflict>,
    /// If none do, clues that cannot all hold. In a complete diagnosis each of them is needed for
    /// that, so an empty core means that the rules themselves admit no grid.
    pub core: Vec<Cell>,
}

impl Refutation {
    pub(super) fn investigate(
        &mut self,
        puzzle: &Puzzle,
        oracle: &Oracle<'_>,
        fixes: &mut Vec<Fix>,
    ) -> Result<(), Stopped> {
        self.conflicts = conflicts(puzzle);
        if let Some(first) = self.conflicts.first() {
            let is_in_all =
                |cell: &Cell| self.conflicts.iter().all(|conflict| conflict.cells.contains(cell));
            return fixes::find(
                puzzle,
                first.cells.iter().copied().filter(is_in_all),
                oracle,
                fixes,
            );
        }
        let mut domains = allowed_values(puzzle);
        self.core = oracle.clue_cells(&domains);
        let mut undecided = self.core.clone();
        for budget in oracle.budgets() {
            // A mistyped clue is in every core, and the fixes matter more than the last, slow pass.
            if budget == u64::MAX {
                fixes::find(puzzle, self.core.iter().copied(), oracle, fixes)?;
            }
            shrink(&mut self.core, &mut undecided, &mut domains, budget, oracle)?;
        }
        Ok(())
    }
}

/// Drops from `core` each undecided clue without which `domains` still have no solution. One that
/// is needed stays needed as others go, so only those that `budget` did not settle stay undecided.
fn shrink(
    core: &mut Vec<Cell>,
    undecided: &mut Vec<Cell>,
    domains: &mut [ValueSet],
    budget: u64,
    oracle: &Oracle<'_>,
) -> Result<(), Stopped> {
    for cell in std::mem::take(undecided) {
        let mut without = domains.to_vec();
        without[cell.index()] = oracle.all_values();
        match oracle.is_solvable_within(without, budget)? {
            Some(true) => {}
            Some(false) => {
                domains[cell.index()] = oracle.all_values();
                core.retain(|&other| other != cell);
            }
            None => undecided.push(cell),
        }
    }
    Ok(())
}

/// One conflict for each set of cells, however many units they share.
fn conflicts(puzzle: &Puzzle) -> Vec<Conflict> {
    let mut found: Vec<Conflict> = Vec::new();
    for violation in violations(puzzle.layout(), puzzle.givens()) {
        let mut cells = violation.cells().to_vec();
        cells.sort_unstable();
        let repeated = puzzle.givens().get(cells[0]);
        let (value, rule) = match violation {
            Violation::Repeat(unit, _) => (repeated, unit.to_string()),
            Violation::Equal(difference) => (repeated, format!("the rule {}", difference.rule)),
            Violation::Broken(constraint) => {
                (None, format!("{} ({})", constraint.relation, constraint.rule))
            }
        };
        found.push(Conflict { cells, value, rule });
    }
    found.sort_by(|a, b| a.cells.cmp(&b.cells));
    found.dedup_by(|later, earlier| {
        let is_same = later.cells == earlier.cells && later.value == earlier.value;
        if is_same {
            earlier.rule += &format!(" and {}", later.rule);
        }
        is_same
    });
    found
}
