use kagiru_model::Puzzle;

use crate::{Format, WriteError};

/// Writes puzzles one after another in a format.
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    has_written: bool,
}

impl Writer {
    /// A writer that has written nothing yet.
    pub fn new(format: Format) -> Self {
        Self { format, has_written: false }
    }

    /// Appends a puzzle and its final newline, or nothing if the format cannot hold it.
    pub fn write(&mut self, puzzle: &Puzzle, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let format = self.format;
        let writing = format.codec().write.as_ref().ok_or(WriteError::NotWritable(format))?;
        let excess = (!writing.capacity.is_bare).then(|| writing.capacity.excess(puzzle)).flatten();
        let text = excess.map_or_else(|| (writing.puzzle)(puzzle), Err);
        let fits = |text: String| match text.len() < crate::MAX_RECORD_BYTES {
            true => Ok(text),
            false => Err("a puzzle that takes more than 1 MiB".to_owned()),
        };
        let text = text.and_then(fits).map_err(|what| WriteError::CannotHold { format, what })?;
        if self.has_written {
            out.extend(writing.between.as_bytes());
        } else if let Some(header) = writing.header {
            out.extend(header(puzzle).as_bytes());
        }
        out.extend(text.as_bytes());
        out.push(b'\n');
        self.has_written = true;
        Ok(())
    }

    /// Whether each puzzle is one line and nothing else, so that lines keep the puzzles' places.
    pub fn writes_lines(&self) -> bool {
        self.format
            .codec()
            .write
            .as_ref()
            .is_some_and(|writing| writing.header.is_none() && writing.between.is_empty())
    }

    /// Names what [`Self::write`] leaves out without refusing the puzzle: a rule in `line` and
    /// `grid`, which are the cells alone, the symbols in a format that holds only numbers, or
    /// the drawings of an f-puzzles file.
    pub fn leaves_out(&self, puzzle: &Puzzle) -> Option<String> {
        let capacity = &self.format.codec().write.as_ref()?.capacity;
        let has_drawings = puzzle.remarks().is_some_and(|remarks| remarks.has_drawings);
        let drawings = (has_drawings && self.format != Format::Json).then(|| "drawings".to_owned());
        let lost =
            if capacity.is_bare { capacity.excess(puzzle) } else { capacity.lost_symbols(puzzle) };
        lost.or(drawings)
    }

    /// Appends what must follow the last puzzle.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        if let Some(writing) = self.format.codec().write.as_ref().filter(|_| self.has_written) {
            out.extend(writing.footer.as_bytes());
        }
        self.has_written = false;
    }
}
