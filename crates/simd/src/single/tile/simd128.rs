use std::{arch::wasm32::*, mem::transmute};

use super::{Half, Rows};
use crate::vector::Simd128;

impl Rows for Simd128 {
    #[inline(always)]
    fn repeat(word: u16) -> Self {
        Self(u16x8_splat(word))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(u16x8_add(self.0, other.0))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(u16x8_sub(self.0, other.0))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(u16x8_min(self.0, other.0))
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        Self(u16x8_shl(self.0, BITS.cast_unsigned()))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(u16x8_eq(self.0, other.0))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        !v128_any_true(self.0)
    }

    #[inline(always)]
    fn smallest(self) -> u16 {
        let four = self.min(self.swap_rows());
        let two = four.min(four.band_mates()[0]);
        u16x8_extract_lane::<0>(two.min(two.band_mates()[1]).0)
    }

    #[inline(always)]
    fn band_mates(self) -> [Self; 2] {
        [
            Self(u32x4_shuffle::<1, 0, 3, 2>(self.0, self.0)),
            Self(u16x8_shuffle::<1, 0, 1, 0, 5, 4, 5, 4>(self.0, self.0)),
        ]
    }
}

impl Half for Simd128 {
    #[inline(always)]
    fn load(words: [u16; 8]) -> Self {
        // SAFETY: both types are 16 plain bytes.
        Self(unsafe { transmute::<[u16; 8], v128>(words) })
    }

    #[inline(always)]
    fn words(self) -> [u16; 8] {
        // SAFETY: as above.
        unsafe { transmute::<v128, [u16; 8]>(self.0) }
    }

    #[inline(always)]
    fn swap_rows(self) -> Self {
        Self(u64x2_shuffle::<1, 0>(self.0, self.0))
    }
}
