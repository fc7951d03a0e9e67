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
        let text =
            (writing.puzzle)(puzzle).map_err(|what| WriteError::CannotHold { format, what })?;
        out.extend(if self.has_written { writing.between } else { writing.header }.as_bytes());
        out.extend(text.as_bytes());
        out.push(b'\n');
        self.has_written = true;
        Ok(())
    }

    /// Appends what must follow the last puzzle.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        if let Some(writing) = self.format.codec().write.as_ref().filter(|_| self.has_written) {
            out.extend(writing.footer.as_bytes());
        }
        self.has_written = false;
    }
}
