//! The plain checker. It is written to be obviously right, and every engine is tested against it.

use crate::{Cell, Constraint, Difference, Grid, Layout, Unit};

/// A rule that the filled cells of a grid break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation<'a> {
    /// Two cells of a unit hold the same value.
    Repeat(&'a Unit, [Cell; 2]),
    /// Two cells a move apart hold the same value.
    Equal(&'a Difference),
    /// All the cells of a constraint are filled, and it does not hold.
    Broken(&'a Constraint),
}

impl Violation<'_> {
    /// The cells that cannot all be right.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Repeat(_, cells) => cells,
            Self::Equal(difference) => &difference.cells,
            Self::Broken(constraint) => &constraint.cells,
        }
    }
}

/// Everything that the filled cells of `grid` break. A blank breaks nothing.
pub fn violations<'a>(layout: &'a Layout, grid: &Grid) -> Vec<Violation<'a>> {
    let clash = |[a, b]: [Cell; 2]| grid.get(a).is_some() && grid.get(a) == grid.get(b);
    let mut found = Vec::new();
    for unit in layout.units() {
        for (place, &cell) in unit.cells.iter().enumerate() {
            let earlier = unit.cells[..place].iter().rfind(|&&other| clash([other, cell]));
            found.extend(earlier.map(|&other| Violation::Repeat(unit, [other, cell])));
        }
    }
    let equal = layout.differences().iter().filter(|difference| clash(difference.cells));
    found.extend(equal.map(Violation::Equal));
    for constraint in layout.constraints() {
        let number = |&cell| grid.get(cell).map(|value| layout.values().number(value));
        let numbers: Option<Vec<usize>> = constraint.cells.iter().map(number).collect();
        if numbers.is_some_and(|numbers| !constraint.relation.holds(&numbers, layout.values())) {
            found.push(Violation::Broken(constraint));
        }
    }
    found
}
