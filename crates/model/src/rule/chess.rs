//! Rules that keep equal values from standing a chess move apart.

use super::{Needs, require_flat};
use crate::{Difference, Setup, constraint::Demands};

// Downward moves only, so that each pair comes once. A king's straight moves stay in a row or
// a column, where cells differ anyway.
pub(super) const KNIGHT: [(isize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];
pub(super) const KING: [(isize, isize); 2] = [(1, -1), (1, 1)];

pub(super) fn forbid(
    rule: &'static str,
    moves: &[(isize, isize)],
    setup: &Setup,
    demands: &mut Demands,
) -> Result<(), Needs> {
    require_flat(setup)?;
    let board = setup.board;
    for from in board.cells() {
        let targets = moves.iter().filter_map(|&(down, right)| board.offset(from, down, right));
        demands.differences.extend(targets.map(|to| Difference { rule, cells: [from, to] }));
    }
    Ok(())
}
