//! Consecutive lines of a stream that differ only in their givens.

use std::sync::Arc;

use kagiru_model::Grid;

use super::Record;
use crate::Puzzle;

pub struct Alike {
    pub input: Arc<str>,
    /// A puzzle with their layout and symbols.
    pub model: Puzzle,
    pub(super) codes: Vec<u8>,
    /// The line of the first, and its place among the records of all inputs.
    pub(super) line: u64,
    pub(super) index: u64,
}

impl Alike {
    pub fn count(&self) -> usize {
        self.codes.len() / self.cells()
    }

    /// The one at `offset` as any other record, with its place.
    pub fn record(&self, offset: usize) -> (Record, u64) {
        let givens = Grid::from_codes(&self.codes[offset * self.cells()..][..self.cells()]);
        let puzzle = self.model.0.with_givens(givens).expect("they were read as its digits");
        let offset = offset as u64;
        (Record { puzzle: Puzzle(puzzle), line: self.line + offset }, self.index + offset)
    }

    /// Takes the first `count` away.
    pub(super) fn take_first(&mut self, count: usize) -> Self {
        let codes = self.codes.drain(..count * self.cells()).collect();
        let first = Self { input: self.input.clone(), model: self.model.clone(), codes, ..*self };
        self.line += count as u64;
        self.index += count as u64;
        first
    }

    fn cells(&self) -> usize {
        self.model.0.board().cell_count()
    }
}
