use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use kagiru_model::Cell;

/// A set of cells in `W` words, so that a 9x9 board pays for two words and no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cells<const W: usize>([u64; W]);

impl<const W: usize> Cells<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn only(cell: Cell) -> Self {
        let word = cell.index() / 64;
        let bit = 1 << (cell.index() % 64);
        Self(std::array::from_fn(|index| if index == word { bit } else { 0 }))
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<Cell> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Cell::new(word * 64 + self.0[word].trailing_zeros() as usize))
    }

    /// All but the first cell: a subtraction of one, carried through the words without a branch.
    #[inline]
    pub fn rest(mut self) -> Self {
        let mut borrow = true;
        for word in &mut self.0 {
            let less;
            (less, borrow) = word.overflowing_sub(u64::from(borrow));
            *word &= less;
        }
        self
    }

    /// Its cell, if it has exactly one.
    #[inline]
    pub fn single(self) -> Option<Cell> {
        if self.rest().is_empty() { self.first() } else { None }
    }

    /// Itself if it has one cell, and otherwise none, with no branch to mispredict.
    #[inline]
    pub fn if_single(self) -> Self {
        let kept = u64::from(self.rest().is_empty()).wrapping_neg();
        Self(self.0.map(|word| word & kept))
    }

    /// Its cells, if it has exactly two.
    #[inline]
    pub fn pair(self) -> Option<[Cell; 2]> {
        let second = self.rest().single()?;
        Some([self.first()?, second])
    }

    pub fn to_vec(self) -> Vec<Cell> {
        self.into_iter().collect()
    }
}

impl<const W: usize> IntoIterator for Cells<W> {
    type Item = Cell;
    type IntoIter = Members<W>;

    #[inline]
    fn into_iter(self) -> Members<W> {
        Members { word: self.0[0], index: 0, words: self.0 }
    }
}

/// The cells of a set, in row order.
#[derive(Clone)]
pub(crate) struct Members<const W: usize> {
    word: u64,
    index: usize,
    words: [u64; W],
}

impl<const W: usize> Iterator for Members<W> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.word == 0 {
            self.word = *self.words.get(self.index + 1)?;
            self.index += 1;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(Cell::new(self.index * 64 + bit))
    }
}

impl<const W: usize> FromIterator<Cell> for Cells<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

macro_rules! word_by_word {
    ($trait:ident::$method:ident, $in_place:ident::$assign:ident, $combine:expr) => {
        impl<const W: usize> $in_place for Cells<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                for index in 0..W {
                    self.0[index] = $combine(self.0[index], other.0[index]);
                }
            }
        }

        impl<const W: usize> $trait for Cells<W> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

word_by_word!(BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand);
word_by_word!(BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor);
word_by_word!(Sub::sub, SubAssign::sub_assign, |a: u64, b: u64| a & !b);

#[cfg(test)]
mod tests {
    use kagiru_model::Random;

    use super::*;

    #[test]
    fn small_sets_agree_with_a_sorted_list_across_words() {
        let mut random = Random::new(1);
        for size in (0..5).cycle().take(500) {
            let mut list: Vec<_> = (0..size).map(|_| Cell::new(random.below(256))).collect();
            list.sort();
            list.dedup();
            let set: Cells<4> = list.iter().copied().collect();
            assert_eq!((set.to_vec(), set.len()), (list.clone(), list.len()));
            assert_eq!(set.rest().to_vec(), list.get(1..).unwrap_or_default());
            assert_eq!(set.single().map(|cell| [cell]), list[..].try_into().ok());
            assert_eq!(set.pair(), list[..].try_into().ok());
        }
    }
}
