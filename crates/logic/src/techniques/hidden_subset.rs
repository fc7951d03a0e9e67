//! A house holds every value. If N values have only N places in it between them, they fill those
//! cells, which can then hold nothing else.

use crate::{
    prelude::*,
    tools::subsets::{Masks, NAKED, bits, most_blanks_in_vain},
};

pub(crate) fn find<const W: usize>(
    search: &mut Search<'_, W>,
    size: usize,
    technique: Technique,
) -> Flow {
    let (position, geometry) = search.parts();
    let mut masks = Masks::new(size);
    let mut places = vec![0; position.values().len()];
    let in_vain = most_blanks_in_vain(search, size, &NAKED[..size]);
    for (unit, members) in geometry.layout.houses().iter().enumerate() {
        if (geometry.units[unit] & position.open).len() <= in_vain {
            continue;
        }
        // The values with more than 0, 1... places.
        let mut above = [ValueSet::EMPTY; NAKED.len() + 1];
        for &cell in &members.cells {
            for count in (1..above.len()).rev() {
                above[count] |= above[count - 1] & position.candidates(cell);
            }
            above[0] |= position.candidates(cell);
        }
        let scarce = above[0] - above[size];
        if scarce.len() < size {
            continue;
        }
        places.fill(0);
        for (place, &cell) in members.cells.iter().enumerate() {
            (position.candidates(cell) & scarce)
                .into_iter()
                .for_each(|v| places[v.index()] |= 1 << place);
        }
        masks.fill(places.iter().copied().enumerate());
        masks.choose(size, &mut |chosen, union| {
            let cells: Cells<W> = bits(union).map(|place| members.cells[place]).collect();
            let values = ValueSet::from_bits(chosen);
            let others = position.among(cells, position.candidates_in(cells) - values);
            search.report(technique, Effect::remove(others), || {
                Pattern::HiddenSet(Set { unit, cells: cells.to_vec(), values })
            })
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_hidden_pair() {
        let grid = "
            9  3  7  | 16 2  5 | 1468 1468 1468
            5  4  1  | 36 9  8 | 36   2    7
            6  2  8  | 13 7  4 | 139  19   5
            ---------+---------+---------------
            4  19 5  | 7  68 3 | 2    1689 1689
            12 8  26 | 4  5  9 | 16   7    3
            3  7  69 | 2  68 1 | 5    4689 4689
            ---------+---------+---------------
            12 5  29 | 8  4  6 | 7    3    19
            8  19 4  | 5  3  7 | 169  169  2
            7  6  3  | 9  1  2 | 48   5    48";
        assert_finds(Technique::HiddenPair, "r1c7<>1, r1c7<>6", grid);
    }

    #[test]
    fn finds_hidden_triple() {
        let grid = "
            5 7 8   | 4  3   1   | 26   9  26
            9 1 2   | 68 5   68  | 7    4  3
            4 6 3   | 2  7   9   | 8    1  5
            --------+------------+------------
            8 3 157 | 19 29  27  | 4    56 167
            6 9 157 | 13 8   4   | 35   2  17
            2 4 17  | 5  6   37  | 39   8  179
            --------+------------+------------
            1 8 49  | 7  249 256 | 2569 3  269
            3 5 6   | 89 1   28  | 29   7  4
            7 2 49  | 36 49  356 | 1    56 8";
        assert_finds(Technique::HiddenTriple, "r7c6<>2", grid);
    }
}
