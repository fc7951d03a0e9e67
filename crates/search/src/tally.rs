//! One count on a layout of the table kernel, which takes turns with the general engine.
//!
//! The engine goes first, as it is done with an easy puzzle before the lanes have filled.

use std::sync::Arc;

use kagiru_model::{Control, Grid, Layout, ValueSet};
use kagiru_simd::{Goal, Nodes};

use crate::{
    Effort, Engine, Found, Interruption, TableKernel,
    table_kernel::{guesses_in_batch, suits_backtracking},
};

/// The engine's conflicts and the lanes' guesses in each turn. The lanes get about four times the
/// time, as they mostly win.
const TURNS: [(u64, u64); 3] = [(16, 10_000), (200, 100_000), (2_000, 1_000_000)];

/// A count that gets this far moves to the lanes.
const LONG_COUNT: u64 = 64;

/// Counts up to `limit`, unless that is better left to the engine alone. The first solution may be
/// missing if there are several, since only the engine says which is the first.
pub(crate) fn tally(
    layout: &Arc<Layout>,
    domains: &[ValueSet],
    limit: u64,
    wants_first: bool,
    control: Control<'_>,
) -> Option<Found> {
    let long_count = [(TURNS[1].0, guesses_in_batch(layout))];
    let turns = match suits_backtracking(layout) {
        true => &TURNS[..],
        false if limit > LONG_COUNT => &long_count,
        false => return None,
    };
    let mut engine = Engine::new(layout.with_implied_houses().clone(), domains.to_vec());
    let mut found = Found::default();
    for (turn, &(conflicts, guesses)) in turns.iter().enumerate() {
        let mut effort = Effort::slice(conflicts, control);
        while found.count < limit.min(LONG_COUNT) {
            match engine.advance(&mut effort) {
                Ok(true) => found.count += 1,
                Ok(false) => return Some(found),
                Err(Interruption::OutOfBudget) => break,
                Err(Interruption::Stopped) => return Some(Found { stopped: true, ..found }),
            }
            // A later turn may be past the point where a search without a budget splits.
            if turn == 0 && found.count == 1 {
                found.first = Some(engine.solution());
            }
        }
        if found.count == limit {
            return Some(found);
        }

        let mut kernel = TableKernel::new(layout);
        // A solution is known to be the first once there is no second.
        let goal = Goal { limit: limit.max(1 + u64::from(wants_first)), guesses };
        let outcome = kernel.run(Nodes::Candidates(domains), goal, control);
        let count = kernel.batch().counts()[0];
        if outcome.is_err() || count.decided().is_some() {
            found.count = found.count.max(count.solutions.min(limit));
            found.stopped = outcome.is_err() && found.count < limit;
            if outcome.is_ok() && count.solutions == 1 && wants_first {
                let mut codes = Vec::new();
                kernel.batch().write_solution(0, &mut codes);
                found.first = Some(Grid::from_codes(&codes));
            }
            return Some(found);
        }
    }
    None
}
