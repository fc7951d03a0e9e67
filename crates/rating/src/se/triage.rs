//! Singles and locked candidates on the classic board, by the vector kernel. Its propagation ends
//! where those rungs do, so the rater need only see what it leaves.

use kagiru_model::ones;
use kagiru_simd::Candidates;

use super::{board::Board, geometry::Geometry};

/// The value of each filled cell, and the candidates of each blank one.
pub(super) fn options(board: &Board) -> Candidates {
    let mut options = [0; 81];
    for ((own, &open), &code) in options.iter_mut().zip(&board.candidates).zip(&board.codes) {
        *own = open as u16 | 1 << code >> 1;
    }
    options
}

impl Board {
    /// Starts from what propagation has left.
    pub fn load_left(&mut self, geometry: &Geometry, left: &Candidates) {
        let codes =
            left.map(|own| if own.is_power_of_two() { own.trailing_zeros() as u8 + 1 } else { 0 });
        self.load(geometry, &codes, |cell| left[cell].into());
    }

    /// Goes on to what propagation has left.
    pub fn keep_left(&mut self, geometry: &Geometry, left: &Candidates) {
        for (cell, &kept) in left.iter().enumerate() {
            for value in ones(self.candidates[cell] & !u64::from(kept)) {
                self.remove(geometry, cell, value);
            }
        }
        self.fill_naked_singles(geometry, 0..left.len());
    }
}
