//! Changing a design where it fails, until it meets the order with the givens that it has.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, Stopped};

use super::{Lean, design::Design};
use crate::{
    Order,
    carve::Clued,
    judge::{Gap, Judge},
    oracle::Oracle,
    quest::Quest,
};

/// What is wrong with a design.
struct Fault {
    /// The less, the nearer to the order.
    size: (usize, Gap),
    /// Where it is, if that is known.
    cells: Vec<Cell>,
    cure: Lean,
}

/// Climbs from `design`. It is left at the best place that was reached.
pub(super) fn steer(
    design: &mut Design<'_>,
    order: &Order,
    givens: &Grid,
    quest: &mut Quest,
    control: Control<'_>,
) -> Result<Option<Arc<Layout>>, Stopped> {
    const PATIENCE: usize = 24;
    let puzzle = Clued { givens: givens.clone(), solution: design.answers.grid.clone() };
    let (mut trial, mut best, mut idle) = (design.clone(), None::<Fault>, 0);
    while idle < PATIENCE {
        quest.count_try(control)?;
        let layout = trial.layout();
        let Some(fault) = inspect(&layout, order, &puzzle, control)? else {
            return Ok(Some(layout));
        };
        let known = best.as_ref().map(|best| best.size);
        idle = if known.is_none_or(|known| fault.size < known) { 0 } else { idle + 1 };
        if known.is_none_or(|known| fault.size <= known) {
            (*design, best) = (trial, Some(fault));
        }
        let (Some(Fault { cells, cure, .. }), random) = (&best, &mut quest.random) else { break };
        let near = match cells.get(random.below(cells.len())) {
            Some(&cell) => cell,
            None => Cell::new(random.below(givens.cell_count())),
        };
        trial = design.clone();
        if !trial.vary(near, *cure, random) {
            break;
        }
    }
    Ok(None)
}

fn inspect(
    layout: &Arc<Layout>,
    order: &Order,
    puzzle: &Clued,
    control: Control<'_>,
) -> Result<Option<Fault>, Stopped> {
    const MOST_SOLUTIONS: usize = 24;
    let found = Oracle::new(layout.clone()).solutions(&puzzle.givens, MOST_SOLUTIONS, control)?;
    let Some(found) = found else {
        let size = (MOST_SOLUTIONS, Gap::default());
        return Ok(Some(Fault { size, cells: Vec::new(), cure: Lean::Easier }));
    };
    if found.len() > 1 {
        let is_open = |&cell: &Cell| found.iter().any(|grid| grid.get(cell) != found[0].get(cell));
        let cells = layout.board().cells().filter(is_open).collect();
        return Ok(Some(Fault { size: (found.len(), Gap::default()), cells, cure: Lean::Neither }));
    }
    let gap = Judge::new(order, layout.clone()).gap(puzzle, control)?;
    let cure = if gap.too_easy > 0 { Lean::Harder } else { Lean::Easier };
    Ok((gap != Gap::default()).then_some(Fault { size: (1, gap), cells: Vec::new(), cure }))
}
