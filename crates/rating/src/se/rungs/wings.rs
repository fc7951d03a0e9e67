//! A pivot with the candidates x and y sees a cell with x and z and one with y and z. One of
//! these two is z, unless the pivot can be z too and is.

use super::prelude::*;
use crate::se::bitboard::{CELL_AND_PEERS, cells_by_value};

/// `PIVOT` is the number of the pivot's candidates.
pub(in crate::se) fn find<const PIVOT: usize>(scan: &mut Scan<'_>) -> Flow {
    let geometry = scan.geometry;
    let candidates = &scan.board.candidates;
    let (technique, score) =
        [(Technique::XyWing, XY_WING), (Technique::XyzWing, XYZ_WING)][PIVOT - 2];
    let pairs = places_of(candidates, is_pair);
    let triples =
        if PIVOT == 3 { places_of(candidates, |own| is_pair(rest(own))) } else { Vec::new() };
    let mut wings = vec![0; pairs.len() + 1];
    let classic = geometry.is_classic.then(|| Pairs::new(cells_by_value(scan.board)));
    for &pivot in if PIVOT == 2 { &pairs } else { &triples } {
        let own = candidates[pivot];
        if classic.as_ref().is_some_and(|classic| !classic.may_be_wings(pivot, own)) {
            continue;
        }
        let mut found = 0;
        for &cell in &pairs {
            let values = candidates[cell];
            let suits = if PIVOT == 2 { is_single(values & own) } else { values & !own == 0 };
            wings[found] = cell;
            found += usize::from(suits & geometry.sees(pivot, cell));
        }
        let wings = &wings[..found];
        for (index, &one) in wings.iter().enumerate() {
            for &other in &wings[index + 1..] {
                let (a, b) = (candidates[one], candidates[other]);
                if is_single(a & b) & ((a ^ b) | (a & b & own) == own) {
                    let value = lowest(a & b);
                    scan.eliminate_seen(&[one, other, pivot][..PIVOT], value);
                    scan.offer(technique, score, || Reason::Wing {
                        pivot,
                        wings: [one, other],
                        value,
                    })?;
                }
            }
        }
    }
    Ok(())
}

/// For each value, the cells of the classic board that have it and one other candidate.
struct Pairs([u128; 9]);

impl Pairs {
    fn new(places: [u128; 9]) -> Self {
        let [mut once, mut twice, mut thrice] = [0; 3];
        for cells in places {
            [once, twice, thrice] = [once | cells, twice | once & cells, thrice | twice & cells];
        }
        Self(places.map(|cells| cells & twice & !thrice))
    }

    /// Whether a pivot sees two with the right candidates.
    #[inline]
    fn may_be_wings(&self, pivot: usize, own: u64) -> bool {
        let seen = |values: u64| self.0[lowest(values)] & CELL_AND_PEERS[pivot];
        let [x, y] = [seen(own), seen(rest(own))];
        if is_pair(own) {
            let share = |z: &u128| (x & !y & z != 0) & (y & !x & z != 0);
            return self.0.iter().fold(false, |any, z| any | share(z));
        }
        let z = seen(rest(rest(own)));
        [x & y, y & z, z & x].iter().filter(|&&cells| cells != 0).count() >= 2
    }
}
