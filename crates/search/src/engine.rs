//! The general engine: any board and any rules.
//!
//! Rules that only make cells differ go to the exact cover solver, [`cover`](crate::cover). A
//! puzzle with further constraints goes to the propagator [`network`].

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, Stopped, ValueSet};

use crate::{
    Effort, Found, Interruption,
    cover::{Dive, Search, dive},
    network,
    schedule::{Part, Schedule},
    singles::Position,
};

/// A slice of a long search ends after so many conflicts, or so many solutions.
const SLICE_CONFLICTS: u64 = 512;
const SLICE_SOLUTIONS: u64 = 4096;

/// How an [`Engine`] searches. The solutions are the same under any settings, but not their order.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The conflicts in a row after which CDCL takes over from backtracking. The limit grows as
    /// solutions come. With constraints, it also scales the turns and stages of the other
    /// searches.
    pub conflicts_before_learning: u64,
    /// With a seed, each guess takes a random candidate, and otherwise the first.
    pub seed: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { conflicts_before_learning: 20, seed: None }
    }
}

/// A search that goes on from one solution to the next.
pub struct Engine {
    layout: Arc<Layout>,
    settings: Settings,
    stage: Stage,
}

enum Stage {
    Fresh(Position),
    /// A dive from this root has found this solution by guessing in these cells.
    Dived {
        root: Position,
        solution: Grid,
        decisions: Vec<Cell>,
    },
    Searching(Box<Search>),
    Constrained(Box<network::Network>),
    Exhausted,
}

impl Engine {
    /// Starts from the candidates of each cell.
    pub fn new(layout: Arc<Layout>, domains: Vec<ValueSet>) -> Self {
        Self::with_settings(layout, domains, Settings::default())
    }

    /// The same, with other settings.
    pub fn with_settings(layout: Arc<Layout>, domains: Vec<ValueSet>, settings: Settings) -> Self {
        let stage = if layout.constraints().is_empty() {
            Position::new(&layout, domains).map_or(Stage::Exhausted, Stage::Fresh)
        } else {
            Stage::Constrained(network::Network::new(&layout, domains, &[], settings))
        };
        Self { layout, settings, stage }
    }

    /// Searches as if the setup lacked the rules at the places in `off`, which are in order. A
    /// negative rule goes on sparing the edges of marks that are off.
    pub fn without(layout: Arc<Layout>, domains: Vec<ValueSet>, off: &[usize]) -> Self {
        let settings = Settings::default();
        let stage = Stage::Constrained(network::Network::new(&layout, domains, off, settings));
        Self { layout, settings, stage }
    }

    /// Searches on, and returns whether there was another solution.
    pub fn advance(&mut self, effort: &mut Effort<'_>) -> Result<bool, Interruption> {
        let start = |root| Search::new(self.layout.clone(), root, self.settings);
        self.stage = match std::mem::replace(&mut self.stage, Stage::Exhausted) {
            Stage::Fresh(root) if self.settings.seed.is_some() => {
                start(root).map_or(Stage::Exhausted, Stage::Searching)
            }
            Stage::Fresh(root) => {
                match dive(&self.layout, &root, self.settings.conflicts_before_learning) {
                    Dive::Solved(solution, decisions) => Stage::Dived { root, solution, decisions },
                    Dive::Refuted => Stage::Exhausted,
                    Dive::Undecided => start(root).map_or(Stage::Exhausted, Stage::Searching),
                }
            }
            // No branch was left pending, so there is no other solution.
            Stage::Dived { decisions, .. } if decisions.is_empty() => Stage::Exhausted,
            Stage::Dived { root, solution, decisions } => {
                start(root).map_or(Stage::Exhausted, |mut search| {
                    search.replay(&solution, decisions);
                    Stage::Searching(search)
                })
            }
            stage => stage,
        };
        let is_found = match &mut self.stage {
            Stage::Searching(search) => search.advance(effort)?,
            Stage::Constrained(search) => search.advance(effort)?,
            Stage::Dived { .. } => true,
            Stage::Fresh(_) | Stage::Exhausted => false,
        };
        if !is_found {
            self.stage = Stage::Exhausted;
        }
        Ok(is_found)
    }

    /// Gives away about half of the solutions that are still to come, if that is worthwhile now.
    pub fn split(&mut self) -> Option<Self> {
        let stage = match &mut self.stage {
            Stage::Searching(search) => Stage::Searching(search.split()?),
            Stage::Constrained(search) => Stage::Constrained(search.split()?),
            _ => return None,
        };
        Some(Self { layout: self.layout.clone(), settings: self.settings, stage })
    }

    /// The number of solutions up to `limit`, unless that takes more than `conflicts`. With no such
    /// bound, it may use the handle's threads.
    pub fn count(
        mut self,
        limit: u64,
        conflicts: u64,
        control: Control<'_>,
    ) -> Result<Option<u64>, Stopped> {
        if conflicts == u64::MAX {
            let found =
                Schedule::new([Box::new(self)].into(), Found::default()).tally(limit, control);
            return if found.stopped { Err(Stopped) } else { Ok(Some(found.count)) };
        }
        let mut effort = Effort::at_most(conflicts, control);
        for count in 0..limit {
            match self.advance(&mut effort) {
                Ok(true) => {}
                Ok(false) => return Ok(Some(count)),
                Err(Interruption::OutOfBudget) => return Ok(None),
                Err(Interruption::Stopped) => return Err(Stopped),
            }
        }
        Ok(Some(limit))
    }

    /// The solution that [`Self::advance`] has just found.
    pub fn solution(&self) -> Grid {
        match &self.stage {
            Stage::Dived { solution, .. } => solution.clone(),
            Stage::Searching(search) => search.solution(),
            Stage::Constrained(search) => search.solution(),
            Stage::Fresh(_) | Stage::Exhausted => Grid::blank(0),
        }
    }
}

impl Part for Box<Engine> {
    fn run_slice(
        &mut self,
        found: &mut Found,
        limit: u64,
        control: Control<'_>,
    ) -> Result<bool, Stopped> {
        let mut effort = Effort::slice(SLICE_CONFLICTS, control);
        while found.count < limit.min(SLICE_SOLUTIONS) {
            match self.advance(&mut effort) {
                Ok(true) => found.count += 1,
                Ok(false) => return Ok(false),
                Err(Interruption::OutOfBudget) => break,
                Err(Interruption::Stopped) => return Err(Stopped),
            }
            found.first.get_or_insert_with(|| self.solution());
        }
        Ok(true)
    }

    fn split(&mut self) -> Option<Self> {
        Engine::split(self).map(Box::new)
    }
}
