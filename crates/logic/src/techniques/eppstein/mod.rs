//! Those of Eppstein's rules that are other techniques under his names.

mod rectangle;
mod repeat;

pub(crate) use self::{rectangle::find as rectangle, repeat::find as repeat};
use super::nice_loop;
use crate::{Technique::*, prelude::*, tools::graph::Links};

pub(crate) fn locate<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    search.borrow(Locate, &[HiddenSingle])
}

pub(crate) fn eliminate<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    search.borrow(Eliminate, &[NakedSingle])
}

pub(crate) fn align<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    search.borrow(Align, &[Pointing, Claiming])
}

pub(crate) fn pair<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    search.borrow(Pair, &[HiddenPair])
}

pub(crate) fn subproblem<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    search.borrow(Subproblem, &[PreemptiveSet])
}

/// The strong and weak links are the clauses of a 2-SAT problem. It forces a value exactly when
/// the opposite implies that value, and the implication is a nice loop. Groups give the
/// implications from one box to another.
pub(crate) fn twosat<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    nice_loop::find(search, Links::PLAIN, [TwoSat; 3])?;
    if !search.has_enough() {
        nice_loop::find(search, Links::GROUPED, [TwoSat; 3])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_subproblem() {
        let grid = "
            6  4  1 | 2   5    37   | 37 9  8
            28 7  3 | 68  19   1689 | 4  12 5
            28 9  5 | 378 1347 148  | 37 12 6
            --------+---------------+---------
            9  5  4 | 1   8    23   | 6  7  23
            3  26 8 | 5   27   267  | 9  4  1
            1  26 7 | 36  49   49   | 8  5  23
            --------+---------------+---------
            7  1  6 | 4   23   23   | 5  8  9
            5  3  9 | 78  17   178  | 2  6  4
            4  8  2 | 9   6    5    | 1  3  7";
        assert_finds(Technique::Subproblem, "r1c6<>3, r5c6<>2", grid);
    }

    #[test]
    fn finds_twosat() {
        let grid = "
            46 68   9   | 1 7 3 | 2   48 5
            78 3    5   | 6 2 4 | 9   1  78
            2  147  147 | 5 8 9 | 47  6  3
            ------------+-------+-----------
            3  9    47  | 8 5 1 | 467 2  467
            5  28   28  | 7 4 6 | 1   3  9
            1  47   6   | 3 9 2 | 478 5  478
            ------------+-------+-----------
            47 12   3   | 9 6 8 | 5   47 12
            68 5    12  | 4 3 7 | 68  9  12
            9  4678 478 | 2 1 5 | 3   78 46";
        assert_finds(Technique::TwoSat, "r6c7<>4", grid);
    }
}
