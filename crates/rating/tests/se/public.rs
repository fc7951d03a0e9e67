//! Agreement with published ratings.

use std::path::Path;

use kagiru_model::{Control, Layout, Puzzle};
use kagiru_rating::{Score, se::Rater};
use kagiru_testing::classic_line;

use crate::checked;

/// Every `step`th puzzle of a file whose rating lies in `tenths`.
fn rated(file: &str, tenths: std::ops::RangeInclusive<u8>, step: usize) -> Vec<(Puzzle, Score)> {
    let folder = std::env::var_os("KAGIRU_DATA").expect("KAGIRU_DATA is set");
    let text = std::fs::read_to_string(Path::new(&folder).join("rated").join(file)).unwrap();
    let case = |line: &str| {
        (Puzzle::classic(&classic_line(line)).unwrap(), line[81..].parse::<Score>().unwrap())
    };
    text.lines().map(case).filter(|case| tenths.contains(&case.1.tenths())).step_by(step).collect()
}

/// Asserts that at least `share` of some puzzles are rated within `slack` tenths.
fn assert_agreement(cases: &[(Puzzle, Score)], slack: u8, share: f64) {
    let mut rater = Rater::new(&Layout::classic());
    let mut is_near = |(puzzle, published): &&(Puzzle, Score)| {
        let own = rater.rate(puzzle, Score::MAX, Control::NONE).hardest;
        own.tenths().abs_diff(published.tenths()) <= slack
    };
    let (near, all) = (cases.iter().filter(&mut is_near).count(), cases.len());
    assert!(all > 0 && near as f64 >= share * all as f64, "{near} of {all} agree");
}

#[test]
#[ignore = "needs KAGIRU_DATA"]
fn ratings_up_to_ten_are_the_published_ones() {
    for (file, step) in [("ladder.txt", 1), ("typical.txt", 4)] {
        assert_agreement(&rated(file, 0..=62, 1), 0, 0.998);
        assert_agreement(&rated(file, 65..=89, step), 0, 0.99);
    }
    assert_agreement(&rated("ladder.txt", 90..=103, 4), 0, 0.95);
}

#[test]
#[ignore = "needs KAGIRU_DATA"]
fn the_hardest_are_within_a_tenth_and_their_paths_hold() {
    assert_agreement(&rated("ladder.txt", 104..=112, 90), 1, 0.9);
    let mut rater = Rater::new(&Layout::classic());
    let nested = rated("ladder.txt", 116..=116, 50);
    for (puzzle, published) in rated("ladder.txt", 0..=103, 12).into_iter().chain(nested) {
        assert!(checked(&mut rater, &puzzle).1.hardest.tenths().abs_diff(published.tenths()) <= 1);
    }
}
