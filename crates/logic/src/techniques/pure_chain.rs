//! Eppstein's chains, which keep to one kind of strong link: values with two places in a house
//! (*bilocal*), or cells with two candidates (*bivalue*). They are nice loops, and hold as those do.

pub(crate) use super::eppstein::repeat;
use crate::{
    prelude::*,
    tools::{
        graph::{Graph, Links},
        walk::{Walk, same_value_ends},
    },
};

pub(crate) fn bilocal<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    cycles(search, Links::BILOCAL, Technique::Bilocal)
}

pub(crate) fn bivalue<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    cycles(search, Links::BIVALUE, Technique::Bivalue)
}

fn cycles<const W: usize>(search: &mut Search<'_, W>, links: Links, technique: Technique) -> Flow {
    let graph = Graph::new(search, links)?;
    Walk::new(&graph)
        .each_chain(search, |search, walk, end| walk.offer_loop(search, technique, end))
}

pub(crate) fn path<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    same_value_ends(search, Links::BILOCAL, Technique::Path)?;
    same_value_ends(search, Links::BIVALUE, Technique::Path)
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_bilocal() {
        let grid = "
            8 46 346 | 5  7 9   | 1   24 23
            2 9  7   | 34 8 1   | 56  45 36
            5 1  34  | 6  2 34  | 9   8  7
            ---------+----------+----------
            4 2  58  | 9  3 58  | 7   6  1
            7 3  1   | 48 6 458 | 258 25 9
            9 68 56  | 2  1 7   | 58  3  4
            ---------+----------+----------
            1 5  2   | 7  4 68  | 3   9  68
            6 7  9   | 38 5 23  | 4   1  28
            3 48 48  | 1  9 26  | 26  7  5";
        assert_finds(Technique::Bilocal, "r1c3<>4, r5c7<>5", grid);
    }

    #[test]
    fn finds_bivalue() {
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
        assert_finds(Technique::Bivalue, "r7c6<>7, r7c7<>4, r7c9<>4", grid);
    }

    #[test]
    fn finds_repeat() {
        let grid = "
            8 46 36 | 5  7 9   | 1  24 23
            2 9  7  | 34 8 1   | 56 45 36
            5 1  34 | 6  2 34  | 9  8  7
            --------+----------+---------
            4 2  58 | 9  3 58  | 7  6  1
            7 3  1  | 48 6 458 | 28 25 9
            9 68 56 | 2  1 7   | 58 3  4
            --------+----------+---------
            1 5  2  | 7  4 68  | 3  9  68
            6 7  9  | 38 5 23  | 4  1  28
            3 48 48 | 1  9 26  | 26 7  5";
        assert_finds(Technique::Repeat, "r5c8=5", grid);
    }

    #[test]
    fn finds_path() {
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
        assert_finds(Technique::Path, "r7c7<>6, r7c9<>6", grid);
    }
}
