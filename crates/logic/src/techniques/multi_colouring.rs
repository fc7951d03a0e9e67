//! A colour that sees both colours of another cluster is false. And if it sees one, those two are
//! not both true, so one of their opposites is, and a place that sees both opposites is false.

use crate::{Outcome, prelude::*, tools::clusters::clusters};

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let position = search.position;
    for value in search.suspect_values()? {
        let clusters = clusters(position, value);
        for one in &clusters {
            for other in clusters.iter().filter(|other| other.all() != one.all()) {
                let touches = |&[a, b]: &[usize; 2]| one.cells[a].meets(other.seen[b]);
                let contacts: Vec<_> =
                    [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().filter(touches).collect();
                let trapped = contacts.iter().map(|&[a, b]| one.seen[1 - a] & other.seen[1 - b]);
                let trapped = trapped.fold(Cells::EMPTY, |all, cells| all | cells);
                let refuted =
                    (0..2).filter(|&colour| touches(&[colour, 0]) && touches(&[colour, 1]));
                let refuted = refuted.map(|colour| (one.cells[colour], Outcome::Refuted(colour)));
                for (victims, outcome) in refuted.chain([(trapped, Outcome::Trap(contacts))]) {
                    search.report(
                        Technique::MultiColouring,
                        Effect::remove_value(victims, value),
                        || {
                            let clusters =
                                [one, other].map(|side| side.to_cluster(position, value)).into();
                            Pattern::Colouring { value, clusters, outcome: outcome.clone() }
                        },
                    )?;
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_multi_colouring() {
        let grid = "
            8   26  5   | 7  9 1 | 26  4  3
            3   67  19  | 2  5 4 | 169 8  679
            179 247 124 | 3  8 6 | 12  79 5
            ------------+--------+-----------
            79  237 289 | 48 1 5 | 349 6  789
            17  34  148 | 6  2 9 | 5   37 78
            6   5   89  | 48 7 3 | 49  2  1
            ------------+--------+-----------
            4   1   6   | 9  3 7 | 8   5  2
            5   8   7   | 1  4 2 | 369 39 69
            2   9   3   | 5  6 8 | 7   1  4";
        assert_finds(Technique::MultiColouring, "r8c7<>9", grid);
    }
}
