//! Where two units cross in three cells, three values that a house has only there fill them.
//! Nothing else can go there, and the three leave the rest of the other unit.

use crate::prelude::*;

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let (position, geometry) = search.parts();
    for (unit, &house) in geometry.houses().iter().enumerate() {
        for other in geometry.crossings[unit].iter().map(|&other| geometry.units[other]) {
            let cells = house & other & position.open;
            let values = position.candidates_in(cells) - position.candidates_in(house - cells);
            if cells.len() == 3 && values.len() == 3 {
                let inside = position.among(cells, position.values() - values);
                let effect =
                    Effect::remove([inside, position.among(other - cells, values)].concat());
                search.report(Technique::Triad, effect, || {
                    Pattern::HiddenSet(Set { unit, cells: cells.to_vec(), values })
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
    fn finds_triad() {
        let grid = "
            78 78 2378 | 9 6  1  | 35 235 4
            4  1  26   | 8 3  5  | 9  26  7
            5  9  36   | 4 7  2  | 1  8   36
            -----------+---------+----------
            3  5  4    | 7 8  6  | 2  9   1
            89 6  18   | 2 19 3  | 7  4   5
            79 2  17   | 5 19 4  | 36 36  8
            -----------+---------+----------
            6  4  59   | 1 2  7  | 8  35  39
            2  78 57   | 3 4  89 | 56 1   69
            1  3  89   | 6 5  89 | 4  7   2";
        assert_finds(Technique::Triad, "r1c3<>7, r1c3<>8", grid);
    }
}
