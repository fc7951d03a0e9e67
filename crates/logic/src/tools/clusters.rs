//! Colouring the places of one value along its conjugate pairs.

use kagiru_model::Value;

use crate::{Cluster, cells::Cells, position::Position};

/// A [`Cluster`] as bit sets.
#[derive(Clone, Copy)]
pub(crate) struct Colours<const W: usize> {
    pub cells: [Cells<W>; 2],
    /// The places that see a cell of each colour.
    pub seen: [Cells<W>; 2],
}

impl<const W: usize> Colours<W> {
    pub fn all(self) -> Cells<W> {
        self.cells[0] | self.cells[1]
    }

    pub fn to_cluster(self, position: &Position<W>, value: Value) -> Cluster {
        let joins =
            position.conjugate_pairs(value).filter(|(_, pair)| self.all().contains(pair[0]));
        let houses = joins.map(|(house, _)| house).collect();
        Cluster { colours: self.cells.map(Cells::to_vec), houses }
    }
}

pub(crate) fn clusters<const W: usize>(position: &Position<W>, value: Value) -> Vec<Colours<W>> {
    let mut pairs: Vec<_> = position.conjugate_pairs(value).map(|(_, pair)| pair).collect();
    let mut found = Vec::new();
    while let Some(seed) = pairs.pop() {
        let mut cells = seed.map(Cells::only);
        loop {
            let before = pairs.len();
            pairs.retain(|&[a, b]| {
                let mut ways = [(a, b, 0), (a, b, 1), (b, a, 0), (b, a, 1)].into_iter();
                let joined = ways.find(|&(known, _, colour)| cells[colour].contains(known));
                joined.map(|(_, other, colour)| cells[1 - colour].insert(other)).is_none()
            });
            if pairs.len() == before {
                break;
            }
        }
        let seen = cells.map(|cells| position.geometry.seeing_any(cells) & position.places(value));
        found.push(Colours { cells, seen });
    }
    found
}
