//! Makes full grids and unique puzzles for any layout.
//!
//! This crate is internal to Kagiru and may change in any release. Depend on `kagiru` instead.
//!
//! A result depends only on the layout and the random source: budgets count dead ends, not time.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, Random, Stopped, ValueSet};
use kagiru_search::{Effort, Engine, Interruption, Settings};

/// Why nothing was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The rules contradict each other.
    #[error("no grid keeps all these rules")]
    Impossible,
    /// The caller's handle said so.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// A random full grid. Any grid can come, but not each equally often.
pub fn grid(
    layout: &Arc<Layout>,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Grid, GenerateError> {
    let domains = vec![layout.values().all(); layout.board().cell_count()];
    let settings = Settings { seed: Some(random.bits()), ..Settings::default() };
    let mut engine = Engine::with_settings(layout.clone(), domains, settings);
    let is_found = engine.advance(&mut Effort::unlimited(control)).map_err(|_| Stopped)?;
    if is_found { Ok(engine.solution()) } else { Err(GenerateError::Impossible) }
}

/// Givens whose only solution is `solution`, made by taking clues away in a random order.
///
/// Up to 16x16 they are minimal. On a larger board the last clues would take hours to judge, so one
/// stays unless a short search shows that it can go.
pub fn givens(
    layout: &Arc<Layout>,
    solution: &Grid,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Grid, Stopped> {
    let all = layout.values().all();
    let budget = match solution.cell_count() {
        ..=256 => u64::MAX,
        cells => (200_000 / cells as u64).max(1),
    };
    let mut givens = solution.clone();
    let mut domains: Vec<ValueSet> =
        solution.iter().map(|v| v.map_or(all, ValueSet::only)).collect();
    for index in random.permutation(domains.len()) {
        control.poll()?;
        // A second solution would have to differ in this very cell.
        let mut others = domains.clone();
        others[index] = all - domains[index];
        match Engine::new(layout.clone(), others).advance(&mut Effort::at_most(budget, control)) {
            Ok(false) => {
                givens.set(Cell::new(index), None);
                domains[index] = all;
            }
            Ok(true) | Err(Interruption::OutOfBudget) => {}
            Err(Interruption::Stopped) => return Err(Stopped),
        }
    }
    Ok(givens)
}
