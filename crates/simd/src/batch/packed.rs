//! One lane's candidates as bytes: the form in which they are loaded, stacked and read out.

use kagiru_model::ClassicGrid;

use crate::{
    Candidates,
    vector::{Block, Vector},
};

/// The number of blocks in a [`Packed`].
pub(super) const BLOCKS: usize = 6;

/// The first bit of the flags for the digit 9.
pub(super) const NINES: usize = 8 * 81;

/// The byte in which the sliced view leaves its choice of a cell.
pub(super) const CHOICE: usize = 92;

/// The byte that says how often a count doubles each solution of this node.
pub(super) const DOUBLINGS: usize = 93;

/// ```text
/// bytes 0..81    a cell each: its candidates 1 to 8
/// bytes 81..92   a bit for each cell: its candidate 9
/// byte 92        the cell to guess in
/// byte 93        the doublings
/// ```
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Packed(pub(super) [Block; BLOCKS]);

impl Packed {
    #[inline(always)]
    pub(super) fn from_grid<V: Vector>(grid: &ClassicGrid) -> Self {
        const LOW: Block = [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        const NINE: Block = [255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0];
        let codes = grid.as_chunks::<16>().0;
        let last = usize::from(grid[80] & 15);
        let mut packed = Self::default();
        let mut tail = u128::from(LOW[last]) | u128::from(NINE[last] & 1) << 88;
        for (index, &codes) in codes.iter().enumerate() {
            packed.0[index] = V::look_up(LOW, codes);
            tail |= u128::from(V::gather_flags(V::look_up(NINE, codes))) << (8 + 16 * index);
        }
        packed.0[5] = tail.to_le_bytes();
        packed
    }

    pub(super) fn from_candidates(candidates: &Candidates) -> Self {
        let mut packed = Self::default();
        let bytes = packed.0.as_flattened_mut();
        for (cell, &digits) in candidates.iter().enumerate() {
            bytes[cell] = digits as u8;
            bytes[(NINES + cell) / 8] |= ((digits >> 8) as u8 & 1) << (cell % 8);
        }
        packed
    }

    pub(super) fn candidates(&self) -> Candidates {
        let bytes = self.0.as_flattened();
        let nine = |cell: usize| bytes[(NINES + cell) / 8] >> (cell % 8) & 1;
        std::array::from_fn(|cell| u16::from_le_bytes([bytes[cell], nine(cell)]))
    }

    /// Writes the digits of a solved lane. A cell with none of 1 to 8 holds a 9.
    #[inline(always)]
    pub(super) fn write_grid<V: Vector>(&self, grid: &mut ClassicGrid) {
        const LOW: Block = [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
        const HIGH: Block = [9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0];
        for (digits, block) in grid.as_chunks_mut::<16>().0.iter_mut().zip(self.0) {
            let (mut low, mut high) = (block, block);
            for byte in 0..16 {
                (low[byte], high[byte]) = (block[byte] & 15, block[byte] >> 4);
            }
            let (low, high) = (V::look_up(LOW, low), V::look_up(HIGH, high));
            for byte in 0..16 {
                digits[byte] = low[byte].min(high[byte]);
            }
        }
        grid[80] = self.0[5][0].trailing_zeros() as u8 + 1;
    }
}
