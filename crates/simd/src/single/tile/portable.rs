//! Four 16-bit words in each plain 64-bit one, with the carries between them held back.

use super::{Half, Rows};
use crate::vector::Words;

const ONES: u64 = 0x0001_0001_0001_0001;
const TOPS: u64 = ONES << 15;

/// Spreads the top bit of each word over the word.
#[inline(always)]
fn spread(tops: u64) -> u64 {
    ((tops & TOPS) >> 15) * 0xffff
}

#[inline(always)]
fn subtract(a: u64, b: u64) -> u64 {
    ((a | TOPS) - (b & !TOPS)) ^ ((a ^ !b) & TOPS)
}

impl Rows for Words<2> {
    #[inline(always)]
    fn repeat(word: u16) -> Self {
        Self([ONES * u64::from(word); 2])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.combine(other, |a, b| ((a & !TOPS) + (b & !TOPS)) ^ ((a ^ b) & TOPS))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, subtract)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.combine(other, |a, b| {
            let a_is_less = spread((!a & b) | (!(a ^ b) & subtract(a, b)));
            (a & a_is_less) | (b & !a_is_less)
        })
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        Self(self.0.map(|row| (row << BITS) & (ONES * u64::from(u16::MAX << BITS))))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.combine(other, |a, b| !spread((((a ^ b) & !TOPS) + !TOPS) | (a ^ b)))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [0; 2]
    }

    #[inline(always)]
    fn smallest(self) -> u16 {
        self.words().into_iter().fold(u16::MAX, Ord::min)
    }

    #[inline(always)]
    fn band_mates(self) -> [Self; 2] {
        let first_two_swapped = |row: u64| u64::from((row as u32).rotate_left(16)) * (1 << 32 | 1);
        [Self(self.0.map(|row| row.rotate_left(32))), Self(self.0.map(first_two_swapped))]
    }
}

impl Half for Words<2> {
    #[inline(always)]
    fn load(words: [u16; 8]) -> Self {
        let row = |words: &[u16]| words.iter().rfold(0, |row, &word| row << 16 | u64::from(word));
        Self([row(&words[..4]), row(&words[4..])])
    }

    #[inline(always)]
    fn words(self) -> [u16; 8] {
        std::array::from_fn(|index| (self.0[index / 4] >> (index % 4 * 16)) as u16)
    }

    #[inline(always)]
    fn swap_rows(self) -> Self {
        Self([self.0[1], self.0[0]])
    }
}
