//! A few guesses on plain candidate sets. An easy puzzle is answered this way in less time than it
//! takes to build its exact cover.

use kagiru_model::{Cell, Grid, Layout, ValueSet};

use crate::singles::Position;

/// Each guess copies the position and reads all its open cells, which pays only while they are few.
const MOST_OPEN_CELLS: usize = 160;

const MOST_DEAD_ENDS: u64 = 12;

pub(super) enum Dive {
    /// A solution, and the cells of the guesses that led to it.
    Solved(Grid, Vec<Cell>),
    Refuted,
    Undecided,
}

pub(super) fn dive(layout: &Layout, root: &Position, patience: u64) -> Dive {
    if root.open.len() > MOST_OPEN_CELLS || !layout.constraints().is_empty() {
        return Dive::Undecided;
    }
    let (mut position, mut pending) = (root.clone(), Vec::<(Cell, Position)>::new());
    let mut dead_ends = 0;
    while let Some(cell) = narrowest_cell(&position) {
        let domain = position.domains[cell.index()];
        let first = domain.lowest().map_or(ValueSet::EMPTY, ValueSet::only);
        position.domains[cell.index()] = domain - first;
        pending.push((cell, position.clone()));
        position.domains[cell.index()] = first;
        while position.settle(layout).is_err() {
            dead_ends += 1;
            match pending.pop() {
                None => return Dive::Refuted,
                Some(_) if dead_ends > patience.min(MOST_DEAD_ENDS) => return Dive::Undecided,
                Some((_, other)) => position = other,
            }
        }
    }
    Dive::Solved(position.grid(), pending.into_iter().map(|(cell, _)| cell).collect())
}

fn narrowest_cell(position: &Position) -> Option<Cell> {
    let domain = |cell: &Cell| position.domains[cell.index()].bits();
    let open = position.open.iter().copied();
    let pair = open.clone().find(|cell| (domain(cell) & (domain(cell) - 1)).is_power_of_two());
    pair.or_else(|| open.min_by_key(|cell| domain(cell).count_ones()))
}
