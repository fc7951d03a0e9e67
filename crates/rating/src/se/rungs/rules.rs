//! What a rule beyond the units says by itself. This is the one place for such deductions: the
//! ladder and the dynamic chains both call it.

use kagiru_model::{Constraint, ValueSet};

use super::prelude::*;

pub(in crate::se) fn find(scan: &mut Scan<'_>) -> Flow {
    let (geometry, board) = (scan.geometry, scan.board);
    for (index, constraint) in geometry.layout.constraints().iter().enumerate() {
        let cells = || constraint.cells.iter().map(|cell| cell.index());
        if !cells().any(|cell| scan.has_changed(geometry.seats[cell][0].unit())) {
            continue;
        }
        let options: Vec<_> = cells().map(|c| ValueSet::from_bits(board.options(c))).collect();
        for (cell, used) in cells().zip(supported(&geometry.layout, constraint, &options)) {
            scan.strike(cell, !used.bits());
        }
        scan.offer(Kind::Combination, 24, || Why::Rule(index))?;
    }
    Ok(())
}

fn supported(
    layout: &kagiru_model::Layout,
    constraint: &Constraint,
    options: &[ValueSet],
) -> Vec<ValueSet> {
    let ways = options.iter().fold(1, |ways: usize, set| ways.saturating_mul(set.len()));
    if ways > 20_000 {
        return options.to_vec();
    }
    let mut used = vec![ValueSet::EMPTY; options.len()];
    for mut way in 0..ways {
        let pick = |set: &ValueSet| {
            let index = way % set.len();
            way /= set.len();
            set.into_iter().nth(index)
        };
        let values: Vec<_> = options.iter().filter_map(pick).collect();
        let numbers: Vec<_> = values.iter().map(|&value| layout.values().number(value)).collect();
        let clashes = |i: usize, j: usize| {
            values[i] == values[j]
                && layout.peers(constraint.cells[i]).contains(&constraint.cells[j])
        };
        if constraint.relation.holds(&numbers, layout.values())
            && !(0..values.len()).any(|i| (0..i).any(|j| clashes(i, j)))
        {
            used.iter_mut().zip(values).for_each(|(set, value)| set.insert(value));
        }
    }
    used
}
