//! Naked sets of any size, which Crook calls preemptive sets. Every hidden set is the complement
//! of one. They come from a matching, so the largest board costs no exponential search.

use crate::{prelude::*, tools::matching::Matching};

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    of_size(search, Technique::PreemptiveSet, 1)
}

/// The sets that are neither a quad or less nor the complement of one. They need ten values.
pub(crate) fn large<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let (position, geometry) = search.parts();
    if position.values().len() < 10 && geometry.layout.groups().is_empty() {
        return Ok(());
    }
    of_size(search, Technique::LargeSubset, 5)
}

fn of_size<const W: usize>(search: &mut Search<'_, W>, technique: Technique, least: usize) -> Flow {
    let (position, geometry) = search.parts();
    for (unit, &members) in geometry.units.iter().enumerate() {
        let open = members & position.open;
        let Ok(matching) = Matching::new(position, open) else { continue };
        for (cells, values) in open.into_iter().filter_map(|cell| matching.set_around(cell)) {
            if cells != open && values.len() >= least && search.accepts(values.len()) {
                let effect = Effect::remove(position.among(open - cells, values));
                search.offer(technique, values.len(), effect, || {
                    Pattern::NakedSet(Set { unit, cells: cells.to_vec(), values })
                });
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_preemptive_set() {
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
        assert_finds(Technique::PreemptiveSet, "r9c4<>8, r9c7<>7", grid);
    }
}
