//! The depth-first search, with restarts while it makes little progress.

use kagiru_model::{Cell, Grid, ValueSet};

use super::{
    Domains,
    branching::{Activities, Branching, Conflict, Decision},
    propagation::Propagation,
    size,
};
use crate::{
    Effort, Interruption,
    cdcl::Outcome,
    network::{plan::Plan, portfolio::Backtracking},
};

/// So many conflicts count as one of an [`Effort`], as they take about as long as one with
/// learning.
const CONFLICTS_PER_EFFORT: u64 = 4;

/// Each time that the conflicts double from the first number, the search restarts if it has lately
/// covered less than this part of what is left.
const FIRST_RESTART_CHECK: u64 = 64;
const LITTLE_PROGRESS: f64 = 0.05;

/// With more conflicts the activities are better, and a restart is worth more.
const LONG_SEARCH: u64 = 4096;
const SLOW_PROGRESS: f64 = 0.15;

/// With so much progress, the search can be split, which ends its restarts.
const SETTLED_PROGRESS: f64 = 0.5;

/// A position whose second branch is still to come.
struct ChoicePoint {
    domains: Domains,
    second: Decision,
    share: f64,
}

pub(in crate::network) struct Dfs {
    propagation: Propagation,
    branching: Branching,
    root: Domains,
    cell_count: usize,
    choice_points: Vec<ChoicePoint>,
    domains: Domains,
    /// Whether the present position is still to be searched.
    is_open: bool,
    /// The part of all fillings that lies below it.
    share: f64,
    /// The parts that have been searched since the caller last asked, and since the last check for
    /// a restart.
    progress: f64,
    progress_since_check: f64,
    /// The first solution, which a restart would find again. The second ends the restarts.
    first: Option<Box<Domains>>,
    conflicts: u64,
    next_restart_check: u64,
}

impl Dfs {
    /// There is none for a plan that is too large.
    pub fn new(plan: &Plan) -> Option<Box<Self>> {
        let mut propagation = Propagation::new(plan)?;
        let bits = |at: usize| plan.domains.get(at).map_or(0, |domain| domain.bits() as u16);
        let mut root = std::array::from_fn(bits);
        let is_open =
            !plan.domains.contains(&ValueSet::EMPTY) && propagation.start(&mut root).is_ok();
        Some(Box::new(Self {
            branching: Branching::new(plan),
            propagation,
            root,
            cell_count: plan.cell_count,
            choice_points: Vec::with_capacity(16),
            domains: root,
            is_open,
            share: 1.0,
            progress: 0.0,
            progress_since_check: 0.0,
            first: None,
            conflicts: 0,
            next_restart_check: FIRST_RESTART_CHECK,
        }))
    }

    pub fn activities(&self) -> Activities<'_> {
        self.branching.activities()
    }

    /// The candidates of the cells before any decision.
    pub fn root(&self) -> &[u16] {
        &self.root[..self.cell_count]
    }

    /// The candidates of the cells in each position that is still to be searched, with its share.
    pub fn open_positions(&self) -> Vec<(Vec<u16>, f64)> {
        let position = |point: &ChoicePoint| {
            let mut cells = point.domains[..self.cell_count].to_vec();
            cells[usize::from(point.second.cell)] = point.second.values;
            (cells, point.share)
        };
        let here = self.is_open.then(|| (self.domains[..self.cell_count].to_vec(), self.share));
        self.choice_points.iter().map(position).chain(here).collect()
    }

    /// The part of all fillings that is still to be searched.
    pub fn left(&self) -> f64 {
        let here = if self.is_open { self.share } else { f64::MIN_POSITIVE };
        here + self.choice_points.iter().map(|point| point.share).sum::<f64>()
    }

    /// There is none in a solution.
    fn first_branch(&mut self) -> Option<Decision> {
        let decision = self.branching.choose(&self.domains)?;
        let domain = self.domains[usize::from(decision.cell)];
        let second = Decision { values: domain & !decision.values, ..decision };
        let share = self.share * size(second.values) as f64 / size(domain) as f64;
        self.choice_points.push(ChoicePoint { domains: self.domains, second, share });
        self.share -= share;
        Some(decision)
    }

    fn second_branch(&mut self) -> Option<Decision> {
        let point = self.choice_points.pop()?;
        self.domains = point.domains;
        self.share = point.share;
        Some(point.second)
    }

    fn close(&mut self) {
        self.is_open = false;
        self.progress += self.share;
        self.progress_since_check += self.share;
    }

    /// Restarts if the search is thrashing, as its first decisions were the least informed.
    fn consider_restart(&mut self) {
        self.next_restart_check = 2 * self.conflicts;
        let progress = std::mem::take(&mut self.progress_since_check) / self.left();
        if progress < if self.conflicts < LONG_SEARCH { LITTLE_PROGRESS } else { SLOW_PROGRESS } {
            self.choice_points.clear();
            self.domains = self.root;
            self.is_open = true;
            self.share = 1.0;
        }
    }
}

impl Backtracking for Dfs {
    fn solution(&self) -> Grid {
        let cells = self.domains[..self.cell_count].iter();
        cells.map(|&domain| ValueSet::from_bits(domain.into()).single()).collect()
    }

    fn take_progress(&mut self) -> f64 {
        std::mem::take(&mut self.progress) / self.left()
    }

    fn has_passed(&self, solution: &Grid) -> bool {
        let bit = |cell: usize| solution.get(Cell::new(cell)).map_or(0, |value| 1 << value.index());
        let holds = |domains: &Domains| (0..self.cell_count).all(|at| domains[at] & bit(at) != 0);
        let is_pending = |point: &ChoicePoint| {
            point.second.values & bit(point.second.cell.into()) != 0 && holds(&point.domains)
        };
        self.first.as_deref().is_some_and(holds)
            || !(self.is_open && holds(&self.domains) || self.choice_points.iter().any(is_pending))
    }

    fn advance(
        &mut self,
        work_left: &mut u64,
        effort: &mut Effort<'_>,
    ) -> Result<Outcome, Interruption> {
        while *work_left > 0 {
            *work_left = work_left.saturating_sub(std::mem::take(&mut self.propagation.work));
            effort.step()?;
            if self.conflicts >= self.next_restart_check {
                self.consider_restart();
            }
            let Some(decision) =
                (if self.is_open { self.first_branch() } else { self.second_branch() })
            else {
                if !self.is_open {
                    return Ok(Outcome::Exhausted);
                }
                self.close();
                match &self.first {
                    Some(first) if first[..self.cell_count] == self.domains[..self.cell_count] => {
                        continue;
                    }
                    Some(_) => self.next_restart_check = u64::MAX,
                    None => self.first = Some(Box::new(self.domains)),
                }
                return Ok(Outcome::Solved);
            };
            let before = self.domains;
            self.domains[usize::from(decision.cell)] = decision.values;
            let outcome = self.propagation.resume(&mut self.domains, &before);
            self.is_open = outcome.is_ok();
            if let Err(failure) = outcome {
                self.branching.bump(&Conflict {
                    decision,
                    failure,
                    before: &before,
                    after: &self.domains,
                });
                self.close();
                self.conflicts += 1;
                if self.conflicts.is_multiple_of(CONFLICTS_PER_EFFORT) {
                    effort.count_conflict();
                }
            }
        }
        Ok(Outcome::Paused)
    }

    /// The oldest choice point has the most below it.
    fn split(&mut self, plan: &Plan) -> Option<Box<dyn Backtracking>> {
        let is_settled = self.next_restart_check == u64::MAX
            || self.conflicts >= LONG_SEARCH
                && self.progress_since_check / self.left() >= SETTLED_PROGRESS;
        (is_settled && self.choice_points.len() > 1).then_some(())?;
        let mut other = Self::new(plan)?;
        other.branching.clone_from(&self.branching);
        other.choice_points.push(self.choice_points.remove(0));
        other.first.clone_from(&self.first);
        other.is_open = false;
        other.next_restart_check = u64::MAX;
        self.next_restart_check = u64::MAX;
        Some(other)
    }
}
