use std::io::{self, Read};

use kagiru_model::{ClassicGrid, Puzzle};

use crate::{
    ReadError, ReadOptions, classic,
    input::{Buffered, Decoder},
    scanner::Scanner,
};

/// Large enough that reads cost little, and small enough to stay in the cache.
const CHUNK: usize = 128 << 10;

/// A puzzle and where it stood.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its first line, from 1.
    pub line: u64,
}

/// Reads the puzzles of a stream, in any format, in constant memory.
pub struct Reader<R> {
    input: Buffered<Decoder<R>>,
    scanner: Scanner,
}

impl<R: Read> Reader<R> {
    /// Reads nothing yet. The source needs no buffer of its own.
    pub fn new(source: R, options: ReadOptions) -> Self {
        Self::with_chunk(source, options, CHUNK)
    }

    /// Reads one table of a document, which need not hold a puzzle.
    pub(crate) fn of_table(source: R, options: ReadOptions) -> Self {
        let mut reader = Self::with_chunk(source, ReadOptions { format: None, ..options }, 4096);
        reader.scanner.allow_no_puzzle();
        reader
    }

    fn with_chunk(source: R, options: ReadOptions, chunk: usize) -> Self {
        Self { input: Buffered::new(Decoder::new(source), chunk), scanner: Scanner::new(options) }
    }

    /// The next puzzle, or the reason why its record is not one. The outer error is a failed read.
    pub fn next_record(&mut self) -> io::Result<Option<Result<Record, ReadError>>> {
        let record = self.scanner.next(&mut self.input)?;
        self.input.source.note_record();
        Ok(record)
    }

    /// Appends up to `max` of the following records, while they are classic lines that are already
    /// buffered, and returns how many. It never reads: after a 0, call [`Self::next_record`].
    pub fn read_classic_lines(&mut self, into: &mut Vec<ClassicGrid>, max: usize) -> usize {
        if !self.scanner.takes_classic_lines() {
            return 0;
        }
        let before = into.len();
        let length = classic::decode_lines(self.input.buffered_lines(), into, max);
        let count = into.len() - before;
        if count > 0 {
            self.input.pass_lines(count, length);
            self.input.source.note_record();
            self.scanner.note_classic_line();
        }
        count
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
    let line = text.trim_ascii_end();
    if line.len() == 81
        && options.allow_classic_lines()
        && let Some(grid) = classic::decode_text(line)
    {
        return Ok(Puzzle::classic(&grid)?);
    }
    parse_any(text, options)
}

fn parse_any(text: &str, options: &ReadOptions) -> Result<Puzzle, ReadError> {
    let chunk = (2 * text.len()).clamp(16, CHUNK);
    let mut reader = Reader::with_chunk(text.as_bytes(), options.clone(), chunk);
    let mut next = || reader.next_record().map_err(|error| ReadError::new(error.to_string()));
    let first = next()?.ok_or_else(|| ReadError::new("there is no puzzle"))??;
    match next()?.transpose()? {
        Some(second) => Err(ReadError::new("there is more than one puzzle").on_line(second.line)),
        None => Ok(first.puzzle),
    }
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
