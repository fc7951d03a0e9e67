//! All the grids of a layout.

use std::sync::atomic::{AtomicU32, Ordering};

use kagiru_model::{Boxes, Cell, Control, Layout, Puzzle, Random, Rule, Setup, Stopped, Value};
use kagiru_testing::reference::Reference;
use kagiru_theory::counting::{self, BoxFillings, CountError};

use crate::{CLASSIC_GRIDS, all_grids, factorial, first_row_in_order, layout, searched};

#[test]
fn small_shapes_agree_with_search() {
    for shape in ["1x1", "1x2", "3x1", "2x2", "1x4", "5x1", "2x3", "3x2"] {
        let layout = layout(shape, &[]);
        let expected = searched(&first_row_in_order(&layout)) * factorial(layout.values().count());
        assert_eq!(all_grids(&layout), expected, "{shape}");
    }
}

#[test]
fn the_published_counts_of_sudokus() {
    assert_eq!(all_grids(&layout("2x4", &[])), 29_136_487_207_403_520);
    assert_eq!(all_grids(&layout("4x2", &[])), 29_136_487_207_403_520);
    let count = all_grids(&layout("3x3", &[]));
    assert_eq!(count, CLASSIC_GRIDS);
    assert_eq!(count / factorial(9), 18_383_222_420_692_992);
    assert_eq!(count / factorial(9) / (72 * 72), 3_546_146_300_288);
    assert_eq!(count, factorial(9) * 72 * 72 * 128 * 27_704_267_971);
}

#[test]
fn the_published_counts_of_latin_squares() {
    let counts = ["1x6", "7x1", "1x8"].map(|shape| all_grids(&layout(shape, &[])));
    assert_eq!(counts, [812_851_200, 61_479_419_904_000, 108_776_032_459_082_956_800]);
}

#[test]
#[ignore = "slow"]
fn the_latin_squares_of_side_nine() {
    assert_eq!(all_grids(&layout("1x9", &[])), 5_524_751_496_156_892_842_531_225_600);
}

#[test]
#[ignore = "slow"]
fn the_grids_of_side_ten() {
    assert_eq!(all_grids(&layout("2x5", &[])), 1_903_816_047_972_624_930_994_913_280_000);
}

#[test]
fn rules_agree_with_the_reference() {
    let mut compared = 0;
    for shape in ["2x2", "1x4", "1x5", "2x3", "3x2"] {
        let named = &Rule::NAMED;
        for rules in named.iter().flat_map(|a| named.iter().map(|b| vec![a.clone(), b.clone()])) {
            let Ok(layout) = Layout::sudoku(shape.parse().unwrap(), rules.clone()) else {
                continue;
            };
            let (side, can_relabel) = (layout.values().count(), layout.constraints().is_empty());
            let most_cells = if can_relabel && !layout.board().has_gaps() { 64 } else { 16 };
            if layout.board().cell_count() <= most_cells && rules.is_sorted() {
                let (puzzle, labellings) = match can_relabel {
                    true => (first_row_in_order(&layout), factorial(side)),
                    false => (Puzzle::empty(layout.clone()), 1),
                };
                let found = Reference::new(layout.setup()).solutions(&puzzle, usize::MAX).len();
                assert_eq!(all_grids(&layout), found as u128 * labellings, "{shape} {rules:?}");
                compared += usize::from(found > 0);
            }
        }
    }
    assert!(compared > 20, "{compared}");
}

/// The regions are rows that have traded a few cells.
#[test]
fn regions_agree_with_search() {
    let mut random = Random::new(1);
    for side in [4, 5, 6, 6, 6] {
        let [rows, columns] = [(); 2].map(|()| random.permutation(side));
        let mut labels = Vec::from_iter((0..side * side).map(|cell| (cell / side) as u16));
        labels.swap(rows[0] * side + columns[0], rows[1] * side + columns[1]);
        labels.swap(rows[2] * side + columns[0], rows[random.below(side)] * side + columns[2]);
        let setup = Setup::square(side, Boxes::Irregular(labels), Vec::new()).unwrap();
        let layout = Layout::new(setup).unwrap();
        assert_eq!(all_grids(&layout), searched(&first_row_in_order(&layout)) * factorial(side));
    }
}

#[test]
fn tight_rules_agree_with_search() {
    let layout = layout("3x3", &[Rule::AntiKnight, Rule::AntiKing]);
    assert_eq!(all_grids(&layout), searched(&first_row_in_order(&layout)) * factorial(9));
}

/// Groups tie each cell above the last two rows to one of the first row.
#[test]
fn a_board_too_large_for_templates_agrees_with_search() {
    let tie = |cell: usize| {
        let others = (0..12).filter(|&column| column != (cell / 12 + cell) % 12);
        Rule::Group(others.chain([cell]).map(Cell::new).collect())
    };
    let setup = Setup::square(12, Boxes::None, (12..10 * 12).map(tie).collect()).unwrap();
    let layout = Layout::new(setup).unwrap();
    let grids = searched(&first_row_in_order(&layout));
    assert!(grids > 1);
    assert_eq!(all_grids(&layout), grids * factorial(12));
}

#[test]
fn rules_that_forbid_relabelling_agree_with_search() {
    for rules in [&[Rule::NonConsecutive][..], &[Rule::NegativeXv, Rule::AntiKing]] {
        let layout = layout("2x3", rules);
        assert_eq!(all_grids(&layout), searched(&Puzzle::empty(layout)));
    }
}

#[test]
fn the_magic_rules() {
    for (rule, grids) in [(Rule::ModularMagic, 32_256), (Rule::SemiMagic, 5_971_968)] {
        let layout = layout("3x3", &[rule]);
        assert_eq!(BoxFillings::new(&layout).unwrap().fillings().len(), 72);
        assert_eq!(all_grids(&layout), grids);
    }
    for rule in [Rule::Diagonal, Rule::AntiKing, Rule::DisjointGroups] {
        let layout = layout("3x3", &[Rule::ModularMagic, rule]);
        assert_eq!(all_grids(&layout), searched(&Puzzle::empty(layout)));
    }
}

/// Silventoinen's theorem 7.5.
#[test]
fn a_semi_magic_box_has_one_split_in_its_rows_and_the_other_in_its_columns() {
    let boxes = BoxFillings::new(&layout("3x3", &[Rule::SemiMagic])).unwrap();
    let splits = [[[0, 4, 8], [1, 5, 6], [2, 3, 7]], [[0, 5, 7], [1, 3, 8], [2, 4, 6]]];
    assert_eq!(boxes.splits(), splits.map(|split| split.map(|line| line.map(Value::new))));
    for filling in boxes.fillings() {
        let split = |along: usize, across: usize| {
            let mut lines =
                [0, 1, 2].map(|a| [0, 1, 2].map(|b| filling[a * along + b * across].index()));
            lines.iter_mut().for_each(|line| line.sort());
            lines.sort();
            lines
        };
        let mut both = [split(3, 1), split(1, 3)];
        both.sort();
        assert_eq!(both, splits);
    }
}

#[test]
fn what_is_out_of_reach_is_refused() {
    let rules = [Rule::Diagonal, Rule::AntiKing, Rule::DionCube, Rule::Samurai, Rule::NegativeXv];
    let plain = ["3x4", "4x4", "2x6", "8x8", "1x10", "64x1"].map(|shape| layout(shape, &[]));
    let ruled = rules.map(|rule| layout("3x3", &[rule]));
    let large = ["4x4", "8x8"].map(|shape| layout(shape, &[Rule::AntiKnight]));
    for layout in plain.iter().chain(&ruled).chain(&large) {
        let refusal = counting::grids(layout, Control::NONE).err();
        assert!(matches!(refusal, Some(CountError::OutOfReach(_))), "{:?}", layout.setup());
    }
}

#[test]
fn a_piece_stops_when_told() {
    for layout in [layout("2x4", &[Rule::Diagonal]), layout("3x3", &[])] {
        let (pieces, polls) = (counting::grids(&layout, Control::NONE).unwrap(), AtomicU32::new(0));
        let at_third_poll = || polls.fetch_add(1, Ordering::Relaxed) >= 2;
        assert_eq!(pieces.piece(0, Control::stop_when(&at_third_poll)), Err(Stopped));
    }
}
