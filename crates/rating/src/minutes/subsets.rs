//! Subsets and fish of three or four, which a [trial](super::trial) finds only in a roundabout way
//! or not at all.

use kagiru_model::{Layout, UnitKind, ones};

use super::position::Position;

const MAX_SIZE: u32 = 4;

/// Adds the candidates that they rule out, each as its cell and value.
pub(super) fn eliminations(layout: &Layout, position: &Position, found: &mut Vec<(usize, usize)>) {
    let size = layout.values().count();
    let mut rows = vec![0; size];
    // In a table of candidates, each row has a true one and no column has two. So n rows whose
    // candidates lie in n columns use those up.
    let mut search = |candidate: &dyn Fn(usize, usize) -> (usize, usize)| {
        for (row, columns) in rows.iter_mut().enumerate() {
            let has = |(cell, value)| u64::from(position.has(cell, value));
            *columns = (0..size).rfold(0, |set, column| set << 1 | has(candidate(row, column)));
        }
        each_locked_set(&rows, 0, 0, &mut |chosen, used| {
            for row in (0..size).filter(|row| chosen >> row & 1 == 0) {
                found.extend(ones(rows[row] & used).map(|column| candidate(row, column)));
            }
        });
    };
    for house in layout.houses() {
        search(&|place, value| (house.cells[place].index(), value));
        search(&|value, place| (house.cells[place].index(), value));
    }
    for kind in [UnitKind::Row, UnitKind::Column] {
        let lines = Vec::from_iter(layout.houses().iter().filter(|house| house.kind == kind));
        for value in (0..size).filter(|_| lines.len() == size) {
            search(&|line, place| (lines[line].cells[place].index(), value));
        }
    }
}

/// Passes each choice of rows with as many columns between them. It extends `chosen`, which has the
/// columns `used`, by later rows.
fn each_locked_set(rows: &[u64], chosen: u64, used: u64, visit: &mut dyn FnMut(u64, u64)) {
    let first = (u64::BITS - chosen.leading_zeros()) as usize;
    for (row, columns) in rows.iter().enumerate().skip(first).filter(|&(_, &own)| own != 0) {
        let chosen = chosen | 1 << row;
        let used = used | columns;
        if used.count_ones() == chosen.count_ones() {
            visit(chosen, used);
        } else if used.count_ones() <= MAX_SIZE {
            each_locked_set(rows, chosen, used, visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use kagiru_model::{Cell, ValueSet};

    use super::*;

    /// The eliminations in an empty grid, whose cells have the candidates of their row and column.
    fn found(marks: impl Fn(usize, usize) -> u64) -> BTreeSet<(usize, usize)> {
        let layout = Layout::classic();
        let allowed = |cell: Cell| ValueSet::from_bits(marks(cell.index() / 9, cell.index() % 9));
        let mut position = Position::default();
        position.load(&layout, &[0; 81], allowed);
        let mut found = Vec::new();
        eliminations(&layout, &position, &mut found);
        found.into_iter().collect()
    }

    #[test]
    fn full_triples_and_a_swordfish() {
        const THIRDS: [usize; 3] = [0, 3, 6];
        const OTHERS: [usize; 6] = [1, 2, 4, 5, 7, 8];
        let naked = found(|row, column| if row == 0 && column % 3 == 0 { 0x007 } else { 0x1ff });
        assert_eq!(
            naked,
            OTHERS.iter().flat_map(|&cell| (0..3).map(move |value| (cell, value))).collect()
        );
        let hidden = found(|row, column| if row == 0 && column % 3 > 0 { 0x1f8 } else { 0x1ff });
        assert_eq!(
            hidden,
            THIRDS.iter().flat_map(|&cell| (3..9).map(move |value| (cell, value))).collect()
        );
        let fish = found(|row, column| if row % 3 == 0 && column % 3 > 0 { 0x1fe } else { 0x1ff });
        assert_eq!(
            fish,
            OTHERS.iter().flat_map(|row| THIRDS.map(|column| (9 * row + column, 0))).collect()
        );
    }
}
