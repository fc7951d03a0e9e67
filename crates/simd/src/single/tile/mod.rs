//! The vector traits of the single kernel, and their back ends. The safety note of
//! [`crate::vector`] holds here too.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod pair;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;

pub(crate) use pair::Pair;

use crate::logic::Bits;

/// One 16-bit word for each box, as a 4x4 matrix:
///
/// ```text
///   0 1 2 2      The fourth row and column repeat the third. So every word holds a real
///   3 4 5 5      box, no result needs a mask, and a box finds the other two of its band
///   6 7 8 8      and stack with cheap shuffles: places 0 1 2 3 take from 2 3 0 1 and
///   6 7 8 8      from 1 0 1 0.
/// ```
pub(crate) type TileWords = [u16; 16];

/// Some rows of [`TileWords`] in registers.
pub(crate) trait Rows: Bits {
    fn repeat(word: u16) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn shift_up<const BITS: i32>(self) -> Self;
    /// All ones, which is minus one, where the words are equal.
    fn equals(self, other: Self) -> Self;
    fn is_zero(self) -> bool;
    fn smallest(self) -> u16;
    /// For each box, the other two of its band.
    fn band_mates(self) -> [Self; 2];

    /// `self` where `condition`, which is below 2^15, is not zero.
    #[inline(always)]
    fn only_where(self, condition: Self) -> Self {
        self.without(condition.equals(Self::repeat(0)))
    }
}

/// Two rows, in 128 bits.
pub(crate) trait Half: Rows {
    fn load(words: [u16; 8]) -> Self;
    fn words(self) -> [u16; 8];
    fn swap_rows(self) -> Self;
}

/// All four rows.
pub(crate) trait Tile: Rows {
    fn load(words: &TileWords) -> Self;
    fn words(self) -> TileWords;
    /// For each box, the other two of its stack.
    fn stack_mates(self) -> [Self; 2];
}
