//! The questions that a diagnosis asks about sets of candidates.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, Stopped, ValueSet};
use kagiru_simd::{Backend, Outcome, Search};

use crate::{Effort, Engine, Interruption, Solutions, classic};

/// A kernel that needs more guesses than this is probably lost in a sparse grid.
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

    /// Dead ends to allow in turn. Easy questions come first, so that little time gives much.
    pub fn budgets(&self) -> [u64; 3] {
        [1, 200, u64::MAX]
    }

    /// Whether there is a solution, unless finding out takes more than `budget` dead ends.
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
        match Engine::new(self.layout.clone(), domains)
            .advance(&mut Effort::at_most(budget, self.control))
        {
            Ok(is_found) => Ok(Some(is_found)),
            Err(Interruption::OutOfBudget) => Ok(None),
            Err(Interruption::Stopped) => Err(Stopped),
        }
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
