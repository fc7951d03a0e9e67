//! Sets of small numbers, in arrays that the compiler can keep in vector registers.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use kagiru_model::ones;

use super::bits::rest;

/// `W` words. A number beyond them wraps round, so a long row of bits can be kept in blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const FULL: Self = Self([u64::MAX; W]);
    pub const WIDTH: usize = 64 * W;

    pub const fn only(index: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[index / 64 % W] = 1 << (index % 64);
        set
    }

    /// The numbers below `end`.
    #[inline]
    pub fn below(end: usize) -> Self {
        Self(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)
        }))
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64 % W] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn insert_if(&mut self, is_member: bool, index: usize) {
        self.0[index / 64 % W] |= u64::from(is_member) << (index % 64);
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.0[index / 64 % W] &= !(1 << (index % 64));
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn has_two(self) -> bool {
        let up_to_two = |&word: &u64| usize::from(word != 0) + usize::from(rest(word) != 0);
        self.0.iter().map(up_to_two).sum::<usize>() >= 2
    }

    /// Passes its members in order.
    #[inline]
    pub fn each(self, mut visit: impl FnMut(usize)) {
        for (word, bits) in self.0.into_iter().enumerate() {
            ones(bits).for_each(|bit| visit(word * 64 + bit));
        }
    }

    #[inline]
    pub fn try_each<E>(self, mut visit: impl FnMut(usize) -> Result<(), E>) -> Result<(), E> {
        for (word, bits) in self.0.into_iter().enumerate() {
            for bit in ones(bits) {
                visit(word * 64 + bit)?;
            }
        }
        Ok(())
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitOrAssign for Set<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
