//! A house holds each value somewhere, so a cell that sees all the value's places there cannot
//! hold it. It is *pointing* from a box or a region, and *claiming* from a line.

use crate::prelude::*;

pub(crate) fn pointing<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    find(search, Technique::Pointing)
}

pub(crate) fn claiming<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    find(search, Technique::Claiming)
}

fn find<const W: usize>(search: &mut Search<'_, W>, technique: Technique) -> Flow {
    let (position, geometry) = search.parts();
    for (house, &cells) in geometry.houses().iter().enumerate() {
        if geometry.directions[house].is_some() != (technique == Technique::Claiming) {
            continue;
        }
        for value in position.candidates_in(cells & position.open) {
            let places = cells & position.places(value);
            let rivals = position.rivals(places, value);
            if rivals.is_empty() || places.rest().is_empty() {
                continue;
            }
            search.report(technique, Effect::remove_value(rivals, value), || {
                Pattern::Confined {
                    set: Set { unit: house, cells: places.to_vec(), values: ValueSet::only(value) },
                    cover: geometry.units_around(places | rivals).next(),
                }
            })?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_pointing() {
        let grid = "
            39 379   1    | 4   5 8 | 79   2   6
            8  5     79   | 2   6 3 | 79   1   4
            2  4     6    | 9   1 7 | 8    3   5
            --------------+---------+------------
            5  379   379  | 1   8 4 | 2    6   79
            6  278   278  | 5   3 9 | 4    78  1
            1  89    4    | 7   2 6 | 59   589 3
            --------------+---------+------------
            7  3689  389  | 368 4 1 | 3569 589 2
            39 23689 2389 | 368 7 5 | 1    4   89
            4  1     5    | 368 9 2 | 367  78  78";
        assert_finds(Technique::Pointing, "r9c7<>7", grid);
    }

    #[test]
    fn finds_claiming() {
        let grid = "
            569 7   18   | 3  4 89 | 5689 2    158
            69  49  3    | 5  1 2  | 689  7    48
            259 149 1248 | 6  7 89 | 3    1589 1458
            -------------+---------+---------------
            8   5   7    | 4  9 6  | 1    3    2
            3   6   14   | 18 2 7  | 458  58   9
            29  149 124  | 18 3 5  | 48   6    7
            -------------+---------+---------------
            1   8   9    | 2  5 3  | 7    4    6
            4   2   6    | 7  8 1  | 59   59   3
            7   3   5    | 9  6 4  | 2    18   18";
        assert_finds(Technique::Claiming, "r1c7<>8, r1c9<>8, r3c8<>8, r3c9<>8", grid);
    }
}
