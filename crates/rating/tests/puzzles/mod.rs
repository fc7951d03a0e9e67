//! Seeded puzzles on any layout.

use std::sync::Arc;

use kagiru_model::{
    Boxes, Control, Draft, Grid, Layout, Puzzle, Random, Setup, Shape, Value, ValueSet,
};
use kagiru_search::Solutions;

pub fn setup(shape: &str, rules: &str) -> Setup {
    let shape: Shape = shape.parse().unwrap();
    let rules = rules.split_terminator(',').map(|name| name.parse().unwrap()).collect();
    Setup::square(shape.side(), Boxes::Regular(shape), rules).unwrap()
}

/// A minimal puzzle, if the layout has a grid. A clue is a whole cell, or in a Sukaku one mark.
pub fn minimal(layout: &Arc<Layout>, is_sukaku: bool, random: &mut Random) -> Option<Puzzle> {
    let cells = layout.board().cell_count();
    let values = layout.values();
    let solve = |domains: &[ValueSet], limit| {
        Solutions::within(layout, domains.to_vec()).tally(limit, Control::NONE)
    };
    let mut domains = vec![values.all(); cells];
    let mut grid = solve(&domains, 1).first?;
    for cell in random.permutation(cells).into_iter().take(cells.min(80) / 5) {
        domains[cell] = ValueSet::only(Value::new(random.below(values.count())));
        match solve(&domains, 1).first {
            Some(other) => grid = other,
            None => domains[cell] = values.all(),
        }
    }
    domains = grid.filled().map(|(_, value)| ValueSet::only(value)).collect();
    for clue in random.permutation(if is_sukaku { cells * values.count() } else { cells }) {
        let more = if is_sukaku { ValueSet::only(Value::new(clue / cells)) } else { values.all() };
        let before = domains[clue % cells];
        domains[clue % cells] |= more;
        if solve(&domains, 2).count > 1 {
            domains[clue % cells] = before;
        }
    }
    let givens: Grid = domains.iter().map(|set| set.single().filter(|_| !is_sukaku)).collect();
    let marks = is_sukaku.then(|| domains.into_iter().map(Some).collect());
    Draft { marks, marks_are_givens: true, ..Draft::new(layout.clone(), givens) }.finish().ok()
}
