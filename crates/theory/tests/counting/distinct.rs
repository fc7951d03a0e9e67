//! Burnside's lemma.

use kagiru_model::{Control, Grid, Rule};
use kagiru_search::Solutions;
use kagiru_theory::counting::{ConjugacyClass, CountError, Distinct, Pieces};

use crate::{first_row_in_order, layout};

fn distinct(shape: &str) -> Distinct {
    Distinct::new(&layout(shape, &[]), Control::NONE).unwrap()
}

/// The grids up to relabelling that each class fixes.
fn fixed(distinct: &Distinct) -> Vec<u128> {
    let classes = distinct.classes().iter().enumerate();
    classes
        .map(|(index, class)| distinct.piece(index, Control::NONE).unwrap() / class.size)
        .collect()
}

fn is_fixed(grid: &Grid, class: &ConjugacyClass) -> bool {
    let (codes, side, mut labels) = (grid.codes(), class.rows().len(), [None; 10]);
    codes.iter().enumerate().all(|(cell, &code)| {
        let [row, column] =
            [class.rows()[cell / side], class.columns()[cell % side]].map(usize::from);
        let image = codes[if class.transposes { column * side + row } else { row * side + column }];
        *labels[usize::from(code)].get_or_insert(image) == image
    })
}

#[test]
fn each_class_fixes_the_grids_that_a_plain_check_finds() {
    for shape in ["1x1", "1x3", "2x2", "4x1", "1x5", "2x3", "3x2"] {
        let mut search = Solutions::new(&first_row_in_order(&layout(shape, &[])));
        let next = || search.advance(Control::NONE).unwrap().then(|| search.solution());
        let (grids, distinct) = (Vec::from_iter(std::iter::from_fn(next)), distinct(shape));
        let plain = |class| grids.iter().filter(|grid| is_fixed(grid, class)).count() as u128;
        assert_eq!(
            fixed(&distinct),
            Vec::from_iter(distinct.classes().iter().map(plain)),
            "{shape}"
        );
    }
}

#[test]
fn the_published_counts_of_small_grids() {
    let shapes = ["2x2", "2x3", "3x2", "2x4", "4x2", "1x4", "1x6", "7x1"];
    let counts = shapes.map(|shape| distinct(shape).total(Control::NONE).unwrap());
    assert_eq!(counts, [2, 49, 49, 1_673_187, 1_673_187, 2, 22, 564]);
}

#[test]
fn the_classic_group() {
    let distinct = distinct("3x3");
    assert_eq!((distinct.divisor(), distinct.count()), (2 * 6_u128.pow(8), 275));
}

#[test]
#[ignore = "slow"]
fn the_published_counts_of_large_grids() {
    let classic = distinct("3x3");
    let fixed = fixed(&classic);
    let sum: u128 = classic.classes().iter().zip(&fixed).map(|(class, n)| class.size * n).sum();
    assert_eq!(sum, 5_472_730_538 * classic.divisor());
    assert_eq!(fixed.iter().filter(|&&grids| grids > 0).count(), 27);
    assert_eq!(distinct("1x8").total(Control::NONE), Ok(1_676_267));
}

#[test]
fn other_rules_and_larger_shapes_are_refused() {
    let refusal = |shape, rules| Distinct::new(&layout(shape, rules), Control::NONE).err();
    assert!(matches!(refusal("2x2", &[Rule::Diagonal]), Some(CountError::Undefined(_))));
    for shape in ["2x5", "1x9", "8x8"] {
        assert!(matches!(refusal(shape, &[]), Some(CountError::OutOfReach(_))));
    }
}
