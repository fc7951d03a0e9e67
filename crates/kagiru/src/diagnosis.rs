use std::{fmt, time::Duration};

use kagiru_model::{self as model, Control};
use kagiru_search::{
    Solutions,
    diagnose::{self, DEFAULT_LIMIT, Finding},
};

use crate::{Puzzle, Solver, Stopped, solver::unstopped};

/// The time for the reasons when no limit is given. On a large grid they can take hours.
pub const DIAGNOSIS_TIME: Duration = Duration::from_secs(10);

/// Why a puzzle has no solution or several, or how sound it is. It displays as the line of
/// `kagiru check`, and never gives a unique puzzle's solution away.
///
/// ```
/// let mistyped: kagiru::Puzzle =
///     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....1..".parse()?;
/// let diagnosis = mistyped.check();
/// assert!(!diagnosis.is_unique());
/// assert!(diagnosis.to_string().starts_with("none r8c8 and r9c7 both hold 1 in box 9"));
/// assert!(diagnosis.fixes().all(|puzzle| puzzle.count_up_to(2) == 1));
/// # Ok::<(), kagiru::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagnosis {
    puzzle: model::Puzzle,
    inner: diagnose::Diagnosis,
}

impl Diagnosis {
    /// Whether the puzzle has exactly one solution.
    pub fn is_unique(&self) -> bool {
        matches!(self.inner.finding, Finding::Unique(_))
    }

    /// False if a [`Solver`]'s limits cut the reasons short. The verdict stands all the same.
    pub fn is_complete(&self) -> bool {
        self.inner.is_complete
    }

    /// The row and column, from 0, of each cell to look at: a player's mistakes if the puzzle has
    /// entries or marks, and otherwise the clues that cannot all hold, the cells in which solutions
    /// differ, or the redundant clues.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        let board = self.puzzle.board();
        self.inner
            .cells(&self.puzzle)
            .into_iter()
            .map(|cell| (board.row(cell), board.column(cell)))
            .collect()
    }

    /// The cages, lines and other such clues that cannot all hold, or else that are redundant, by the
    /// names that the text uses: `the cage at r1c1`.
    pub fn rules(&self) -> Vec<String> {
        let sources = match &self.inner.finding {
            Finding::None(refutation) => &refutation.core_rules[..],
            Finding::Unique(soundness) => &soundness.redundant_rules,
            Finding::Multiple(_) => &[],
        };
        sources.iter().map(|&source| self.puzzle.layout().label(source)).collect()
    }

    /// If there are several solutions, the numbers that the cell at a row and column, from 0, holds
    /// in some of them. Some may be missing unless it [is complete](Self::is_complete).
    pub fn candidates(&self, row: usize, column: usize) -> Option<Vec<usize>> {
        let Finding::Multiple(ambiguity) = &self.inner.finding else { return None };
        let values = ambiguity.candidates[self.puzzle.board().cell_at(row, column)?.index()];
        Some(values.into_iter().map(|value| self.puzzle.layout().values().number(value)).collect())
    }

    /// The unique puzzles that differ from this one by one typing mistake, the likeliest first.
    pub fn fixes(&self) -> impl Iterator<Item = Puzzle> {
        self.inner.fixes.iter().filter_map(|fix| {
            let mut draft = self.puzzle.clone().into_draft();
            draft.givens = fix.apply(&draft.givens);
            draft.entries.iter_mut().for_each(|entries| entries.set(fix.corrected().0, None));
            draft.finish().ok().map(Puzzle)
        })
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.inner.verdict(), self.inner.reasons(&self.puzzle).join("; "))
    }
}

impl Puzzle {
    /// Says what is wrong with it. On a grid above 16x16 that can take hours, which
    /// [`Solver::check`] can limit.
    pub fn check(&self) -> Diagnosis {
        unstopped(Solver::new().check(self))
    }
}

impl Solver {
    /// As [`Puzzle::check`]. It fails only if it is stopped before it has the verdict.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Diagnosis, Stopped> {
        self.limits.run(|control: Control<'_>| {
            let found = Solutions::new(&puzzle.0).tally(2, control);
            if found.stopped {
                return Err(Stopped);
            }
            let inner = diagnose::diagnose(&puzzle.0, &found, DEFAULT_LIMIT, control);
            Ok(Diagnosis { puzzle: puzzle.0.clone(), inner })
        })
    }
}
