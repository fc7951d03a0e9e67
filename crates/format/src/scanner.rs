//! Finds the records of an input, and the format of each.

use std::io;

use kagiru_model::Puzzle;

use crate::{
    Format, ReadError, ReadOptions, Record, classic,
    context::Context,
    formats::Reading,
    input::{Flaw, Input, Line},
    text::{self, Plain},
};

/// What one record gave.
pub(crate) type Outcome = Result<Record, ReadError>;

pub(crate) struct Scanner {
    context: Context,
    plain: Plain,
    allows_classic_lines: bool,
    has_records: bool,
    /// What to report if the input ends without a record.
    no_puzzle: Option<ReadError>,
}

impl Scanner {
    pub fn new(options: ReadOptions) -> Self {
        let allows = |wanted: fn(&Reading) -> bool| readings(options.format).any(wanted);
        let plain = Plain::new(
            allows(|reading| matches!(reading, Reading::Cells)),
            allows(|reading| matches!(reading, Reading::Rows)),
        );
        Self {
            allows_classic_lines: options.allow_classic_lines(),
            context: Context::new(options),
            plain,
            has_records: false,
            no_puzzle: None,
        }
    }

    pub fn takes_classic_lines(&self) -> bool {
        self.allows_classic_lines && self.plain.takes_lines_of_side(9)
    }

    pub fn note_classic_line(&mut self) {
        self.plain.note_line(Some(9));
        self.has_records = true;
    }

    pub fn next(&mut self, input: &mut Input) -> io::Result<Option<Outcome>> {
        loop {
            if input.peek()?.is_empty() {
                return Ok(self.no_puzzle.take().filter(|_| !self.has_records).map(Err));
            }
            input.release();
            if let Some(outcome) = self.step(input)? {
                self.has_records = true;
                return Ok(Some(outcome));
            }
        }
    }

    /// Reads at least one line.
    fn step(&mut self, input: &mut Input) -> io::Result<Option<Outcome>> {
        let start = input.position();
        let Some(line) = input.next_line()? else { return Ok(None) };
        if line.flaw == Some(Flaw::TooLong) {
            // An endless source of zeros would never reach another line.
            if !self.has_records && line.text.contains('\0') {
                input.close();
            }
            return Ok(Some(Err(ReadError::too_long().on_line(line.number))));
        }
        if let Some(grid) = classic::decode_text(&line.text).filter(|_| self.takes_classic_lines())
        {
            self.note_classic_line();
            return Ok(Some(locate(Puzzle::classic(&grid).map_err(ReadError::from), &line)));
        }
        let line = text::normalise(line);
        if text::is_comment(&line.text) {
            return Ok(None);
        }
        if line.flaw == Some(Flaw::Binary) && !text::is_row(&line, &self.context) {
            return Ok(Some(Err(ReadError::not_text(&line))));
        }
        if !self.has_records && self.no_puzzle.is_none() && !line.text.trim().is_empty() {
            self.no_puzzle = Some(self.no_puzzle().on(&line));
        }
        self.plain.read(line, start, input, &mut self.context)
    }

    fn no_puzzle(&self) -> ReadError {
        ReadError::new(match self.context.options.format {
            Some(format) => format!("there is no puzzle in the format `{format}`"),
            None => "there is no puzzle: no line holds a grid's cells, or a row of them".to_owned(),
        })
    }
}

fn readings(only: Option<Format>) -> impl Iterator<Item = &'static Reading> {
    let formats = Format::ALL.iter().filter(move |&&format| only.is_none_or(|only| only == format));
    formats.flat_map(|format| format.codec().read)
}

/// Gives a puzzle or its fault the line where its record starts.
pub(crate) fn locate(result: Result<Puzzle, ReadError>, line: &Line) -> Outcome {
    result.map(|puzzle| Record { puzzle, line: line.number }).map_err(|error| error.on(line))
}
