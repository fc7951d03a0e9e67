use std::{arch::wasm32::*, mem::transmute};

use super::{Block, Vector};
use crate::logic::Bits;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Simd128(pub(crate) v128);

#[inline(always)]
fn register(block: Block) -> v128 {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute::<Block, v128>(block) }
}

impl Bits for Simd128 {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }
}

// SAFETY: a `v128` is 16 plain bytes.
unsafe impl Vector for Simd128 {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(u8x16_splat(byte))
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(u64x2_shl(self.0, BITS.cast_unsigned()))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(u64x2_shr(self.0, BITS.cast_unsigned()))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        [
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
        ]
        .map(Self)
    }

    #[inline(always)]
    fn look_up(table: Block, indices: Block) -> Block {
        Self(u8x16_swizzle(register(table), register(indices))).blocks()[0]
    }

    #[inline(always)]
    fn gather_flags(flags: Block) -> u16 {
        u8x16_bitmask(register(flags))
    }
}
