//! The nodes of all lanes.

use crate::{
    transpose::SQUARE,
    vector::{Block, Vector},
};

/// Sliced, row `r` holds bit `r` of every lane's node. By lane, block `b` of lane `l` lies in row
/// `128 * b + l % 128`.
pub(super) struct State<V> {
    pub rows: Vec<V>,
}

impl<V: Vector> State<V> {
    /// For nodes of so many blocks.
    #[inline(always)]
    pub fn new(blocks: usize) -> Self {
        Self { rows: vec![V::splat(0); blocks * SQUARE] }
    }

    #[inline(always)]
    pub fn copy_lane(&self, lane: usize, node: &mut [Block]) {
        for (index, square) in self.rows.as_chunks::<SQUARE>().0.iter().enumerate() {
            node[index] = square[lane % SQUARE].blocks()[lane / SQUARE % V::BLOCKS];
        }
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, node: &[Block]) {
        for (index, square) in self.rows.as_chunks_mut::<SQUARE>().0.iter_mut().enumerate() {
            square[lane % SQUARE].blocks_mut()[lane / SQUARE % V::BLOCKS] = node[index];
        }
    }

    /// Gives a lane the root without some candidates.
    #[inline(always)]
    pub fn start_lane(&mut self, lane: usize, root: &[Block], removed: &[Block]) {
        for (index, square) in self.rows.as_chunks_mut::<SQUARE>().0.iter_mut().enumerate() {
            let kept = u128::from_le_bytes(root[index]) & !u128::from_le_bytes(removed[index]);
            square[lane % SQUARE].blocks_mut()[lane / SQUARE % V::BLOCKS] = kept.to_le_bytes();
        }
    }
}
