//! Rules that make each box a kind of magic square.

use super::{Needs, require_flat};
use crate::{Constraint, Relation, Setup, Shape, UnitKind, constraint::Demands};

/// The places in a box of its rows and columns, and then of its diagonals.
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

pub(super) fn modular(
    rule: &'static str,
    setup: &Setup,
    demands: &mut Demands,
) -> Result<(), Needs> {
    constrain(rule, &LINES, Relation::SumMultipleOf(9), setup, demands)
}

pub(super) fn semi(rule: &'static str, setup: &Setup, demands: &mut Demands) -> Result<(), Needs> {
    constrain(rule, &LINES[..6], Relation::Sum(12), setup, demands)
}

fn constrain(
    rule: &'static str,
    lines: &[[usize; 3]],
    relation: Relation,
    setup: &Setup,
    demands: &mut Demands,
) -> Result<(), Needs> {
    require_flat(setup)?;
    if setup.boxes.shape() != Some(Shape::CLASSIC) {
        return Err(Needs("boxes of 3x3"));
    }
    if (setup.values.first(), setup.values.count()) != (0, 9) {
        return Err(Needs("the values 0 to 8"));
    }
    for unit in demands.units.iter().filter(|unit| unit.kind == UnitKind::Box) {
        for line in lines {
            let cells = line.iter().map(|&place| unit.cells[place]).collect();
            demands.constraints.push(Constraint { rule, cells, relation });
        }
    }
    Ok(())
}
