//! The vector trait of the batch kernel, and its back ends.
//!
//! # Safety
//! The methods of a type for an optional instruction set are safe to call only because no such
//! type is named outside [`Backend`](crate::Backend)'s dispatch, which has checked the CPU.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg_attr(target_feature = "simd128", allow(dead_code))]
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
pub(crate) use neon::Neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) use simd128::Simd128;
pub(crate) use words::Words;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{Avx2, Avx512, Sse2};

use crate::logic::Bits;

/// 128 bits, the widest unit in which every instruction set can shuffle bytes.
pub(crate) type Block = [u8; 16];

/// A register with one bit for each puzzle. Lane `l` is bit `l % 8` of byte `l / 8`.
///
/// # Safety
/// An implementor must be plain data of whole [`Block`]s, valid for every pattern of bits.
pub(crate) unsafe trait Vector: Bits + Send + 'static {
    const BLOCKS: usize = size_of::<Self>() / size_of::<Block>();
    const LANES: usize = 8 * size_of::<Self>();

    /// Whether the instruction set has only 16 vector registers.
    const HAS_FEW_REGISTERS: bool = false;

    /// Runs `work`, which must be marked `#[inline(always)]`, with this type's instructions on.
    #[inline(never)]
    fn accelerated<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    /// This byte in every place.
    fn splat(byte: u8) -> Self;

    /// Shifts within each 64-bit word.
    fn shift_left<const BITS: i32>(self) -> Self;

    /// Shifts within each 64-bit word.
    fn shift_right<const BITS: i32>(self) -> Self;

    /// Within each block, takes bytes from `self` and `other` in turn: first from their lower
    /// halves, and then from their upper halves.
    fn interleave(self, other: Self) -> [Self; 2];

    /// `table[index]` for each index, which is below 16.
    #[inline(always)]
    fn look_up(table: Block, indices: Block) -> Block {
        indices.map(|index| table[usize::from(index & 15)])
    }

    /// A bit for each byte, which is 0 or 255.
    #[inline(always)]
    fn gather_flags(flags: Block) -> u16 {
        let half = |bytes: u64| (bytes & 0x8040_2010_0804_0201).wrapping_mul(u64::MAX / 255) >> 56;
        let flags = u128::from_le_bytes(flags);
        (half(flags as u64) | half((flags >> 64) as u64) << 8) as u16
    }

    #[inline(always)]
    fn not(self) -> Self {
        Self::splat(255).without(self)
    }

    /// Reads it from memory. With few registers that is faster than what the compiler would do,
    /// which is to keep an earlier copy and spill something else.
    #[inline(always)]
    fn reload(&self) -> Self {
        // SAFETY: a reference is valid for reads.
        if Self::HAS_FEW_REGISTERS { unsafe { std::ptr::read_volatile(self) } } else { *self }
    }

    /// Clears the other lanes in memory, and returns the result.
    #[inline(always)]
    fn keep(&mut self, lanes: Self) -> Self {
        let kept = self.reload().and(lanes);
        *self = kept;
        kept
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        // SAFETY: the trait's contract makes `Self` this many blocks of plain bytes.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), Self::BLOCKS) }
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [Block] {
        // SAFETY: as in `blocks`, and any bytes written make a valid `Self`.
        unsafe { std::slice::from_raw_parts_mut(std::ptr::from_mut(self).cast(), Self::BLOCKS) }
    }

    /// The lanes from `64 * index` on.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.blocks().as_flattened().as_chunks().0[index])
    }

    #[inline(always)]
    fn count(&self) -> usize {
        let mut count = 0;
        for index in 0..Self::LANES / 64 {
            count += self.word(index).count_ones() as usize;
        }
        count
    }

    #[inline(always)]
    fn flip_lane(&mut self, lane: usize) {
        self.blocks_mut().as_flattened_mut()[lane / 8] ^= 1 << (lane % 8);
    }
}
