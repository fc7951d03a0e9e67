use std::{arch::x86_64::*, mem::transmute};

use super::{Half, Rows};
use crate::vector::Sse2;

impl Rows for Sse2 {
    #[inline(always)]
    fn repeat(word: u16) -> Self {
        // SAFETY: every x86-64 CPU has SSE2.
        Self(unsafe { _mm_set1_epi16(word.cast_signed()) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm_add_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm_sub_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm_sub_epi16(self.0, _mm_subs_epu16(self.0, other.0)) })
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm_slli_epi16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm_cmpeq_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: as above.
        unsafe { _mm_movemask_epi8(self.equals(Self::repeat(0)).0) == 0xffff }
    }

    #[inline(always)]
    fn smallest(self) -> u16 {
        self.words().into_iter().fold(u16::MAX, Ord::min)
    }

    #[inline(always)]
    fn band_mates(self) -> [Self; 2] {
        // SAFETY: as above.
        unsafe {
            let second = _mm_shufflelo_epi16::<0b00_01_00_01>(self.0);
            [
                Self(_mm_shuffle_epi32::<0b10_11_00_01>(self.0)),
                Self(_mm_shufflehi_epi16::<0b00_01_00_01>(second)),
            ]
        }
    }
}

impl Half for Sse2 {
    #[inline(always)]
    fn load(words: [u16; 8]) -> Self {
        // SAFETY: both types are 16 plain bytes.
        Self(unsafe { transmute::<[u16; 8], __m128i>(words) })
    }

    #[inline(always)]
    fn words(self) -> [u16; 8] {
        // SAFETY: as above.
        unsafe { transmute::<__m128i, [u16; 8]>(self.0) }
    }

    #[inline(always)]
    fn swap_rows(self) -> Self {
        // SAFETY: every x86-64 CPU has SSE2.
        Self(unsafe { _mm_shuffle_epi32::<0b01_00_11_10>(self.0) })
    }
}
