//! Incomplete methods for a sparse grid, where search is at its worst: it fills most of the grid
//! with ease and then cannot close it. The engine checks whatever they propose.

mod local_search;
mod pattern;

use kagiru_model::{Control, Grid, Layout, Random, Stopped, ValueSet};

use self::local_search::LocalSearch;

/// A grid is sparse if its cells have this many candidates on average. Below that, local search
/// only takes time from clause learning.
const SPARSE: usize = 7;

const PATTERNS: usize = 4000;

/// The steps of the first local search, for each cell.
const FIRST_STEPS: u64 = 50;

/// The conflicts after the first attempt. Each attempt doubles them, and its own steps.
const FIRST_PAUSE: u64 = 500;

pub(crate) fn is_sparse(domains: &[ValueSet]) -> bool {
    domains.iter().map(|domain| domain.len()).sum::<usize>() >= SPARSE * domains.len()
}

/// Makes ever longer attempts, as long as clause learning has spent as much.
#[derive(Clone, Default)]
pub(crate) struct IncompleteSearch {
    attempts: u32,
}

impl IncompleteSearch {
    pub fn is_due(&self, conflicts: u32) -> bool {
        u64::from(conflicts) >= (FIRST_PAUSE << self.attempts) - FIRST_PAUSE
    }

    /// A full grid within `domains` that repeats no value in a unit.
    pub fn propose(
        &mut self,
        layout: &Layout,
        domains: &[ValueSet],
        random: &mut Random,
        control: Control<'_>,
    ) -> Result<Option<Grid>, Stopped> {
        let steps = (FIRST_STEPS * domains.len() as u64) << self.attempts;
        self.attempts += 1;
        if !is_sparse(domains) {
            return Ok(None);
        }
        if let Some(search) = LocalSearch::new(layout, domains, random)
            && let Some(grid) = search.run(steps, random, control)?
        {
            return Ok(Some(grid));
        }
        for _ in 0..PATTERNS {
            control.poll()?;
            if let Some(grid) = pattern::random_grid(layout, domains, random) {
                return Ok(Some(grid));
            }
        }
        Ok(None)
    }
}
