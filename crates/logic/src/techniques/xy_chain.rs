//! A chain of cells with two candidates each, in which each shares a value with the next. If the
//! first is not Z then the last is Z, so a cell that sees both is not.

use crate::{
    prelude::*,
    tools::{graph::Links, walk::same_value_ends},
};

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    same_value_ends(search, Links::BIVALUE, Technique::XyChain)
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_xy_chain() {
        let grid = "
            2  8  3 | 1  57 457 | 479 69   46
            17 9  4 | 6  2  3   | 17  8    5
            17 6  5 | 9  8  47  | 2   13   34
            --------+-----------+--------------
            6  5  8 | 7  9  2   | 3   4    1
            9  3  1 | 5  4  8   | 6   2    7
            4  2  7 | 3  6  1   | 8   5    9
            --------+-----------+--------------
            5  47 2 | 48 37 79  | 149 1369 3468
            38 1  9 | 48 35 6   | 45  7    2
            38 47 6 | 2  1  579 | 459 39   348";
        assert_finds(Technique::XyChain, "r3c8<>3, r7c9<>3, r9c9<>3", grid);
    }
}
