//! A pivot with the candidates XY sees pincers with XZ and YZ. Whichever the pivot holds, one
//! pincer is Z, so a cell that sees both pincers is not.

use crate::prelude::*;

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let (position, geometry) = search.parts();
    let bivalue = position.bivalue_cells();
    for pivot in bivalue {
        let Some([x, y]) = position.value_pair(pivot) else { continue };
        let near = bivalue & geometry.peers(pivot);
        for left in (near & position.places(x)) - position.places(y) {
            let z = position.other_candidate(left, x);
            for right in near & position.places(y) & position.places(z) {
                let victims = position.places(z) & geometry.peers(left) & geometry.peers(right);
                search.report(Technique::XyWing, Effect::remove_value(victims, z), || {
                    let hops = [(left, z), (pivot, x), (right, y)];
                    Pattern::Chains(vec![Chain::of(
                        hops.map(|(cell, from)| position.hop_in(cell, from)),
                    )])
                })?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_xy_wing() {
        let grid = "
            7  8 4 | 359  19  2 | 369  359   136
            13 5 9 | 34   147 6 | 8    347   2
            13 2 6 | 3459 179 8 | 379  34579 134
            -------+------------+---------------
            4  9 1 | 7    8   3 | 2    6     5
            2  6 3 | 1    5   9 | 4    8     7
            8  7 5 | 6    2   4 | 13   13    9
            -------+------------+---------------
            5  4 2 | 8    69  1 | 3679 379   36
            69 3 7 | 2    469 5 | 169  149   8
            69 1 8 | 49   3   7 | 5    2     46";
        assert_finds(Technique::XyWing, "r7c7<>6, r7c9<>6", grid);
    }
}
