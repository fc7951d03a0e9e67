use std::{arch::x86_64::*, mem::transmute};

use super::{Block, Vector};
use crate::logic::Bits;

macro_rules! back_end {
    (
        $name:ident($register:ty), $features:literal,
        logic: $and:ident $or:ident $xor:ident $and_not:ident,
        bytes: $splat:ident $unpack_low:ident $unpack_high:ident,
        shifts: $left:ident $right:ident,
        $(three_inputs: $ternary:ident,)?
        { $($more:item)* }
    ) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(crate) struct $name(pub(crate) $register);

        impl Bits for $name {
            #[inline(always)]
            fn and(self, other: Self) -> Self {
                // SAFETY: the dispatch has checked the CPU; see the parent module.
                Self(unsafe { $and(self.0, other.0) })
            }

            #[inline(always)]
            fn or(self, other: Self) -> Self {
                // SAFETY: as above.
                Self(unsafe { $or(self.0, other.0) })
            }

            #[inline(always)]
            fn xor(self, other: Self) -> Self {
                // SAFETY: as above.
                Self(unsafe { $xor(self.0, other.0) })
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                // SAFETY: as above.
                Self(unsafe { $and_not(other.0, self.0) })
            }

            $(
                const HAS_THREE_INPUTS: bool = true;

                #[inline(always)]
                fn majority(self, b: Self, c: Self) -> Self {
                    // SAFETY: as above.
                    Self(unsafe { $ternary::<0xe8>(self.0, b.0, c.0) })
                }

                #[inline(always)]
                fn select(self, set: Self, clear: Self) -> Self {
                    // SAFETY: as above.
                    Self(unsafe { $ternary::<0xca>(self.0, set.0, clear.0) })
                }
            )?
        }

        // SAFETY: an integer register is plain data of 16 or 32 bytes.
        unsafe impl Vector for $name {
            // AVX-512 brings both the third input and 32 registers.
            const HAS_FEW_REGISTERS: bool = !Self::HAS_THREE_INPUTS;

            #[inline(always)]
            fn accelerated<R>(work: impl FnOnce() -> R) -> R {
                #[target_feature(enable = $features)]
                #[inline(never)]
                fn run<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: the dispatch has checked the CPU for these features.
                unsafe { run(work) }
            }

            #[inline(always)]
            fn splat(byte: u8) -> Self {
                // SAFETY: as above.
                Self(unsafe { $splat(byte.cast_signed()) })
            }

            #[inline(always)]
            fn shift_left<const BITS: i32>(self) -> Self {
                // SAFETY: as above.
                Self(unsafe { $left(self.0, _mm_cvtsi32_si128(BITS)) })
            }

            #[inline(always)]
            fn shift_right<const BITS: i32>(self) -> Self {
                // SAFETY: as above.
                Self(unsafe { $right(self.0, _mm_cvtsi32_si128(BITS)) })
            }

            #[inline(always)]
            fn interleave(self, other: Self) -> [Self; 2] {
                // SAFETY: as above.
                unsafe { [Self($unpack_low(self.0, other.0)), Self($unpack_high(self.0, other.0))] }
            }

            #[inline(always)]
            fn gather_flags(flags: Block) -> u16 {
                // SAFETY: every x86-64 CPU has SSE2, and both types are 16 plain bytes.
                unsafe { _mm_movemask_epi8(transmute::<Block, __m128i>(flags)) as u16 }
            }

            $($more)*
        }
    };
}

back_end! {
    Sse2(__m128i), "sse2",
    logic: _mm_and_si128 _mm_or_si128 _mm_xor_si128 _mm_andnot_si128,
    bytes: _mm_set1_epi8 _mm_unpacklo_epi8 _mm_unpackhi_epi8,
    shifts: _mm_sll_epi64 _mm_srl_epi64,
    {}
}

back_end! {
    Avx2(__m256i), "avx2,bmi1,bmi2,popcnt",
    logic: _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256 _mm256_andnot_si256,
    bytes: _mm256_set1_epi8 _mm256_unpacklo_epi8 _mm256_unpackhi_epi8,
    shifts: _mm256_sll_epi64 _mm256_srl_epi64,
    {
    #[inline(always)]
    fn look_up(table: Block, indices: Block) -> Block {
        // SAFETY: AVX2 includes SSSE3, and both types are 16 plain bytes.
        unsafe {
            let [table, indices] = transmute::<[Block; 2], [__m128i; 2]>([table, indices]);
            transmute::<__m128i, Block>(_mm_shuffle_epi8(table, indices))
        }
    }}
}

// Half-width registers keep the lanes in the first-level cache, which is worth more than the width.
back_end! {
    Avx512(__m256i), "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,popcnt",
    logic: _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256 _mm256_andnot_si256,
    bytes: _mm256_set1_epi8 _mm256_unpacklo_epi8 _mm256_unpackhi_epi8,
    shifts: _mm256_sll_epi64 _mm256_srl_epi64,
    three_inputs: _mm256_ternarylogic_epi64,
    {
    #[inline(always)]
    fn look_up(table: Block, indices: Block) -> Block {
        Avx2::look_up(table, indices)
    }}
}
