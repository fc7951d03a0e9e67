use std::{arch::x86_64::*, mem::transmute};

use super::{Rows, Tile, TileWords};
use crate::vector::Avx2;

impl Rows for Avx2 {
    #[inline(always)]
    fn repeat(word: u16) -> Self {
        // SAFETY: the dispatch has checked the CPU for AVX2; see `crate::vector`.
        Self(unsafe { _mm256_set1_epi16(word.cast_signed()) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm256_add_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm256_sub_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm256_min_epu16(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm256_slli_epi16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm256_cmpeq_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn only_where(self, condition: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { _mm256_sign_epi16(self.0, condition.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: as above.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn smallest(self) -> u16 {
        // SAFETY: as above.
        unsafe {
            let upper = _mm256_extracti128_si256::<1>(self.0);
            let folded = _mm_min_epu16(_mm256_castsi256_si128(self.0), upper);
            _mm_cvtsi128_si32(_mm_minpos_epu16(folded)) as u16
        }
    }

    #[inline(always)]
    fn band_mates(self) -> [Self; 2] {
        // SAFETY: as above.
        unsafe {
            let [low, high] = [0x0100_0302_0100_0302, 0x0908_0b0a_0908_0b0a];
            let second = _mm256_shuffle_epi8(self.0, _mm256_setr_epi64x(low, high, low, high));
            [Self(_mm256_shuffle_epi32::<0b10_11_00_01>(self.0)), Self(second)]
        }
    }
}

impl Tile for Avx2 {
    #[inline(always)]
    fn load(words: &TileWords) -> Self {
        // SAFETY: both types are 32 plain bytes.
        Self(unsafe { transmute::<TileWords, __m256i>(*words) })
    }

    #[inline(always)]
    fn words(self) -> TileWords {
        // SAFETY: as above.
        unsafe { transmute::<__m256i, TileWords>(self.0) }
    }

    #[inline(always)]
    fn stack_mates(self) -> [Self; 2] {
        // SAFETY: the dispatch has checked the CPU for AVX2.
        unsafe {
            let first = _mm256_permute2x128_si256::<1>(self.0, self.0);
            let lower_twice = _mm256_blend_epi32::<0xf0>(self.0, first);
            [Self(first), Self(_mm256_shuffle_epi32::<0b01_00_11_10>(lower_twice))]
        }
    }
}
