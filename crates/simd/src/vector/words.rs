use std::array;

use super::Vector;
use crate::logic::Bits;

/// The portable back end: `N` plain words, for an even `N`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Words<const N: usize>(pub(crate) [u64; N]);

impl<const N: usize> Words<N> {
    #[inline(always)]
    pub(crate) fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|index| operation(self.0[index], other.0[index])))
    }
}

impl<const N: usize> Bits for Words<N> {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

// SAFETY: words are plain data, and `splat` refuses to compile unless they make whole blocks.
unsafe impl<const N: usize> Vector for Words<N> {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        const { assert!(N.is_multiple_of(2)) };
        Self([u64::from_ne_bytes([byte; 8]); N])
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(self.0.map(|word| word << BITS))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(self.0.map(|word| word >> BITS))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let mut halves = [self; 2];
        for (half, result) in halves.iter_mut().enumerate() {
            for (index, block) in result.blocks_mut().iter_mut().enumerate() {
                let sources = [self.blocks()[index], other.blocks()[index]];
                *block = array::from_fn(|byte| sources[byte % 2][8 * half + byte / 2]);
            }
        }
        halves
    }
}
