//! What follows from cells that differ.

use super::{Board, Candidates, Lanes, VALUES, keep, one_and_two, union};

/// Naked and hidden singles in a house. Returns the lanes in which it may still be filled.
#[inline(always)]
pub(super) fn place_singles(cells: &[u8], board: &mut Board) -> Lanes {
    let mut failed = Lanes::NONE;
    let mut open = [Lanes::NONE; VALUES];
    for (open, &cell) in open.iter_mut().zip(cells) {
        let [one, two] = one_and_two(&board[usize::from(cell)]);
        failed |= !one;
        *open = two;
    }
    let mut placed = [Lanes::NONE; VALUES];
    let mut hidden = [Lanes::NONE; VALUES];
    for (value, (placed, hidden)) in
        placed.iter_mut().zip(&mut hidden).enumerate().take(cells.len())
    {
        let [mut once, mut twice] = [Lanes::NONE; 2];
        for (&open, &cell) in open.iter().zip(cells) {
            let lanes = board[usize::from(cell)][value];
            let fixed = lanes & !open;
            failed |= *placed & fixed;
            *placed |= fixed;
            twice |= once & lanes;
            once |= lanes;
        }
        failed |= !once;
        *hidden = !twice;
    }
    for (&open, &cell) in open.iter().zip(cells) {
        let candidates = &mut board[usize::from(cell)];
        let mut is_wanted = Lanes::NONE;
        for (&lanes, &hidden) in candidates.iter().zip(&hidden) {
            failed |= is_wanted & lanes & hidden;
            is_wanted |= lanes & hidden;
        }
        for value in 0..VALUES {
            candidates[value] &= !(placed[value] & open | is_wanted & !hidden[value]);
        }
    }
    !failed
}

/// Takes the value of a fixed cell from some of its peers. Returns the lanes in which it has one.
#[inline(always)]
pub(super) fn clear_peers(cell: u8, peers: &[u8], board: &mut Board) -> Lanes {
    let mut kept = board[usize::from(cell)];
    let [one, two] = one_and_two(&kept);
    for lanes in &mut kept {
        *lanes = !*lanes | two;
    }
    keep(peers, &kept, board);
    one
}

/// Locked candidates: the cells that two houses do not share hold the same values in both.
#[inline(always)]
pub(super) fn intersect(cells: &[u8], board: &mut Board) {
    let (first, second) = cells.split_at(cells.len() / 2);
    keep(second, &union(first, board), board);
    keep(first, &union(second, board), board);
}

/// A house that has several cells of a cage.
pub(super) struct Overlap {
    /// The cage's other cells.
    pub outside: Vec<u8>,
    /// The house's other cells.
    pub rest: Vec<u8>,
}

impl Overlap {
    /// Clears `spared` for each value that the house leaves to the cage.
    #[inline(always)]
    pub fn claim(&self, spared: &mut Candidates, board: &mut Board) {
        let elsewhere = union(&self.rest, board);
        keep(&self.outside, &elsewhere, board);
        for (spared, &elsewhere) in spared.iter_mut().zip(&elsewhere) {
            *spared &= elsewhere;
        }
    }

    /// Takes from the rest of the house each value that the cage cannot do without, and has nowhere
    /// else.
    #[inline(always)]
    pub fn point(&self, spared: &Candidates, board: &mut Board) {
        let mut kept = union(&self.outside, board);
        for (kept, &spared) in kept.iter_mut().zip(spared) {
            *kept |= spared;
        }
        keep(&self.rest, &kept, board);
    }
}
