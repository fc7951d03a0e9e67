//! Counts the rest of a classic puzzle's solutions on all lanes.

use kagiru_model::{Control, Stopped};
use kagiru_simd::{Backend, Branches, LaneCounter};

use crate::{Found, classic::has_solution, schedule::Part};

/// About half a millisecond.
const ROUNDS: u32 = 64;

/// So many runs of those rounds pay for starting a thread.
const RUNS_IN_A_SLICE: u32 = 4;

pub(crate) struct LongCount {
    counter: LaneCounter,
    /// What is left of it.
    branches: Branches,
}

impl LongCount {
    pub fn new(branches: Branches) -> Self {
        Self { counter: LaneCounter::new(Backend::current()), branches }
    }

    /// Counts on for a moment, and returns how many solutions that has found.
    fn advance(&mut self, control: Control<'_>) -> Result<u64, Stopped> {
        control.poll()?;
        let found = self.counter.count(&mut self.branches, ROUNDS);
        // All lanes may be stuck in an unsatisfiable subtree, as the single kernel can be.
        while let Some(branch) = self.branches.last().filter(|_| found == 0) {
            if has_solution(&branch, control)? {
                break;
            }
            self.branches.skip();
        }
        Ok(found)
    }
}

impl Part for LongCount {
    fn run_slice(
        &mut self,
        found: &mut Found,
        limit: u64,
        control: Control<'_>,
    ) -> Result<bool, Stopped> {
        for _ in 0..RUNS_IN_A_SLICE {
            if found.count < limit && !self.branches.is_empty() {
                found.count += self.advance(control)?;
            }
        }
        Ok(!self.branches.is_empty())
    }

    fn split(&mut self) -> Option<Self> {
        Some(Self::new(self.branches.split()))
    }
}
