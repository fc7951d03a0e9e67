//! The 9x9 kernels, with clause learning to get them out of a barren subtree.
//!
//! A sparse puzzle can hide a contradiction that no guess near the root exposes, and the kernels
//! then try millions of fillings of the rest of the grid. So after many guesses without a
//! solution, the general engine judges the pending branches and the barren ones are dropped. That
//! never changes which solutions come, or their order.

use kagiru_model::{Control, Layout, Stopped, ValueSet};
use kagiru_simd::{Candidates, Outcome, Search, Tally};

use crate::{Effort, Engine};

/// About half a millisecond, and more than nearly all of the hardest known puzzles need.
const PATIENCE: u32 = 2048;

/// The kernels' form of the candidates of 81 cells.
pub(crate) fn candidates(domains: &[ValueSet]) -> Candidates {
    std::array::from_fn(|cell| domains[cell].bits() as u16)
}

/// Searches on, and returns whether there was another solution.
#[inline]
pub(crate) fn advance(search: &mut Search, control: Control<'_>) -> Result<bool, Stopped> {
    loop {
        match search.advance(PATIENCE) {
            Outcome::Found => return Ok(true),
            Outcome::Exhausted => return Ok(false),
            Outcome::Paused => drop_barren_branches(search, control)?,
        }
    }
}

#[cold]
fn drop_barren_branches(search: &mut Search, control: Control<'_>) -> Result<(), Stopped> {
    while let Some(branch) = search.next_branch() {
        control.poll()?;
        let domains = branch.iter().map(|&digits| ValueSet::from_bits(digits.into())).collect();
        let mut engine = Engine::new(Layout::classic(), domains);
        if engine.advance(&mut Effort::unlimited(control)).map_err(|_| Stopped)? {
            break;
        }
        search.skip_branch();
    }
    Ok(())
}

/// Counts on to `limit` solutions in a search that the batch kernel has handed over.
pub fn finish_tally(
    mut search: Search,
    tally: &mut Tally,
    limit: u64,
    control: Control<'_>,
) -> Result<(), Stopped> {
    while tally.count < limit && advance(&mut search, control)? {
        if tally.count == 0 {
            tally.first = search.solution();
        }
        tally.count += 1;
        crate::solutions::check_in(tally.count, control)?;
    }
    Ok(())
}
