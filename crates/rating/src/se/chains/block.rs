//! Sets of a graph's candidates, in blocks that the compiler can keep in vector registers.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use kagiru_model::ones;

/// The candidates of one block.
pub(super) const WIDTH: usize = 256;

/// Some of the candidates from a multiple of [`WIDTH`] on.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Block([u64; WIDTH / 64]);

/// The number of the block that has a candidate.
#[inline]
pub(super) const fn block_of(id: u32) -> usize {
    id as usize / WIDTH
}

impl Block {
    pub const EMPTY: Self = Self([0; _]);
    pub const FULL: Self = Self([u64::MAX; _]);

    /// From a table, since a word that is stored alone is slow to load as part of a vector.
    #[inline]
    pub fn only(id: u32) -> Self {
        static SINGLES: [Block; WIDTH] = {
            let mut singles = [Block::EMPTY; WIDTH];
            let mut id = 0;
            while id < WIDTH {
                singles[id].0[id / 64] = 1 << (id % 64);
                id += 1;
            }
            singles
        };
        SINGLES[id as usize % WIDTH]
    }

    #[inline]
    pub fn has(&self, id: u32) -> bool {
        self.0[id as usize % WIDTH / 64] >> (id % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, id: u32) {
        self.0[id as usize % WIDTH / 64] |= 1 << (id % 64);
    }

    #[inline]
    pub fn remove(&mut self, id: u32) {
        self.0[id as usize % WIDTH / 64] &= !(1 << (id % 64));
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Passes its candidates, if it is the block with this number.
    #[inline]
    pub fn each(self, block: usize, mut visit: impl FnMut(u32)) {
        for (word, bits) in self.0.into_iter().enumerate() {
            ones(bits).for_each(|bit| visit((block * WIDTH + word * 64 + bit) as u32));
        }
    }
}

impl BitOr for Block {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for Block {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Block {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for Block {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
