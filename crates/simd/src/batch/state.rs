//! The candidates of all lanes, and the transposition between their two views.

use super::packed::{BLOCKS, CHOICE, NINES, Packed};
use crate::{
    transpose::{SQUARE, transpose},
    vector::Vector,
};

/// A matrix of bits, whose squares of 128 by 128 are transposed in place.
///
/// - **Sliced**, row `r` holds bit `r` of every lane's [`Packed`]. So a row is one candidate of
///   one cell in all the puzzles, and plain logic on rows advances them all.
/// - **By lane**, block `b` of lane `l` lies in row `128 * b + l % 128`.
#[repr(align(64))]
pub(super) struct State<V>([V; BLOCKS * SQUARE]);

/// The row of a candidate in the sliced view, with digits from 0.
#[inline(always)]
pub(super) const fn row(cell: usize, digit: usize) -> usize {
    if digit < 8 { 8 * cell + digit } else { NINES + cell }
}

/// The cell at place `k` of a box whose first cell is `corner`.
#[inline(always)]
pub(super) const fn cell(corner: usize, k: usize) -> usize {
    corner + k / 3 * 9 + k % 3
}

/// The first cell of each box.
pub(super) const CORNERS: [usize; 9] = [0, 3, 6, 27, 30, 33, 54, 57, 60];

/// The cells from a box's first to its last.
const BOX_SPAN: usize = cell(0, 8) + 1;

/// The sliced rows of one box, at fixed offsets that need no bounds checks.
pub(super) struct BoxRows<'a, V> {
    low: &'a mut [[V; 8]; BOX_SPAN],
    nines: &'a mut [V; BOX_SPAN],
}

impl<V> BoxRows<'_, V> {
    /// A candidate in row `i` and column `j` of the box.
    #[inline(always)]
    pub fn at(&mut self, i: usize, j: usize, digit: usize) -> &mut V {
        if digit < 8 { &mut self.low[9 * i + j][digit] } else { &mut self.nines[9 * i + j] }
    }
}

impl<V: Vector> State<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([V::splat(0); BLOCKS * SQUARE])
    }

    /// The sliced view.
    #[inline(always)]
    pub fn rows(&mut self) -> &mut [V; BLOCKS * SQUARE] {
        &mut self.0
    }

    #[inline(always)]
    pub fn box_rows(&mut self, box_index: usize) -> BoxRows<'_, V> {
        let (low, nines) = self.0.split_at_mut(NINES);
        let corner = CORNERS[box_index];
        let spans =
            (low.as_chunks_mut().0[corner..].first_chunk_mut(), nines[corner..].first_chunk_mut());
        let (Some(low), Some(nines)) = spans else { unreachable!("a box lies on the board") };
        BoxRows { low, nines }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Packed {
        let row = lane % SQUARE;
        let block = lane / SQUARE % V::BLOCKS;
        Packed(unrolled!(index in [0 1 2 3 4 5] self.0[SQUARE * index + row].blocks()[block]))
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, packed: &Packed) {
        for index in 0..BLOCKS {
            self.0[SQUARE * index + lane % SQUARE].blocks_mut()[lane / SQUARE % V::BLOCKS] =
                packed.0[index];
        }
    }

    #[inline(always)]
    pub fn byte(&mut self, lane: usize, index: usize) -> &mut u8 {
        let row = &mut self.0[SQUARE * (index / 16) + lane % SQUARE];
        &mut row.blocks_mut()[lane / SQUARE % V::BLOCKS][index % 16]
    }

    /// Removes a candidate in a lane, with digits from 0.
    #[inline(always)]
    pub fn remove_candidate(&mut self, lane: usize, cell: usize, digit: usize) {
        let bit = row(cell, digit);
        *self.byte(lane, bit / 8) &= !(1 << (bit % 8));
    }

    /// Takes the first branch in a lane's chosen cell, and leaves the second in `second`.
    ///
    /// All reads come first, since a read may have to wait for the address of each earlier write.
    #[inline(always)]
    pub fn branch(&mut self, lane: usize, second: &mut Packed) {
        let cell = usize::from(*self.byte(lane, CHOICE)).min(80);
        let digits = *self.byte(lane, cell);
        let nines = *self.byte(lane, (NINES + cell) / 8);
        // A copy of the whole would pass through wider registers, and stall the CPU.
        for (index, block) in second.0.iter_mut().enumerate() {
            *block = self.0[SQUARE * index + lane % SQUARE].blocks()[lane / SQUARE % V::BLOCKS];
        }
        // The cell is open, so its lowest candidate is not the 9.
        let others = digits & digits.wrapping_sub(1);
        second.0.as_flattened_mut()[cell] = others;
        *self.byte(lane, cell) = digits ^ others;
        *self.byte(lane, (NINES + cell) / 8) = nines & !(1 << (cell % 8));
    }

    /// Turns either view into the other.
    #[inline(always)]
    pub fn transpose(&mut self) {
        transpose(&mut self.0);
    }
}
