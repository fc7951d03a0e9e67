use super::{Half, Rows, Tile, TileWords};
use crate::logic::Bits;

/// A tile in two registers.
#[derive(Clone, Copy)]
pub(crate) struct Pair<H>(H, H);

macro_rules! on_both_halves {
    ($($method:ident)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(self.0.$method(other.0), self.1.$method(other.1))
        }
    )*};
}

impl<H: Half> Bits for Pair<H> {
    on_both_halves!(and or xor without);
}

impl<H: Half> Rows for Pair<H> {
    on_both_halves!(add sub min equals only_where);

    #[inline(always)]
    fn repeat(word: u16) -> Self {
        Self(H::repeat(word), H::repeat(word))
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        Self(self.0.shift_up::<BITS>(), self.1.shift_up::<BITS>())
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.or(self.1).is_zero()
    }

    #[inline(always)]
    fn smallest(self) -> u16 {
        self.0.min(self.1).smallest()
    }

    #[inline(always)]
    fn band_mates(self) -> [Self; 2] {
        let (upper, lower) = (self.0.band_mates(), self.1.band_mates());
        [Self(upper[0], lower[0]), Self(upper[1], lower[1])]
    }
}

impl<H: Half> Tile for Pair<H> {
    #[inline(always)]
    fn load(words: &TileWords) -> Self {
        let halves = words.as_chunks().0;
        Self(H::load(halves[0]), H::load(halves[1]))
    }

    #[inline(always)]
    fn words(self) -> TileWords {
        let mut words = [0; 16];
        words.copy_from_slice([self.0.words(), self.1.words()].as_flattened());
        words
    }

    #[inline(always)]
    fn stack_mates(self) -> [Self; 2] {
        [Self(self.1, self.0), Self(self.0.swap_rows(), self.0.swap_rows())]
    }
}
