//! Singles in bulk, for callers that need no reason for each. In a position that has a solution,
//! they lead to the same place in any order.

use super::Solver;
use crate::{Candidate, Pattern, Step, Technique, cells::Cells, position::Position};

impl<const W: usize> Solver<'_, W> {
    /// Fills hidden singles, naked ones or both until none is left, and passes them on as one step
    /// of `technique`. Returns whether there were any.
    pub(super) fn fill_singles(&mut self, technique: Technique, kinds: Singles) -> bool {
        let position = &mut self.position;
        let mut placed = Vec::with_capacity(position.open.len());
        loop {
            let known = placed.len();
            if kinds != Singles::Hidden {
                fill_naked(position, &mut placed);
            }
            if kinds != Singles::Naked && placed.len() == known {
                fill_hidden(position, &mut placed);
            }
            if placed.len() == known || position.open.is_empty() {
                break;
            }
        }
        let has_any = !placed.is_empty();
        if has_any {
            (self.take)(Step::new(technique, Pattern::OnlyValue, placed, Vec::new()));
        }
        has_any
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Singles {
    Hidden,
    Naked,
    Both,
}

fn fill_naked<const W: usize>(position: &mut Position<W>, placed: &mut Vec<Candidate>) {
    for cell in position.single_cells() {
        if let Some(single) = position.candidates_of(cell).next() {
            position.place(single);
            placed.push(single);
        }
    }
}

fn fill_hidden<const W: usize>(position: &mut Position<W>, placed: &mut Vec<Candidate>) {
    for value in position.values() {
        let places = position.places(value);
        if places.is_empty() {
            continue;
        }
        let houses = position.geometry.houses().iter();
        let alone = houses.fold(Cells::EMPTY, |all, &house| all | (house & places).if_single());
        for single in Candidate::each(alone, value) {
            if position.places(value).contains(single.cell) {
                position.place(single);
                placed.push(single);
            }
        }
    }
}
