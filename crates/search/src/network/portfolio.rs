//! A portfolio of two complete searches that take turns: backtracking, and CDCL.
//!
//! Backtracking is several times cheaper for each conflict, and mostly wins. But it can thrash where
//! CDCL does not, so CDCL gets longer turns the further that seems from its end. Turns are
//! measured in counted work, so the order of solutions depends on no clock.

use std::sync::Arc;

use kagiru_model::Grid;

use super::{plan::Plan, schedule::Priority, search::Search};
use crate::{Effort, Interruption, Settings, cdcl::Outcome};

/// Learning that has found so many solutions first goes on alone.
const MAX_AHEAD: usize = 16;

/// The work of the first turn, for each of [`Settings::conflicts_before_learning`], and about the
/// work of one conflict.
const FIRST_TURN_WORK: u64 = 150_000;
const WORK_OF_A_CONFLICT: f64 = 20_000.0;

/// Learning gets as much work as backtracking when a turn of that does this part of what is left, and
/// at most so many times as much.
const BREAK_EVEN_RATE: f64 = 0.001;
const MAX_LEARNING_SHARE: f64 = 2.0;

/// The rate of progress can mislead, so learning always gets a share. Backtracking is far ahead on
/// sums, and hardly cheaper where long propagators take most of the time.
fn min_learning_share(plan: &Plan) -> f64 {
    match plan.constraints.iter().any(|constraint| constraint.priority == Priority::Long) {
        true => 0.5,
        false if plan.is_sparse => 0.125,
        false => 0.03,
    }
}

/// A complete search without learning, which can pause.
pub(super) trait Backtracking: Send {
    /// Searches on, and takes its work off `work_left`.
    fn advance(
        &mut self,
        work_left: &mut u64,
        effort: &mut Effort<'_>,
    ) -> Result<Outcome, Interruption>;

    /// The solution that it has just found.
    fn solution(&self) -> Grid;

    /// What it has searched since the last call, as a part of what is left.
    fn take_progress(&mut self) -> f64;

    /// Whether it has already found this solution.
    fn has_passed(&self, solution: &Grid) -> bool;

    /// Gives away about half of what is left, unless that would cost it a restart that it may
    /// need. Each part counts the other's solutions as passed.
    fn split(&mut self, plan: &Plan) -> Option<Box<dyn Backtracking>>;
}

pub(super) struct Portfolio {
    plan: Arc<Plan>,
    settings: Settings,
    /// There is none for a plan that is too large, or a search that is random or only learns.
    dfs: Option<Box<dyn Backtracking>>,
    /// It is set up at its first turn.
    learner: Option<Box<Search>>,
    /// The solutions that learning has given, which backtracking must pass over.
    ahead: Vec<Grid>,
    is_learning: bool,
    /// What is left of this turn: work for backtracking, and conflicts for learning.
    work_left: u64,
    /// The work of a turn of backtracking.
    turn_work: u64,
    /// What backtracking has lately done in a turn, as a part of what is left.
    progress_rate: f64,
}

impl Portfolio {
    pub fn new(plan: Plan, dfs: Option<Box<dyn Backtracking>>, settings: Settings) -> Box<Self> {
        let turn_work = settings.conflicts_before_learning.saturating_mul(FIRST_TURN_WORK);
        Box::new(Self {
            is_learning: dfs.is_none(),
            work_left: turn_work,
            progress_rate: 0.0,
            learner: None,
            ahead: Vec::new(),
            plan: Arc::new(plan),
            settings,
            dfs,
            turn_work,
        })
    }

    pub fn solution(&self) -> Grid {
        match (&self.dfs, &self.learner) {
            (Some(dfs), _) if !self.is_learning => dfs.solution(),
            (_, Some(learner)) => learner.solution(),
            _ => Grid::blank(0),
        }
    }

    /// Searches on, and returns whether there was another solution.
    pub fn advance(&mut self, effort: &mut Effort<'_>) -> Result<bool, Interruption> {
        loop {
            let outcome = match &mut self.dfs {
                Some(dfs) if !self.is_learning => dfs.advance(&mut self.work_left, effort)?,
                _ => self.learn(effort)?,
            };
            match outcome {
                Outcome::Exhausted => return Ok(false),
                Outcome::Paused => self.change_turns(),
                Outcome::Solved if self.record_solution() => return Ok(true),
                Outcome::Solved => {}
            }
        }
    }

    /// Only backtracking is split. The new part's learning starts afresh.
    pub fn split(&mut self) -> Option<Box<Self>> {
        let dfs = self.dfs.as_mut().filter(|_| self.ahead.len() < MAX_AHEAD)?.split(&self.plan)?;
        Some(Box::new(Self {
            plan: self.plan.clone(),
            dfs: Some(dfs),
            learner: None,
            ahead: self.ahead.clone(),
            is_learning: false,
            work_left: self.turn_work,
            ..*self
        }))
    }

    fn learn(&mut self, effort: &mut Effort<'_>) -> Result<Outcome, Interruption> {
        if self.learner.is_none() {
            self.learner = Search::new(&self.plan, self.settings);
        }
        let Some(learner) = &mut self.learner else { return Ok(Outcome::Exhausted) };
        learner.advance(&mut self.work_left, effort)
    }

    fn change_turns(&mut self) {
        let Some(dfs) = self.dfs.as_mut().filter(|_| self.ahead.len() < MAX_AHEAD) else {
            self.work_left = u64::MAX;
            return;
        };
        self.is_learning = !self.is_learning;
        if self.is_learning {
            self.progress_rate += (dfs.take_progress() - self.progress_rate) / 4.0;
            let share = (BREAK_EVEN_RATE / self.progress_rate)
                .clamp(min_learning_share(&self.plan), MAX_LEARNING_SHARE);
            self.work_left = (self.turn_work as f64 * share / WORK_OF_A_CONFLICT).ceil() as u64;
        } else {
            self.turn_work = self.turn_work.saturating_add(self.turn_work / 8);
            self.work_left = self.turn_work;
        }
    }

    /// Whether the solution that has just been found is new.
    fn record_solution(&mut self) -> bool {
        let Some(dfs) = &self.dfs else { return true };
        if !self.is_learning {
            // A search that keeps finding solutions is not thrashing.
            self.work_left = self.turn_work;
            return self.ahead.is_empty() || !self.ahead.contains(&dfs.solution());
        }
        let grid = self.solution();
        if dfs.has_passed(&grid) || self.ahead.contains(&grid) {
            return false;
        }
        if self.ahead.len() < MAX_AHEAD {
            self.ahead.push(grid);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use kagiru_model::{Cell, Control, Layout, Shape, clue};

    use super::*;
    use crate::network::dfs::Dfs;

    /// Lists the solutions, and lets the two searches change places after each few steps.
    fn list(layout: &Layout, steps: u64) -> (Vec<Grid>, usize) {
        let domains = vec![layout.values().all(); layout.board().cell_count()];
        let plan = Plan::new(layout, domains, &[]);
        let dfs = Dfs::new(&plan).unwrap();
        let mut portfolio = Portfolio::new(plan, Some(dfs), Settings::default());
        portfolio.turn_work = steps;
        portfolio.work_left = steps;
        let mut found = Vec::new();
        while portfolio.advance(&mut Effort::unlimited(Control::NONE)).unwrap() {
            found.push(portfolio.solution());
        }
        found.sort();
        (found, portfolio.ahead.len())
    }

    #[test]
    fn each_solution_comes_once_whichever_search_finds_it() {
        let mut aheads = Vec::new();
        for total in 3..=7 {
            let cage = clue::Cage { cells: vec![Cell::new(1), Cell::new(2)], total: Some(total) };
            let layout =
                Layout::sudoku("2x2".parse::<Shape>().unwrap(), vec![cage.into()]).unwrap();
            let (expected, _) = list(&layout, u64::MAX);
            assert!(expected.len() >= 48 && expected.windows(2).all(|pair| pair[0] != pair[1]));
            for steps in [1, 7, 50, 300, 1000] {
                let (found, ahead) = list(&layout, steps);
                assert_eq!(found, expected);
                aheads.push(ahead);
            }
        }
        assert!(aheads.iter().any(|&ahead| ahead > 0), "{aheads:?}");
    }
}
