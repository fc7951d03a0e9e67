//! Bit-sliced search of one hard puzzle with up to nine values: 256 nodes of its tree at once, each
//! in one bit of every word.
//!
//! A step takes the top nodes from a stack, transposes them, runs every propagator once with no
//! branch that depends on a node, and puts back what is left of them or their children. Every
//! constraint is propagated in the same way, as a decision diagram.

mod branching;
mod diagram;
mod lanes;
mod machines;
mod search;
mod stack;
mod sweep;
#[cfg(test)]
mod tests;
mod units;
mod worker;

use self::lanes::Lanes;
pub(super) use self::search::Sliced;
use super::plan::Plan;

const VALUES: usize = 9;

/// For each value, the nodes in which a cell can hold it.
type Candidates = [Lanes; VALUES];

/// Room for the cells that a byte names, so that no index needs a check.
type Board = [Candidates; 256];

fn houses(plan: &Plan) -> Vec<Vec<u8>> {
    super::dfs::houses(plan).collect()
}

/// The lanes in which a cell has at least one value, and at least two.
#[inline(always)]
fn one_and_two(candidates: &Candidates) -> [Lanes; 2] {
    let [mut one, mut two] = [candidates[0], Lanes::NONE];
    for &lanes in &candidates[1..] {
        two |= one & lanes;
        one |= lanes;
    }
    [one, two]
}

/// For each value, the lanes in which one of the cells can hold it.
#[inline(always)]
fn union(cells: &[u8], board: &Board) -> Candidates {
    let mut any = [Lanes::NONE; VALUES];
    for &cell in cells {
        for (any, &lanes) in any.iter_mut().zip(&board[usize::from(cell)]) {
            *any |= lanes;
        }
    }
    any
}

/// Confines cells to some candidates.
#[inline(always)]
fn keep(cells: &[u8], kept: &Candidates, board: &mut Board) {
    for &cell in cells {
        for (lanes, &kept) in board[usize::from(cell)].iter_mut().zip(kept) {
            *lanes &= kept;
        }
    }
}
