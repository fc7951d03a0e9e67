//! In a cluster, one colour is wholly true and the other wholly false. A colour that sees itself
//! is the false one (a *wrap*), and a place that sees both colours is false (a *trap*).

use crate::{Outcome, prelude::*, tools::clusters::clusters};

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let position = search.position;
    for value in search.suspect_values()? {
        for cluster in clusters(position, value) {
            let trapped = (cluster.seen[0] & cluster.seen[1]) - cluster.all();
            let wraps = (0..2).filter(|&colour| cluster.cells[colour].meets(cluster.seen[colour]));
            let wraps = wraps.map(|colour| (cluster.cells[colour], Outcome::Refuted(colour)));
            for (victims, outcome) in wraps.chain([(trapped, Outcome::Trap(Vec::new()))]) {
                search.report(
                    Technique::SimpleColouring,
                    Effect::remove_value(victims, value),
                    || Pattern::Colouring {
                        value,
                        clusters: vec![cluster.to_cluster(position, value)],
                        outcome: outcome.clone(),
                    },
                )?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_simple_colouring() {
        let grid = "
            1   3 45  | 2  9    8  | 46 56 7
            24  7 25  | 35 36   46 | 1  8  9
            8   6 9   | 45 7    1  | 2  3  45
            ----------+------------+----------
            267 5 278 | 1  26   9  | 3  4  68
            246 1 248 | 7  2346 36 | 9  56 568
            3   9 46  | 8  46   5  | 7  2  1
            ----------+------------+----------
            5   2 36  | 34 1    7  | 8  9  46
            67  8 37  | 9  5    34 | 46 1  2
            9   4 1   | 6  8    2  | 5  7  3";
        assert_finds(Technique::SimpleColouring, "r5c5<>6, r5c6<>6", grid);
    }
}
