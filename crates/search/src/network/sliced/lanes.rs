//! A bit for each of 256 nodes, as plain words that the compiler turns into registers.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use kagiru_model::ones;

pub(super) const WORDS: usize = 4;
pub(super) const LANES: usize = 64 * WORDS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Lanes(pub [u64; WORDS]);

macro_rules! operator {
    ($operator:ident $method:ident, $assigning:ident $assign:ident) => {
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }

        impl $assigning for Lanes {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign);
operator!(BitOr bitor, BitOrAssign bitor_assign);
operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    /// The first `count` lanes.
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)
        }))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    #[inline(always)]
    pub fn has(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for word in 0..WORDS {
            for bit in ones(self.0[word]) {
                visit(64 * word + bit);
            }
        }
    }
}

/// Transposes four squares of 64 by 64 bits, one in each word.
#[inline(always)]
pub(super) fn transpose(rows: &mut [Lanes; 64]) {
    swap_quarters::<32>(rows);
    swap_quarters::<16>(rows);
    swap_quarters::<8>(rows);
    swap_quarters::<4>(rows);
    swap_quarters::<2>(rows);
    swap_quarters::<1>(rows);
}

/// In each square of twice this side, swaps the two quarters that are off the diagonal.
#[inline(always)]
fn swap_quarters<const SIDE: usize>(rows: &mut [Lanes; 64]) {
    let low_halves = Lanes([u64::MAX / ((1 << SIDE) + 1); WORDS]);
    for pair in 0..32 {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let [a, b, c, d] = rows[upper].0;
        let moved =
            (Lanes([a >> SIDE, b >> SIDE, c >> SIDE, d >> SIDE]) ^ rows[upper + SIDE]) & low_halves;
        let [a, b, c, d] = moved.0;
        rows[upper] ^= Lanes([a << SIDE, b << SIDE, c << SIDE, d << SIDE]);
        rows[upper + SIDE] ^= moved;
    }
}
