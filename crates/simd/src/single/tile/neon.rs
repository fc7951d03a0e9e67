use std::{arch::aarch64::*, mem::transmute};

use super::{Half, Rows};
use crate::vector::Neon;

impl Rows for Neon {
    #[inline(always)]
    fn repeat(word: u16) -> Self {
        // SAFETY: this module is compiled only for targets that always have NEON.
        Self(unsafe { vdupq_n_u16(word) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { vaddq_u16(self.0, other.0) })
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { vsubq_u16(self.0, other.0) })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { vminq_u16(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        // SAFETY: as above.
        Self(unsafe { vshlq_n_u16::<BITS>(self.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { vceqq_u16(self.0, other.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: as above.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u16(self.0)) == 0 }
    }

    #[inline(always)]
    fn smallest(self) -> u16 {
        // SAFETY: as above.
        unsafe { vminvq_u16(self.0) }
    }

    #[inline(always)]
    fn band_mates(self) -> [Self; 2] {
        // SAFETY: as above.
        unsafe {
            let pairs = vreinterpretq_u32_u16(self.0);
            let first_pairs = vreinterpretq_u16_u32(vtrn1q_u32(pairs, pairs));
            [Self(vreinterpretq_u16_u32(vrev64q_u32(pairs))), Self(vrev32q_u16(first_pairs))]
        }
    }
}

impl Half for Neon {
    #[inline(always)]
    fn load(words: [u16; 8]) -> Self {
        // SAFETY: both types are 16 plain bytes.
        Self(unsafe { transmute::<[u16; 8], uint16x8_t>(words) })
    }

    #[inline(always)]
    fn words(self) -> [u16; 8] {
        // SAFETY: as above.
        unsafe { transmute::<uint16x8_t, [u16; 8]>(self.0) }
    }

    #[inline(always)]
    fn swap_rows(self) -> Self {
        // SAFETY: this module is compiled only for targets that always have NEON.
        Self(unsafe { vextq_u16::<4>(self.0, self.0) })
    }
}
