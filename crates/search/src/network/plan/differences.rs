//! Which pairs of cells differ.

use kagiru_model::{Cell, ValueSet};

/// A row of bits for each cell.
#[derive(Clone)]
pub(in crate::network) struct Differences {
    words: usize,
    bits: Vec<u64>,
}

impl Differences {
    pub fn new(cells: usize) -> Self {
        let words = cells.div_ceil(64);
        Self { words, bits: vec![0; words * cells] }
    }

    pub fn add(&mut self, cells: &[Cell]) {
        for a in cells {
            let row = &mut self.bits[a.index() * self.words..];
            cells.iter().for_each(|b| row[b.index() / 64] |= u64::from(a != b) << (b.index() % 64));
        }
    }

    #[inline]
    pub fn has(&self, a: usize, b: usize) -> bool {
        self.bits[a * self.words + b / 64] >> (b % 64) & 1 == 1
    }

    /// The cells that differ from one.
    pub fn of(&self, cell: usize) -> impl Iterator<Item = usize> {
        let row = self.bits[cell * self.words..][..self.words].iter().enumerate();
        row.flat_map(|(word, &bits)| {
            ValueSet::from_bits(bits).into_iter().map(move |bit| 64 * word + bit.index())
        })
    }
}
