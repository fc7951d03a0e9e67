//! The questions that a diagnosis asks about sets of candidates.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, Stopped, ValueSet};
use kagiru_simd::{Backend, Nodes, Outcome, Search};

use crate::{Engine, Solutions, TableKernel, classic};

/// A kernel that needs more guesses than this is probably thrashing in a sparse grid.
const KERNEL_GUESSES: u64 = 300;

pub(super) struct Oracle<'a> {
    layout: &'a Arc<Layout>,
    pub control: Control<'a>,
}

impl<'a> Oracle<'a> {
    pub fn new(layout: &'a Arc<Layout>, control: Control<'a>) -> Self {
        Self { layout, control }
    }

    pub fn all_values(&self) -> ValueSet {
        self.layout.values().all()
    }

    pub fn is_clue(&self, allowed: ValueSet) -> bool {
        allowed != self.all_values()
    }

    pub fn clue_cells(&self, domains: &[ValueSet]) -> Vec<Cell> {
        self.layout.board().cells().filter(|cell| self.is_clue(domains[cell.index()])).collect()
    }

    /// The places among the setup's rules of those that are clues, such as cages and lines.
    pub fn clue_rules(&self) -> Vec<usize> {
        let rules = &self.layout.setup().rules;
        (0..rules.len()).filter(|&source| rules[source].is_clue()).collect()
    }

    /// Conflicts to allow in turn. Easy questions come first, so that little time gives much.
    pub fn budgets(&self) -> [u64; 3] {
        [1, 200, u64::MAX]
    }

    /// Whether there is a solution, unless finding out takes more than `budget` conflicts.
    pub fn is_solvable_within(
        &self,
        domains: Vec<ValueSet>,
        budget: u64,
    ) -> Result<Option<bool>, Stopped> {
        self.control.poll()?;
        if self.layout.is_classic() {
            let mut search =
                Search::from_candidates(Backend::current(), &classic::candidates(&domains));
            match search.advance((budget - 1).min(KERNEL_GUESSES) as u32) {
                Outcome::Paused if budget > KERNEL_GUESSES => {}
                Outcome::Paused => return Ok(None),
                outcome => return Ok(Some(outcome == Outcome::Found)),
            }
        }
        let found = Engine::new(self.layout.with_implied_houses().clone(), domains).count(
            1,
            budget,
            self.control,
        )?;
        Ok(found.map(|found| found == 1))
    }

    /// The same for many at once, as far as the table kernel takes the layout and can tell.
    pub fn are_solvable(
        &self,
        each: impl Iterator<Item = Vec<ValueSet>>,
    ) -> Result<Vec<Option<bool>>, Stopped> {
        if !TableKernel::takes(self.layout) {
            return Ok(Vec::new());
        }
        let domains = Vec::from_iter(each.flatten());
        let mut kernel = TableKernel::new(self.layout);
        let counts = kernel.count(Nodes::Candidates(&domains), 1, self.control)?;
        Ok(counts.iter().map(|count| count.decided().map(|count| count > 0)).collect())
    }

    /// Whether there are `count` solutions once the rules at the places in `off` are switched off,
    /// unless finding out takes more than `budget` conflicts.
    pub fn has_solutions_without(
        &self,
        off: &[usize],
        domains: Vec<ValueSet>,
        count: u64,
        budget: u64,
    ) -> Result<Option<bool>, Stopped> {
        if off.is_empty() && count == 1 {
            return self.is_solvable_within(domains, budget);
        }
        self.control.poll()?;
        let engine = Engine::without(self.layout.clone(), domains, off);
        Ok(engine.count(count, budget, self.control)?.map(|found| found == count))
    }

    pub fn is_solvable(&self, domains: Vec<ValueSet>) -> Result<bool, Stopped> {
        Ok(self.is_solvable_within(domains, u64::MAX)? == Some(true))
    }

    /// Shows up to `limit` solutions to `visit`, and returns their number.
    pub fn visit(
        &self,
        domains: Vec<ValueSet>,
        limit: u64,
        mut visit: impl FnMut(Grid),
    ) -> Result<u64, Stopped> {
        let mut search = Solutions::within(self.layout, domains);
        for count in 0..limit {
            self.control.poll()?;
            if !search.advance(self.control)? {
                return Ok(count);
            }
            visit(search.solution());
        }
        Ok(limit)
    }

    pub fn is_unique(&self, domains: Vec<ValueSet>) -> Result<bool, Stopped> {
        Ok(self.visit(domains, 2, drop)? == 1)
    }
}
