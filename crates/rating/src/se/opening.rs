//! The hidden singles that open a 9x9 Sudoku, on one bit set for each value. Most puzzles that a
//! generator tries end here. Singles lead to the same position in any order.

use kagiru_model::{ClassicGrid, ones};

use super::{
    bitboard::{ALL, CELL_AND_PEERS, alone_in_box, alone_in_house},
    scores::{FULL_HOUSE, HIDDEN_SINGLE_IN_BOX, HIDDEN_SINGLE_IN_LINE},
};

pub(super) struct Opening {
    pub codes: ClassicGrid,
    /// The scores of the first step and of the hardest, or 0 if none was made.
    pub first: u8,
    pub hardest: u8,
    blanks: u128,
    /// For each value, the cells that do not see it.
    free: [u128; 9],
}

impl Opening {
    /// Before any step.
    pub fn new(givens: &ClassicGrid) -> Self {
        let mut seen = [0; 16];
        let mut blanks = 0u128;
        for (&code, peers) in givens.iter().zip(&CELL_AND_PEERS).rev() {
            seen[usize::from(code.min(15))] |= peers;
            blanks = blanks << 1 | u128::from(code.wrapping_sub(1) > 8);
        }
        let free = std::array::from_fn(|value| ALL & !seen[value + 1]);
        Self { codes: *givens, first: 0, hardest: 0, blanks, free }
    }

    /// The score of the next step, if that is a hidden single.
    pub fn next_score(&self) -> Option<u8> {
        let has =
            |pick: fn(u128) -> u128| self.free.iter().any(|free| pick(free & self.blanks) != 0);
        if alone_in_house(self.blanks) != 0 {
            Some(FULL_HOUSE)
        } else if has(alone_in_box) {
            Some(HIDDEN_SINGLE_IN_BOX)
        } else {
            has(alone_in_house).then_some(HIDDEN_SINGLE_IN_LINE)
        }
    }

    /// Makes the steps up to 1.5 and up to `ceiling`.
    pub fn play(mut self, ceiling: u8) -> Self {
        let scores = [FULL_HOUSE, HIDDEN_SINGLE_IN_BOX, HIDDEN_SINGLE_IN_LINE];
        for score in scores.into_iter().filter(|&score| score <= ceiling) {
            let before = self.blanks;
            match score {
                FULL_HOUSE => while self.fill_last_cells() {},
                HIDDEN_SINGLE_IN_BOX => while self.fill(alone_in_box) || self.fill_last_cells() {},
                _ => while self.fill(alone_in_house) {},
            }
            if self.blanks != before {
                self.hardest = score;
                self.first = if self.first == 0 { score } else { self.first };
            }
        }
        self
    }

    pub fn is_solved(&self) -> bool {
        self.blanks == 0
    }

    fn fill_last_cells(&mut self) -> bool {
        let last = alone_in_house(self.blanks);
        last != 0 && self.fill(|places| places & last)
    }

    /// Fills those places of each value that `pick` chooses, and returns whether there were any.
    #[inline]
    fn fill(&mut self, pick: impl Fn(u128) -> u128) -> bool {
        let before = self.blanks;
        for (code, free) in (1..).zip(&mut self.free) {
            let singles = pick(*free & self.blanks);
            self.blanks &= !singles;
            for cell in ones(singles) {
                self.codes[cell] = code;
                *free &= !CELL_AND_PEERS[cell];
            }
        }
        self.blanks != before && self.blanks != 0
    }
}
