//! Random full grids.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, Random, Stopped, Value, ValueSet};
use kagiru_search::{Effort, Engine, Interruption, Settings, Solutions};
use kagiru_symmetry::Transform;

use crate::{
    GenerateError,
    bit_fill::BitFiller,
    constrained_fill,
    oracle::{domains, is_exact},
};

/// Beyond this, plain backtracking seldom fills a grid.
const MAX_PLAIN_CELLS: usize = 256;

/// A random full grid. Any grid can come, but not each equally often.
pub fn grid(
    layout: &Arc<Layout>,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Grid, GenerateError> {
    Filler::default().grid(layout, None, random, control)
}

/// Backtracking in row order with random values. It is apart from the solver, so that tuning the
/// solver changes no seed's grid.
#[derive(Default)]
pub(crate) struct Filler {
    /// The candidates of all cells, for each guess that is open.
    frames: Vec<ValueSet>,
    /// The cells that are fixed, and whose peers do not know it yet.
    queue: Vec<Cell>,
    conflicts_left: usize,
    /// The last layout, with the faster search if it has one.
    prepared: Option<(Arc<Layout>, Option<BitFiller>)>,
}

/// The conflicts after which a short search on so many cells gives up.
pub(crate) fn max_conflicts(cells: usize) -> usize {
    cells * cells / 64 + 8
}

impl Filler {
    /// A full grid that agrees with `start`.
    pub fn grid(
        &mut self,
        layout: &Arc<Layout>,
        start: Option<&Grid>,
        random: &mut Random,
        control: Control<'_>,
    ) -> Result<Grid, GenerateError> {
        const RESTARTS: usize = 200;
        self.prepared.take_if(|(last, _)| !Arc::ptr_eq(last, layout));
        let prepare = || (layout.clone(), BitFiller::new(layout));
        let found = match (&mut self.prepared.get_or_insert_with(prepare).1, start) {
            (Some(filler), None) => (0..RESTARTS).find_map(|_| filler.try_once(random)),
            _ => (0..RESTARTS).find_map(|_| self.try_once(layout, start, random)),
        };
        let grid = match found {
            Some(grid) => grid,
            None => by_search(layout, start, random, control)?.ok_or(match start {
                Some(_) => GenerateError::WordDoesNotFit,
                None => GenerateError::Impossible,
            })?,
        };
        // This takes away what the order of the cells has left in the grid.
        Ok(match layout.plain_shape() {
            Some(shape) if start.is_none() => Transform::random(shape, random).apply(&grid),
            _ => grid,
        })
    }

    /// A short search, which may fail although there is a grid.
    pub fn try_once(
        &mut self,
        layout: &Layout,
        start: Option<&Grid>,
        random: &mut Random,
    ) -> Option<Grid> {
        let cells = layout.board().cell_count();
        if cells > MAX_PLAIN_CELLS || !layout.constraints().is_empty() {
            return None;
        }
        self.frames.resize(cells * (cells + 2), ValueSet::EMPTY);
        self.queue.resize(cells + 1, Cell::new(0));
        self.frames[..cells].fill(layout.values().all());
        self.conflicts_left = max_conflicts(cells);
        for (cell, value) in start.into_iter().flat_map(Grid::filled) {
            let is_open = self.frames[cell.index()].contains(value);
            (is_open && self.place(layout, 0, cell, value)).then_some(())?;
        }
        let last = self.extend(layout, 0, 0, random)?;
        Some(self.frames[last..][..cells].iter().map(|values| values.lowest()).collect())
    }

    /// Fills the cells from `first` on in the frame at `offset`, and returns the full frame's.
    fn extend(
        &mut self,
        layout: &Layout,
        offset: usize,
        first: usize,
        random: &mut Random,
    ) -> Option<usize> {
        let cells = layout.board().cell_count();
        let Some(cell) = (first..cells).find(|cell| !self.frames[offset + cell].is_fixed()) else {
            return Some(offset);
        };
        let mut options = self.frames[offset + cell];
        let next = offset + cells;
        while let Some(value) = draw(options, random) {
            options.remove(value);
            self.frames.copy_within(offset..next, next);
            if self.place(layout, next, Cell::new(cell), value)
                && let Some(full) = self.extend(layout, next, cell + 1, random)
            {
                return Some(full);
            }
            self.conflicts_left = self.conflicts_left.checked_sub(1)?;
        }
        None
    }

    /// Places a value and the naked singles that follow. Returns whether every cell keeps a value.
    fn place(&mut self, layout: &Layout, offset: usize, cell: Cell, value: Value) -> bool {
        let frame = &mut self.frames[offset..];
        let queue = &mut self.queue[..];
        (frame[cell.index()], queue[0]) = (ValueSet::only(value), cell);
        let mut waiting = 1;
        while waiting > 0 {
            waiting -= 1;
            let fixed = queue[waiting];
            let mut is_dead = false;
            let taken = frame[fixed.index()];
            for &peer in layout.peers(fixed) {
                let before = frame[peer.index()];
                (frame[peer.index()], queue[waiting]) = (before - taken, peer);
                is_dead |= before == taken;
                waiting += usize::from(!before.is_fixed() & (before - taken).is_fixed());
            }
            if is_dead {
                return false;
            }
        }
        true
    }
}

/// One of some values, each equally likely.
pub(crate) fn draw(values: ValueSet, random: &mut Random) -> Option<Value> {
    values.into_iter().nth(random.below(values.len()))
}

/// A full grid where row order finds none, unless there is none.
fn by_search(
    layout: &Arc<Layout>,
    start: Option<&Grid>,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Option<Grid>, Stopped> {
    const MAX_CONFLICTS: usize = 2000;
    const STALLED_AFTER: u64 = 3000;
    let blank = Grid::blank(layout.board().cell_count());
    let domains = domains(layout, start.unwrap_or(&blank));
    if is_exact(layout) {
        if let Some(grid) =
            constrained_fill::grid(layout, &domains, MAX_CONFLICTS, random, control)?
        {
            return Ok(Some(grid));
        }
        if layout.values().count() <= 9 {
            return by_solver_queries(layout, domains, random, control);
        }
    }
    let settings = Settings { seed: Some(random.bits()), ..Settings::default() };
    let mut engine = Engine::with_settings(layout.clone(), domains.clone(), settings);
    // Implied houses would change the grids of seeds, so they only end a search that has stalled.
    let stronger = layout.with_implied_houses();
    if !is_exact(layout) && !Arc::ptr_eq(stronger, layout) {
        match engine.advance(&mut Effort::at_most(STALLED_AFTER, control)) {
            Ok(is_found) => return Ok(is_found.then(|| engine.solution())),
            Err(Interruption::Stopped) => return Err(Stopped),
            Err(Interruption::OutOfBudget) => {}
        }
        engine = Engine::with_settings(stronger.clone(), domains, settings);
    }
    let is_found = engine.advance(&mut Effort::unlimited(control)).map_err(|_| Stopped)?;
    Ok(is_found.then(|| engine.solution()))
}

/// Gives each cell the first of its values, in a random order, that leaves a solution. The solution
/// at hand only spares a question, so the grid is the same whichever the solver finds.
fn by_solver_queries(
    layout: &Arc<Layout>,
    mut domains: Vec<ValueSet>,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Option<Grid>, Stopped> {
    let solve = |domains: &[ValueSet]| {
        let mut solutions = Solutions::within(layout, domains.to_vec());
        Ok(solutions.advance(control)?.then(|| solutions.solution()))
    };
    let Some(mut known) = solve(&domains)? else { return Ok(None) };
    for cell in layout.board().cells() {
        let mut options = domains[cell.index()];
        while let Some(value) = draw(options, random) {
            options.remove(value);
            domains[cell.index()] = ValueSet::only(value);
            if known.get(cell) == Some(value) {
                break;
            }
            if let Some(other) = solve(&domains)? {
                known = other;
                break;
            }
        }
    }
    Ok(Some(known))
}

#[cfg(test)]
mod tests {
    use kagiru_model::{Rule, Shape, violations};

    use super::*;

    #[test]
    fn both_searches_keep_the_rules() {
        for rule in [Rule::NonConsecutive, Rule::SemiMagic, Rule::GlobalEntropy, Rule::Windoku] {
            let layout = Layout::sudoku(Shape::new(3, 3).unwrap(), vec![rule]).unwrap();
            let all = vec![layout.values().all(); 81];
            let random = &mut Random::new(1);
            let fitted = constrained_fill::grid(&layout, &all, 1 << 20, random, Control::NONE);
            for grid in [fitted, by_solver_queries(&layout, all, random, Control::NONE)] {
                let grid = grid.unwrap().unwrap();
                assert!(grid.is_full() && violations(&layout, &grid).is_empty());
            }
        }
    }
}
