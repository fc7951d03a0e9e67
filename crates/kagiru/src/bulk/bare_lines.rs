//! In a file, the first line of bare cells fixes the size of the later ones, and lends them its
//! symbols. So a later line of another kind gets fields, although alone it would need none.

use kagiru_format::write_fields;
use kagiru_model::{Boxes, Puzzle, Setup, Shape, Symbols, ValueRange};

/// A plain Sudoku with the usual boxes, in some text.
pub struct BareLine {
    /// The offset of its newline.
    pub end: usize,
    /// Nothing for the digits 1 to 9, which spares the threads a shared reference count.
    symbols: Option<Symbols>,
}

impl BareLine {
    pub fn classic(end: usize) -> Self {
        Self { end, symbols: None }
    }

    /// Nothing for a Samurai, whose length tells it among any lines.
    pub(super) fn of(puzzle: &Puzzle, end: usize) -> Option<Self> {
        let symbols = puzzle.symbols();
        let line = Self { end, symbols: (!are_digits(symbols)).then(|| symbols.clone()) };
        puzzle.layout().plain_shape().map(|_| line)
    }

    fn fields(&self) -> Option<String> {
        let digits = || Symbols::standard(ValueRange::CLASSIC);
        let symbols = self.symbols.clone().unwrap_or_else(digits);
        let side = symbols.count();
        let boxes = Boxes::Regular(Shape::squarest(side).ok()?);
        write_fields(&Setup::square(side, boxes, Vec::new()).ok()?, &symbols)
    }
}

#[derive(Default)]
pub struct BareLines {
    first: Option<BareLine>,
}

impl BareLines {
    /// Gives fields to the lines that differ from the first. Texts must come in order, and
    /// `offsets` into this one move with it.
    pub fn add_fields<'a>(
        &mut self,
        written: &mut Vec<u8>,
        lines: &mut Vec<BareLine>,
        offsets: impl Iterator<Item = &'a mut usize>,
    ) {
        let mut lines = lines.drain(..);
        self.first = self.first.take().or_else(|| lines.next());
        let Some(first) = &self.first else { return };
        let mut text = Vec::new();
        let mut copied = 0;
        // For each line that has grown, where it ended and how many bytes have been added so far.
        let mut growth = Vec::new();
        for line in lines.filter(|line| line.symbols != first.symbols) {
            text.extend(&written[copied..line.end]);
            text.extend(line.fields().iter().flat_map(|fields| [" ", fields]).flat_map(str::bytes));
            copied = line.end;
            growth.push((copied, text.len() - copied));
        }
        if growth.is_empty() {
            return;
        }
        text.extend(&written[copied..]);
        *written = text;
        for offset in offsets {
            let before = &growth[..growth.partition_point(|&(end, _)| end < *offset)];
            *offset += before.last().map_or(0, |&(_, added)| added);
        }
    }
}

/// Whether these are the symbols of a classic puzzle.
pub fn are_digits(symbols: &Symbols) -> bool {
    symbols.are_codes() && symbols.count() == 9
}
