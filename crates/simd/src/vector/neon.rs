use std::{arch::aarch64::*, mem::transmute};

use super::{Block, Vector};
use crate::logic::Bits;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Neon(pub(crate) uint16x8_t);

impl Bits for Neon {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: this module is compiled only for targets that always have NEON.
        Self(unsafe { vandq_u16(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { vorrq_u16(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { veorq_u16(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: as above.
        Self(unsafe { vbicq_u16(self.0, other.0) })
    }
}

// SAFETY: a NEON register is 16 plain bytes.
unsafe impl Vector for Neon {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: this module is compiled only for targets that always have NEON.
        Self(unsafe { vreinterpretq_u16_u8(vdupq_n_u8(byte)) })
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        // SAFETY: as above.
        Self(unsafe { vreinterpretq_u16_u64(vshlq_n_u64::<BITS>(vreinterpretq_u64_u16(self.0))) })
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        // SAFETY: as above.
        Self(unsafe { vreinterpretq_u16_u64(vshrq_n_u64::<BITS>(vreinterpretq_u64_u16(self.0))) })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: as above.
        unsafe {
            let (a, b) = (vreinterpretq_u8_u16(self.0), vreinterpretq_u8_u16(other.0));
            [
                Self(vreinterpretq_u16_u8(vzip1q_u8(a, b))),
                Self(vreinterpretq_u16_u8(vzip2q_u8(a, b))),
            ]
        }
    }

    #[inline(always)]
    fn look_up(table: Block, indices: Block) -> Block {
        // SAFETY: as above, and both types are 16 plain bytes.
        unsafe {
            let [table, indices] = transmute::<[Block; 2], [uint8x16_t; 2]>([table, indices]);
            transmute::<uint8x16_t, Block>(vqtbl1q_u8(table, indices))
        }
    }
}
