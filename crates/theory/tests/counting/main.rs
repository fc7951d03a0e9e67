//! The counts, against plain search and the published figures.

mod bands;
mod bounds;
mod distinct;
mod grids;

use std::sync::Arc;

use kagiru_model::{Control, Grid, Layout, Puzzle, Rule};
use kagiru_search::Solutions;
use kagiru_theory::counting;

const CLASSIC_GRIDS: u128 = 6_670_903_752_021_072_936_960;

fn layout(shape: &str, rules: &[Rule]) -> Arc<Layout> {
    Layout::sudoku(shape.parse().unwrap(), rules.to_vec()).unwrap()
}

fn all_grids(layout: &Arc<Layout>) -> u128 {
    counting::grids(layout, Control::NONE).unwrap().total(Control::NONE).unwrap()
}

fn searched(puzzle: &Puzzle) -> u128 {
    Solutions::new(puzzle).tally(u64::MAX, Control::NONE).count.into()
}

fn factorial(number: usize) -> u128 {
    (1..=number as u128).product()
}

/// The puzzle whose givens begin with these digits.
fn starting(layout: &Arc<Layout>, digits: impl IntoIterator<Item = u8>) -> Puzzle {
    let mut codes = Vec::from_iter(digits);
    codes.resize(layout.board().cell_count(), 0);
    Puzzle::new(layout.clone(), Grid::from_codes(&codes)).unwrap()
}

/// It has one solution for each grid up to relabelling.
fn first_row_in_order(layout: &Arc<Layout>) -> Puzzle {
    starting(layout, 1..=layout.values().count() as u8)
}

fn digits(values: &[kagiru_model::Value]) -> String {
    values.iter().map(|value| (value.index() + 1).to_string()).collect()
}
