//! On every kind of layout, each step is right, and the fast rating is that of the explained path.

use kagiru_logic::{Family, Technique, TechniqueSet};
use kagiru_model::{Board, Boxes, Grid, Layout, Puzzle, Random, Rule, Setup, ValueRange};
use kagiru_rating::se::Rater;
use kagiru_testing::random_clue;

use crate::{
    checked, only_solution,
    puzzles::{minimal, setup},
};

/// Checks `count` puzzles, and returns the techniques that they use.
fn check(setup: Setup, count: u64, is_sukaku: bool) -> TechniqueSet {
    let layout = Layout::new(setup).unwrap();
    let mut used = TechniqueSet::EMPTY;
    // It has to set itself up for the layout.
    let mut rater = Rater::new(&Layout::classic());
    for index in 0..count {
        let Some(puzzle) = minimal(&layout, is_sukaku, &mut Random::for_item(9, index)) else {
            break;
        };
        assert!(only_solution(&puzzle).is_some());
        used =
            used | checked(&mut rater, &puzzle).0.steps.iter().map(|step| step.technique).collect();
    }
    used
}

#[test]
fn plain_grids_of_each_size() {
    let shapes = [("2x2", 20), ("2x3", 150), ("2x4", 60), ("3x3", 120), ("2x5", 5), ("3x4", 1)];
    let used = shapes.map(|(shape, count)| check(setup(shape, ""), count, false));
    assert!(
        used[3].contains(Technique::ForcingChain) && used[3].contains(Technique::UniqueRectangle1)
    );
}

#[test]
fn pencil_mark_puzzles() {
    assert!(check(setup("2x3", ""), 25, true).contains(Technique::DynamicChain));
    check(setup("2x2", ""), 30, true);
    check(setup("2x3", "diagonal"), 5, true);
}

#[test]
fn other_units_and_differences() {
    for (shape, rules, count) in [
        ("2x3", "diagonal", 60),
        ("2x3", "anti-knight", 60),
        ("3x3", "diagonal", 3),
        ("3x3", "windoku", 3),
        ("3x3", "anti-king", 3),
        ("2x2", "dion-cube", 10),
        ("2x2", "dion-cube-faces", 10),
        ("2x2", "samurai", 5),
    ] {
        assert!(
            check(setup(shape, rules), count, false).contains(Technique::HiddenSingle),
            "{rules}"
        );
    }
    let regions = "aaabbb aacbbb acccdd eccddd eeefdf eeffff".replace(' ', "");
    let regions = Boxes::Irregular(regions.bytes().map(u16::from).collect());
    for (side, boxes, count) in [(7, Boxes::None, 30), (6, regions, 150)] {
        assert!(
            check(Setup::square(side, boxes, vec![]).unwrap(), count, false)
                .contains(Technique::Aic)
        );
    }
    for (height, width) in [(4, 6), (6, 4), (4, 4)] {
        let board = Board::new(height, width).unwrap();
        let values = ValueRange::new(1, 6).unwrap();
        check(Setup { board, values, ..setup("2x2", "") }, 30, false);
    }
}

#[test]
fn constraints() {
    for rules in ["modular-magic", "semi-magic"] {
        assert!(
            check(setup("3x3", rules), 1, false).iter().any(|used| used.family() == Family::Rules)
        );
    }
    let mut random = Random::new(4);
    let mut used = TechniqueSet::EMPTY;
    for kind in Rule::KINDS.iter().filter(|kind| !kind.slots.is_empty()) {
        let mut setup = setup("2x2", "");
        for _ in 0..2 {
            let clue = random_clue(kind, &setup, &mut random);
            setup.rules.extend(clue);
            used = used | check(setup.clone(), 2, false) | check(setup.clone(), 2, true);
        }
    }
    assert!(used.contains(Technique::Combination) && used.contains(Technique::Contradiction));
}

#[test]
fn the_largest_grid() {
    let layout = Layout::new(setup("8x8", "")).unwrap();
    let mut random = Random::new(2);
    let code = |cell: usize| ((cell / 64 * 8 + cell / 512 + cell) % 64 + 1) as u8;
    let codes =
        Vec::from_iter((0..4096).map(|cell| if random.below(12) == 0 { 0 } else { code(cell) }));
    let puzzle = Puzzle::new(layout.clone(), Grid::from_codes(&codes)).unwrap();
    assert!(!checked(&mut Rater::new(&layout), &puzzle).0.steps.is_empty());
}
