//! Cells of a unit hold different values. If N of them have only N candidates between them, they
//! use them all, and no other cell of the unit can. A set that lies in two units is *locked*.

use crate::{
    prelude::*,
    tools::subsets::{HIDDEN, Masks, bits, most_blanks_in_vain},
};

pub(crate) fn find<const W: usize>(
    search: &mut Search<'_, W>,
    size: usize,
    naked: Technique,
    locked: Option<Technique>,
) -> Flow {
    let (position, geometry) = search.parts();
    let mut masks = Masks::new(size);
    let in_vain = most_blanks_in_vain(search, size, &HIDDEN[..size - 1]);
    for (unit, members) in geometry.layout.units().iter().enumerate() {
        if geometry.is_house(unit) && (geometry.units[unit] & position.open).len() <= in_vain {
            continue;
        }
        masks.fill(members.cells.iter().map(|&cell| position.candidates(cell).bits()).enumerate());
        masks.choose(size, &mut |chosen, union| {
            let cells: Cells<W> = bits(chosen).map(|place| members.cells[place]).collect();
            let values = ValueSet::from_bits(union);
            let pattern = || Pattern::NakedSet(Set { unit, cells: cells.to_vec(), values });
            let here = position.among(geometry.units[unit] - cells, values);
            if here.is_empty() {
                return Ok(());
            }
            if let Some(locked) = locked {
                let everywhere = position.among(geometry.seeing_all(cells, position.open), values);
                if everywhere.len() > here.len() && geometry.units_around(cells).count() > 1 {
                    search.report(locked, Effect::remove(everywhere), pattern)?;
                }
            }
            search.report(naked, Effect::remove(here), pattern)
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_naked_triple() {
        let grid = "
            2  18 67 | 3   1567 48 | 578 14 9
            67 18 4  | 167 1567 9  | 578 3  2
            3  5  9  | 127 127  48 | 78  14 6
            ---------+-------------+---------
            1  2  5  | 8   4    3  | 6   9  7
            4  67 8  | 67  9    5  | 3   2  1
            67 9  3  | 12  12   67 | 4   5  8
            ---------+-------------+---------
            5  67 1  | 4   8    2  | 9   67 3
            9  3  2  | 5   67   67 | 1   8  4
            8  4  67 | 9   3    1  | 2   67 5";
        assert_finds(Technique::NakedTriple, "r1c5<>1, r1c7<>8", grid);
    }

    #[test]
    fn finds_locked_pair() {
        let grid = "
            6 8   1   | 47  5 9  | 2  47  3
            5 27  9   | 6   3 24 | 1  8   47
            3 4   27  | 27  1 8  | 5  9   6
            ----------+----------+-----------
            2 36  468 | 1   9 5  | 38 47  47
            9 13  48  | 234 7 6  | 38 5   124
            7 135 45  | 234 8 24 | 6  124 9
            ----------+----------+-----------
            4 25  25  | 9   6 1  | 7  3   8
            1 9   3   | 8   2 7  | 4  6   5
            8 67  67  | 5   4 3  | 9  12  12";
        assert_finds(Technique::LockedPair, "r4c3<>4, r5c9<>4, r6c8<>4", grid);
    }
}
