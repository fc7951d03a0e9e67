//! A pivot with the candidates x and y sees a cell with x and z and one with y and z. One of
//! these two is z, unless the pivot can be z too and is.

use super::prelude::*;

/// `PIVOT` is the number of the pivot's candidates.
pub(in crate::se) fn find<const PIVOT: usize>(scan: &mut Scan<'_>) -> Flow {
    let geometry = scan.geometry;
    let candidates = &scan.board.candidates;
    let (technique, score) =
        [(Technique::XyWing, XY_WING), (Technique::XyzWing, XYZ_WING)][PIVOT - 2];
    let pairs = places_of(candidates, is_pair);
    let triples = if PIVOT == 3 { places_of(candidates, |own| is_pair(rest(own))) } else { Vec::new() };
    let mut wings = vec![0; pairs.len() + 1];
    for &pivot in if PIVOT == 2 { &pairs } else { &triples } {
        let own = candidates[pivot];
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
