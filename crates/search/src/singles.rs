//! Naked and hidden singles on plain candidate sets: the first thing tried on any puzzle.

use std::hint::select_unpredictable;

use kagiru_model::{Cell, Layout, Puzzle, ValueSet};

use crate::propagator::Contradiction;

/// What each cell's own clues allow.
pub fn allowed_values(puzzle: &Puzzle) -> Vec<ValueSet> {
    if puzzle.marks_are_givens() {
        return puzzle.board().cells().map(|cell| puzzle.allowed(cell)).collect();
    }
    let all = puzzle.layout().values().all();
    let of_code =
        |code: u8| ValueSet::from_bits(1_u64.wrapping_shl(u32::from(code).wrapping_sub(1)));
    puzzle.givens().codes().iter().map(|&c| select_unpredictable(c == 0, all, of_code(c))).collect()
}

/// The cells whose values must differ but need not all occur.
pub(crate) fn loose_groups(layout: &Layout) -> impl Iterator<Item = &[Cell]> {
    let pairs = layout.differences().iter().map(|difference| &difference.cells[..]);
    layout.groups().iter().map(|group| &group.cells[..]).chain(pairs)
}

/// What the cells of a house hold.
#[derive(Clone, Copy, Default)]
struct Census {
    placed: ValueSet,
    once: ValueSet,
    twice: ValueSet,
    /// The values that had one place in the pass before.
    hidden: ValueSet,
}

/// Applies singles until there are none. Afterwards no fixed cell's value is left in a peer.
pub(crate) fn apply_singles(
    layout: &Layout,
    domains: &mut [ValueSet],
) -> Result<(), Contradiction> {
    let mut houses = vec![Census::default(); layout.houses().len()];
    // Clues go first, so that the first pass already sees them all.
    let mut open = vec![Cell::new(0); domains.len()];
    let (mut front, mut back) = (0, domains.len());
    for (cell, &domain) in layout.board().cells().zip(&*domains) {
        (open[front], open[back - 1]) = (cell, cell);
        let is_clue = usize::from(is_fixed(domain));
        (front, back) = (front + is_clue, back + is_clue - 1);
    }
    loop {
        let before = open.len();
        let still_open = visit(&mut open, layout, &mut houses, domains)?;
        open.truncate(still_open);
        let mut changed = still_open < before;
        for house in &mut houses {
            if house.once | house.placed != layout.values().all() {
                return Err(Contradiction);
            }
            let hidden = house.once - house.twice - house.placed;
            *house = Census { placed: house.placed, hidden, ..Census::default() };
            changed |= !hidden.is_empty();
        }
        for cells in loose_groups(layout) {
            changed |= clear_fixed(cells, domains)?;
        }
        if !changed {
            return Ok(());
        }
    }
}

fn is_fixed(domain: ValueSet) -> bool {
    domain.bits() & domain.bits().wrapping_sub(1) == 0
}

/// The set itself if it has at most one value, and otherwise nothing.
fn if_fixed(domain: ValueSet) -> ValueSet {
    select_unpredictable(is_fixed(domain), domain, ValueSet::EMPTY)
}

/// Narrows each of `cells` by its houses. Moves those that stay open to the front and counts them.
fn visit(
    cells: &mut [Cell],
    layout: &Layout,
    houses: &mut [Census],
    domains: &mut [ValueSet],
) -> Result<usize, Contradiction> {
    let mut kept = 0;
    for index in 0..cells.len() {
        let cell = cells[index];
        let (mut domain, mut hidden) = (domains[cell.index()], ValueSet::EMPTY);
        for &house in layout.houses_of(cell) {
            domain -= houses[house as usize].placed;
            hidden |= houses[house as usize].hidden;
        }
        hidden &= domain;
        if domain.is_empty() | !is_fixed(hidden) {
            return Err(Contradiction);
        }
        domain = select_unpredictable(hidden.is_empty(), domain, hidden);
        for &house in layout.houses_of(cell) {
            let house = &mut houses[house as usize];
            house.placed |= if_fixed(domain);
            house.twice |= house.once & domain;
            house.once |= domain;
        }
        (domains[cell.index()], cells[kept]) = (domain, cell);
        kept += usize::from(!is_fixed(domain));
    }
    Ok(kept)
}

fn clear_fixed(cells: &[Cell], domains: &mut [ValueSet]) -> Result<bool, Contradiction> {
    let (mut fixed, mut open) = (ValueSet::EMPTY, ValueSet::EMPTY);
    for cell in cells {
        let domain = domains[cell.index()];
        if !(fixed & if_fixed(domain)).is_empty() {
            return Err(Contradiction);
        }
        fixed |= if_fixed(domain);
        open |= domain - if_fixed(domain);
    }
    for cell in cells {
        let domain = &mut domains[cell.index()];
        *domain -= fixed - if_fixed(*domain);
    }
    Ok(!(fixed & open).is_empty())
}
