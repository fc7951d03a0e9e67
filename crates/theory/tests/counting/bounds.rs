//! Bounds and Kilfoil's estimate.

use kagiru_model::{Control, Shape};
use kagiru_theory::counting::{Bounds, Figure, Reduction};

use crate::{CLASSIC_GRIDS, all_grids, factorial, layout};

fn bounds(shape: &str) -> Bounds {
    Bounds::new(shape.parse().unwrap(), Control::NONE).unwrap()
}

fn log10(count: u128) -> f64 {
    (count as f64).log10()
}

#[test]
fn the_corrected_figures() {
    let all = ["2x2", "3x3", "4x4"].map(bounds);
    let rows = all.each_ref().map(|bounds| bounds.upper_bound.to_string());
    assert_eq!(rows, ["384", "1.707194485e26", "7.612827663e119"]);
    let boxes = all.each_ref().map(|bounds| bounds.box_bound.to_string());
    assert_eq!(boxes, ["331776", "1.091106884e50", "1.348694233e213"]);
    let kilfoil = all[1].kilfoil.unwrap();
    assert_eq!(kilfoil.to_string(), "6.657084617e21");
    let error = 10_f64.powf(kilfoil.log10 - log10(CLASSIC_GRIDS)) - 1.0;
    assert_eq!(format!("{:.6}", 100.0 * error), "-0.207155");
    assert!(all.iter().all(|bounds| !bounds.is_kilfoil_rough));
}

#[test]
fn the_bounds_hold_where_the_count_is_known() {
    for shape in ["1x1", "1x5", "6x1", "2x2", "2x3", "3x2", "2x4"] {
        let (bounds, sudoku) = (bounds(shape), layout(shape, &[]));
        let latin = all_grids(&layout(&format!("1x{}", sudoku.values().count()), &[]));
        assert!(log10(all_grids(&sudoku)) <= bounds.upper_bound.log10, "{shape}");
        assert!(bounds.latin_lower_bound.log10 <= log10(latin), "{shape}");
    }
}

#[test]
fn the_estimate_rests_on_the_listed_bands_and_stacks() {
    let [bands, stacks] = ["2x3", "3x2"]
        .map(|shape| log10(Reduction::new(&layout(shape, &[]), Control::NONE).unwrap().bands));
    let expected = 3.0 * bands + 2.0 * stacks - 6.0 * log10(factorial(6));
    assert!((bounds("2x3").kilfoil.unwrap().log10 - expected).abs() < 1e-9);
}

#[test]
fn with_square_boxes_the_share_is_bounded_from_a_side_of_25() {
    for order in 1..=8 {
        assert_eq!(bounds(&format!("{order}x{order}")).is_share_vacuous(), order < 5);
    }
}

#[test]
fn every_shape_has_finite_figures_in_order() {
    for (rows, columns) in (1..=8).flat_map(|rows| (rows..=64 / rows).map(move |c| (rows, c))) {
        let bounds = Bounds::new(Shape::new(rows, columns).unwrap(), Control::NONE).unwrap();
        let estimate = bounds.kilfoil.unwrap_or(bounds.latin_lower_bound);
        let logs = [estimate, bounds.upper_bound, bounds.box_bound].map(|figure| figure.log10);
        assert!(logs.is_sorted() && logs.iter().all(|log| log.is_finite()), "{rows}x{columns}");
    }
}

#[test]
fn a_figure_is_rounded() {
    let text = |value: f64| format!("{:.3}", Figure { log10: value.log10() });
    let values = [1.0, 9_996.0, 9.996e20, 0.000_120_75, 2.5e-30];
    assert_eq!(values.map(text), ["1", "10000", "1e21", "0.000121", "2.5e-30"]);
}
