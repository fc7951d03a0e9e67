use std::{
    io::{self, Read},
    sync::Arc,
};

use kagiru_model::{ClassicGrid, Puzzle};

use crate::{
    Extras, Fields, Header, ReadError, ReadOptions, Record, classic,
    context::{Context, Document},
    input::{Buffered, CHUNK, Decoder},
    scanner::{PARSER, Scanner},
};

/// Reads the puzzles of a stream, in any format, in constant memory.
pub struct Reader<R> {
    input: Buffered<Decoder<R>>,
    scanner: Scanner,
    context: Context,
}

impl<R: Read> Reader<R> {
    /// Reads nothing yet. The source needs no buffer of its own.
    pub fn new(source: R, options: ReadOptions) -> Self {
        let input = Buffered::new(Decoder::new(source), CHUNK);
        Self { input, scanner: Scanner::new(&options), context: Context::new(options, PARSER) }
    }

    /// The next puzzle, or the reason why its record is not one. The outer error is a failed read.
    pub fn next_record(&mut self) -> io::Result<Option<Result<Record, ReadError>>> {
        let record = self.scanner.next(&mut self.input, &mut self.context)?;
        self.input.source.note_record();
        Ok(record)
    }

    /// The fields of the latest record, if the options keep them and it has any.
    pub fn take_fields(&mut self) -> Option<Fields> {
        self.context.fields.take()
    }

    /// What the input has held so far, besides its puzzles.
    pub fn extras(&self) -> Extras {
        self.context.extras
    }

    /// Appends up to `max` of the following records, while they are classic puzzles that are
    /// already buffered, and returns how many. It never reads: after a 0, call
    /// [`Self::next_record`]. A solution beside one of them has been checked.
    pub fn read_classic_lines(&mut self, into: &mut Vec<ClassicGrid>, max: usize) -> usize {
        let before = into.len();
        self.read_classic_text(into, max);
        into.len() - before
    }

    /// As [`Self::read_classic_lines`], but gives their lines, each with its ending.
    pub fn read_classic_text(&mut self, into: &mut Vec<ClassicGrid>, max: usize) -> &[u8] {
        let before = into.len();
        let length =
            self.scanner.read_classic(self.input.buffered_lines(), into, max, &mut self.context);
        if length > 0 {
            self.input.source.note_record();
        }
        self.input.pass_lines(into.len() - before, length)
    }

    /// Appends the codes of up to `max` of the following records, while they are buffered lines that
    /// differ only in their givens from the latest record, which is `puzzle`. Returns how many.
    pub fn read_alike(&mut self, puzzle: &Puzzle, into: &mut Vec<u8>, max: usize) -> usize {
        let (count, length) =
            self.scanner.read_alike(puzzle, self.input.buffered_lines(), into, max);
        self.input.pass_lines(count, length);
        count
    }

    /// The header of the table that is being read, if one is.
    pub fn header(&self) -> Option<&Arc<Header>> {
        self.scanner.header()
    }

    /// The line on which the next call starts to look for a record.
    pub fn line(&self) -> u64 {
        self.input.line_number()
    }

    /// How many bytes the source has given, before any decompression.
    pub fn bytes_read(&self) -> u64 {
        self.input.source.raw_bytes()
    }
}

/// Reads a text that holds exactly one puzzle.
#[inline]
pub fn parse(text: &str, options: &ReadOptions) -> Result<Puzzle, ReadError> {
    classic::parse(text, options).unwrap_or_else(|| PARSER.parse(text, options))
}

/// Whether an argument that names no file is meant as a puzzle or a link, even a damaged one.
pub fn looks_like_puzzle(argument: &str) -> bool {
    let text = argument.trim();
    let length = text.chars().count();
    let cells = text.chars().filter(|&c| c.is_ascii_digit() || "._-*, |".contains(c)).count();
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_extension = (2..=10).contains(&extension.len())
        && extension.starts_with(|c: char| c.is_ascii_lowercase());
    let is_file_like = has_extension || text.contains(['/', '\\']);
    text.contains('\n')
        || text.contains("://")
        || text.starts_with(['{', '['])
        || length >= 4 && cells == length && text != "../.."
        || length >= 9 && 4 * cells >= 3 * length && !has_extension
        || length >= 64 && !is_file_like
        || length >= 16 && !is_file_like && text.matches('.').count() >= 4
        || length >= 16 && parse(text, &ReadOptions::default()).is_ok()
}
