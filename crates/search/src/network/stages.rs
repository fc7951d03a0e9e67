//! Starts with the search that is cheapest to set up, and moves on once that has taken about as long
//! as the next takes to set up: depth-first search on a light plan, then on the full plan, and then
//! the sliced search.
//!
//! Each stage passes over the solutions that the earlier ones gave. A search with a seed or a budget
//! has only the portfolio on the full plan, whose steps are small enough to count.

use std::sync::Arc;

use kagiru_model::{Grid, Layout, ValueSet};

use super::{
    dfs::Dfs,
    plan::{Plan, is_sparse},
    portfolio::{Backtracking, Portfolio},
    sliced::Sliced,
};
use crate::{Effort, Interruption, Settings, cdcl::Outcome};

/// The work of a stage, for each of [`Settings::conflicts_before_learning`]. Without many sums, the
/// sliced search gains less, and needs better activities to start from.
const LIGHT_WORK: u64 = 5_000;
const FULL_WORK: u64 = 50_000;
const SPARSE_WORK: u64 = 400_000;

/// Depth-first search goes on while a turn does this part of what is left.
const NEAR_END: f64 = 0.3;

/// With so many solutions, a stage is not worth starting again.
const MAX_REPEATED: usize = 16;

enum Stage {
    Fresh,
    Light(Box<Dfs>),
    Full(Plan, Box<Dfs>),
    Last(Box<Portfolio>),
    /// A portfolio with the sliced search. It uses the caller's threads itself, and so needs no slices.
    Sliced(Box<Portfolio>),
}

pub(crate) struct Network {
    layout: Arc<Layout>,
    domains: Vec<ValueSet>,
    off: Vec<usize>,
    settings: Settings,
    stage: Stage,
    /// The work that is left to this stage.
    work_left: u64,
    /// The solutions of the stages before the last, and which of them this stage has still to pass.
    given: Vec<Grid>,
    to_pass: Vec<Grid>,
}

impl Network {
    /// Leaves out the rules of the setup whose places are listed in `off`.
    pub fn new(
        layout: &Arc<Layout>,
        domains: Vec<ValueSet>,
        off: &[usize],
        settings: Settings,
    ) -> Box<Self> {
        Box::new(Self {
            layout: layout.clone(),
            domains,
            off: off.to_vec(),
            settings,
            stage: Stage::Fresh,
            work_left: 0,
            given: Vec::new(),
            to_pass: Vec::new(),
        })
    }

    pub fn solution(&self) -> Grid {
        match &self.stage {
            Stage::Fresh => Grid::blank(0),
            Stage::Light(dfs) | Stage::Full(_, dfs) => dfs.solution(),
            Stage::Last(portfolio) | Stage::Sliced(portfolio) => portfolio.solution(),
        }
    }

    /// Searches on, and returns whether there was another solution.
    pub fn advance(&mut self, effort: &mut Effort<'_>) -> Result<bool, Interruption> {
        let outcome = |is_found| if is_found { Outcome::Solved } else { Outcome::Exhausted };
        loop {
            let outcome = match &mut self.stage {
                Stage::Fresh => Outcome::Paused,
                Stage::Light(dfs) | Stage::Full(_, dfs) if self.given.len() < MAX_REPEATED => {
                    dfs.advance(&mut self.work_left, effort)?
                }
                Stage::Light(_) | Stage::Full(..) => Outcome::Paused,
                Stage::Last(portfolio) => outcome(portfolio.advance(effort)?),
                Stage::Sliced(portfolio) => {
                    outcome(portfolio.advance(&mut Effort::unlimited(effort.control))?)
                }
            };
            match outcome {
                Outcome::Exhausted => return Ok(false),
                Outcome::Paused => self.stage = self.next_stage(effort.is_budget),
                Outcome::Solved if self.record_solution() => return Ok(true),
                Outcome::Solved => {}
            }
        }
    }

    /// Gives away about half of what is left, in a last stage of depth-first search.
    pub fn split(&mut self) -> Option<Box<Self>> {
        let Stage::Last(portfolio) = &mut self.stage else { return None };
        let stage = Stage::Last(portfolio.split()?);
        let mut other = Self::new(&self.layout, Vec::new(), &[], self.settings);
        other.stage = stage;
        other.to_pass.clone_from(&self.to_pass);
        Some(other)
    }

    /// Whether the solution that has just been found is new.
    fn record_solution(&mut self) -> bool {
        let is_last = matches!(self.stage, Stage::Last(_) | Stage::Sliced(_));
        if is_last && self.to_pass.is_empty() {
            return true;
        }
        let grid = self.solution();
        let repeated = self.to_pass.iter().position(|other| *other == grid);
        match repeated {
            Some(at) => _ = self.to_pass.swap_remove(at),
            None if is_last => {}
            None => self.given.push(grid),
        }
        repeated.is_none()
    }

    fn next_stage(&mut self, is_budget: bool) -> Stage {
        let Self { layout, settings, .. } = self;
        let settings = *settings;
        let uses_dfs = settings.seed.is_none() && settings.conflicts_before_learning > 0;
        let has_stages = uses_dfs && !is_budget;
        let scale = settings.conflicts_before_learning;
        let work = |each: u64| each * scale.min(Settings::default().conflicts_before_learning);
        let last = |plan, dfs| Stage::Last(Portfolio::new(plan, dfs, settings));
        let stage = std::mem::replace(&mut self.stage, Stage::Fresh);
        if let Stage::Full(plan, mut dfs) = stage {
            if self.given.len() >= MAX_REPEATED {
                return last(plan, Some(dfs));
            }
            if dfs.take_progress() > NEAR_END {
                self.work_left = work(FULL_WORK);
                return Stage::Full(plan, dfs);
            }
            let Some(sliced) = Sliced::new(&plan, &dfs) else { return last(plan, Some(dfs)) };
            self.to_pass = self.given.clone();
            return Stage::Sliced(Portfolio::new(plan, Some(sliced), settings));
        }
        // Without many sums, the full plan has little more to set up.
        if matches!(stage, Stage::Fresh)
            && has_stages
            && !is_sparse(layout.constraints().iter(), self.domains.len())
            && let Some(dfs) = Dfs::new(&Plan::light(layout, self.domains.clone(), &self.off))
        {
            self.work_left = work(LIGHT_WORK);
            return Stage::Light(dfs);
        }
        self.to_pass = self.given.clone();
        let plan = Plan::new(layout, std::mem::take(&mut self.domains), &self.off);
        self.work_left = work(if plan.is_sparse { SPARSE_WORK } else { FULL_WORK });
        match uses_dfs.then(|| Dfs::new(&plan)).flatten() {
            Some(dfs) if has_stages => Stage::Full(plan, dfs),
            Some(dfs) => last(plan, Some(dfs)),
            None => last(plan, None),
        }
    }
}
