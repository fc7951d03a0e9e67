//! Naked and hidden singles on plain candidate sets: the first thing tried on any puzzle.

mod house;

use std::hint::select_unpredictable;

use kagiru_model::{Cell, Grid, Layout, Puzzle, ValueSet};

use self::house::{House, Packed, Wide};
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

/// Applies singles until there are none. Afterwards no fixed cell's value is left in a peer.
pub(crate) fn apply_singles(
    layout: &Layout,
    domains: &mut [ValueSet],
) -> Result<(), Contradiction> {
    domains.copy_from_slice(&Position::new(layout, domains.to_vec())?.domains);
    Ok(())
}

/// Candidates to which singles have been applied.
#[derive(Clone)]
pub(crate) struct Position {
    pub domains: Vec<ValueSet>,
    /// The cells whose value is not yet in `placed`.
    pub open: Vec<Cell>,
    /// The values placed in each house.
    placed: Vec<ValueSet>,
}

impl Position {
    pub fn new(layout: &Layout, domains: Vec<ValueSet>) -> Result<Self, Contradiction> {
        // Clues go first, so that the first pass already sees them all.
        let mut open = vec![Cell::new(0); domains.len()];
        let (mut front, mut back) = (0, domains.len());
        for (cell, &domain) in layout.board().cells().zip(&domains) {
            open[front] = cell;
            open[back - 1] = cell;
            let is_clue = usize::from(domain.is_fixed());
            (front, back) = (front + is_clue, back + is_clue - 1);
        }
        let mut position =
            Self { domains, open, placed: vec![ValueSet::EMPTY; layout.houses().len()] };
        position.propagate(layout)?;
        Ok(position)
    }

    /// The values of the fixed cells.
    pub fn grid(&self) -> Grid {
        self.domains.iter().map(|domain| domain.single()).collect()
    }

    /// Applies singles again, after the candidates of open cells have been narrowed.
    pub fn propagate(&mut self, layout: &Layout) -> Result<(), Contradiction> {
        // Knowing the usual number of houses lets the compiler unroll the innermost loops.
        let any_houses = |cell| layout.houses_of(cell);
        match (layout.three_houses_by_cell(), layout.values().count() <= Packed::MAX_VALUES) {
            (Some(table), true) => {
                self.propagate_with::<Packed>(layout, |cell| &table[cell.index()])
            }
            (Some(table), false) => {
                self.propagate_with::<Wide>(layout, |cell| &table[cell.index()])
            }
            (None, true) => self.propagate_with::<Packed>(layout, any_houses),
            (None, false) => self.propagate_with::<Wide>(layout, any_houses),
        }
    }

    fn propagate_with<'a, H: House>(
        &mut self,
        layout: &Layout,
        houses_of: impl Fn(Cell) -> &'a [u32] + Copy,
    ) -> Result<(), Contradiction> {
        let mut houses = Vec::from_iter(self.placed.iter().map(|&placed| H::new(placed)));
        loop {
            let mut changed = self.pass(houses_of, &mut houses)?;
            changed |= find_hidden(&mut houses, layout.values().all())?;
            if !changed {
                for cells in loose_groups(layout) {
                    changed |= clear_fixed(cells, &mut self.domains)?;
                }
            }
            if !changed {
                self.placed
                    .iter_mut()
                    .zip(houses)
                    .for_each(|(placed, house)| *placed = house.placed());
                return Ok(());
            }
        }
    }

    /// Applies its houses' placed values and hidden singles to each open cell, and counts the
    /// candidates of those that stay open. Returns whether any became fixed.
    fn pass<'a, H: House>(
        &mut self,
        houses_of: impl Fn(Cell) -> &'a [u32],
        houses: &mut [H],
    ) -> Result<bool, Contradiction> {
        let open = &mut self.open[..];
        let domains = &mut self.domains[..];
        let before = open.len();
        let mut kept = 0;
        for index in 0..before {
            let cell = open[index];
            let own = houses_of(cell).iter().map(|&house| house as usize);
            let seen =
                own.clone().fold(H::new(ValueSet::EMPTY), |seen, house| seen.union(houses[house]));
            let mut domain = domains[cell.index()] - seen.placed();
            let hidden = seen.hidden() & domain;
            if domain.is_fixed() | !hidden.is_empty() {
                // Two hidden singles in one cell leave it empty.
                domain = select_unpredictable(hidden.is_empty(), domain, if_fixed(hidden));
                if domain.is_empty() {
                    return Err(Contradiction);
                }
                own.for_each(|house| houses[house].place(domain));
            } else {
                open[kept] = cell;
                kept += 1;
                own.for_each(|house| houses[house].count(domain));
            }
            domains[cell.index()] = domain;
        }
        self.open.truncate(kept);
        Ok(kept < before)
    }
}

/// Turns the counts of a pass into hidden singles, and returns whether there are any.
fn find_hidden(houses: &mut [impl House], all: ValueSet) -> Result<bool, Contradiction> {
    let (mut everywhere, mut any) = (all, ValueSet::EMPTY);
    for house in houses {
        everywhere &= house.end_pass();
        any |= house.hidden();
    }
    if everywhere == all { Ok(!any.is_empty()) } else { Err(Contradiction) }
}

/// The set itself if it has at most one value, and otherwise nothing.
fn if_fixed(domain: ValueSet) -> ValueSet {
    select_unpredictable(domain.is_fixed(), domain, ValueSet::EMPTY)
}

fn clear_fixed(cells: &[Cell], domains: &mut [ValueSet]) -> Result<bool, Contradiction> {
    let mut fixed = ValueSet::EMPTY;
    let mut open = ValueSet::EMPTY;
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
