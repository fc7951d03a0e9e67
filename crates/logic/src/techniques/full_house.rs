//! A house holds every value, so its last blank cell takes the one value that is missing.

use crate::prelude::*;

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let (position, geometry) = search.parts();
    let singles = position.single_cells();
    for cell in singles {
        for &house in geometry.units_of(cell).iter().rev() {
            if (geometry.units[house] & position.open).rest().is_empty() && geometry.is_house(house)
            {
                let effect = Effect::place(position.candidates_of(cell));
                search.report(Technique::FullHouse, effect, || Pattern::LastCell(house))?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_full_house() {
        let grid = "
            789  4   78 | 89  1  5  | 3  2 6
            2    6   89 | 7   89 3  | 5  4 1
            5    13  13 | 2   4  6  | 9  7 8
            ------------+-----------+--------
            678  9   67 | 58  2  1  | 67 3 4
            (7)  15  4  | 6   3  79 | 2  8 59
            3678 358 2  | 4   58 79 | 67 1 59
            ------------+-----------+--------
            368  38  38 | 1   56 2  | 4  9 7
            1    2   5  | (9) 7  4  | 8  6 3
            4    7   69 | 3   69 8  | 1  5 2";
        assert_finds(Technique::FullHouse, "r8c4=9", grid);
    }
}
