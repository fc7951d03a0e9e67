//! A chain in one value that starts and ends with a conjugate pair. If its first place is false
//! then its last is true, so a place that sees both is false.

use crate::{
    prelude::*,
    tools::{graph::Links, walk::same_value_ends},
};

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let values = search.suspect_values()?;
    if values.is_empty() {
        return Ok(());
    }
    let links = Links { values, strong_in_cell: false, weak_in_cell: false, ..Links::PLAIN };
    same_value_ends(search, links, Technique::XChain)
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_x_chain() {
        let grid = "
            5    46   24   | 3   7  8 | 1   9    26
            27   8    3    | 9   1  6 | 47  24   5
            9    1    67   | 4   2  5 | 37  368  678
            ---------------+----------+-------------
            678  9    5678 | 567 3  4 | 2   1    678
            3    4567 1    | 567 8  2 | 9   456  467
            2678 4567 24   | 567 9  1 | 457 568  3
            ---------------+----------+-------------
            4    2    9    | 8   5  3 | 6   7    1
            678  567  5678 | 1   46 9 | 345 2345 24
            1    3    56   | 2   46 7 | 8   45   9";
        assert_finds(Technique::XChain, "r6c4<>5", grid);
    }
}
