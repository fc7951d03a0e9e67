//! The 9x9 kernels, with clause learning to get them out of an unsatisfiable subtree.
//!
//! A sparse puzzle can hide a contradiction that no guess near the root exposes, and the kernels
//! then try millions of fillings of the rest of the grid. So after many guesses without a solution,
//! the general engine tests the pending branches and the unsatisfiable ones are dropped. That never
//! changes which solutions come, or their order.

use kagiru_model::{Control, Layout, Stopped, ValueSet};
use kagiru_simd::{Branches, Candidates, Outcome, Search, Tally};

use crate::{Effort, Engine, Found, long_count::LongCount, schedule::Schedule};

/// About half a millisecond, and more than nearly all of the hardest known puzzles need.
const GUESSES_BETWEEN_CHECKS: u32 = 2048;

/// Starting and draining the lanes costs as much as finding this many solutions one by one.
const LONG_COUNT: u64 = 1024;

/// The kernels' form of the candidates of 81 cells.
pub(crate) fn candidates(domains: &[ValueSet]) -> Candidates {
    std::array::from_fn(|cell| domains[cell].bits() as u16)
}

/// Searches on, and returns whether there was another solution.
#[inline]
pub(crate) fn advance(search: &mut Search, control: Control<'_>) -> Result<bool, Stopped> {
    loop {
        match search.advance(GUESSES_BETWEEN_CHECKS) {
            Outcome::Found => return Ok(true),
            Outcome::Exhausted => return Ok(false),
            Outcome::Paused => drop_unsatisfiable_branches(search, control)?,
        }
    }
}

#[cold]
fn drop_unsatisfiable_branches(search: &mut Search, control: Control<'_>) -> Result<(), Stopped> {
    while let Some(branch) = search.next_branch() {
        if has_solution(&branch, control)? {
            break;
        }
        search.skip_branch();
    }
    Ok(())
}

/// The general engine's verdict on a branch.
pub(crate) fn has_solution(branch: &Candidates, control: Control<'_>) -> Result<bool, Stopped> {
    control.poll()?;
    let domains = branch.iter().map(|&digits| ValueSet::from_bits(digits.into())).collect();
    let mut engine = Engine::new(Layout::classic(), domains);
    engine.advance(&mut Effort::unlimited(control)).map_err(|_| Stopped)
}

/// Counts on to `limit` solutions, as in a search that the batch kernel has handed over.
#[inline]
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
        if tally.count >= LONG_COUNT && limit - tally.count >= 2 * LONG_COUNT {
            return count_on_lanes(&search, tally, limit, control);
        }
        // Each solution comes too soon for the search to poll.
        if tally.count.is_multiple_of(64) {
            control.poll()?;
        }
    }
    Ok(())
}

fn count_on_lanes(
    search: &Search,
    tally: &mut Tally,
    limit: u64,
    control: Control<'_>,
) -> Result<(), Stopped> {
    let so_far = Found { count: tally.count, ..Found::default() };
    let rest = LongCount::new(Branches::of(search));
    let found = Schedule::new([rest].into(), so_far).tally(limit, control);
    tally.count = found.count;
    if found.stopped { Err(Stopped) } else { Ok(()) }
}
