//! Finds the records of an input, and the format of each.

use std::{io, mem};

use kagiru_model::Puzzle;

use crate::{
    ReadError, ReadOptions, Record, classic,
    context::{Context, Notes},
    formats::{Document, Reading, readings},
    input::{Flaw, Input, Line, Position},
    json,
    link::Link,
    text::{self, Plain},
};

/// What one record gave.
pub(crate) type Outcome = Result<Record, ReadError>;

pub(crate) struct Scanner {
    context: Context,
    readings: Vec<&'static Reading>,
    plain: Plain,
    /// The document that the input is in the middle of.
    document: Option<Box<dyn Document>>,
    allows_classic_lines: bool,
    is_at_start: bool,
    has_records: bool,
    /// What to report if the input ends without a record.
    no_puzzle: Option<ReadError>,
}

impl Scanner {
    pub fn new(options: ReadOptions) -> Self {
        let readings: Vec<_> = readings(options.format).collect();
        let plain = Plain::new(
            readings.iter().any(|reading| matches!(reading, Reading::Cells)),
            readings.iter().any(|reading| matches!(reading, Reading::Rows)),
        );
        Self {
            allows_classic_lines: options.allow_classic_lines(),
            context: Context::new(options),
            readings,
            plain,
            document: None,
            is_at_start: true,
            has_records: false,
            no_puzzle: None,
        }
    }

    /// Makes text without a puzzle give nothing, and not an error.
    pub fn allow_no_puzzle(&mut self) {
        self.has_records = true;
    }

    pub fn takes_classic_lines(&self) -> bool {
        self.allows_classic_lines && self.document.is_none() && self.plain.takes_lines_of_side(9)
    }

    pub fn note_classic_line(&mut self) {
        self.plain.note_line(Some(9));
        self.context.notes = Notes::default();
        self.has_records = true;
    }

    pub fn next(&mut self, input: &mut Input) -> io::Result<Option<Outcome>> {
        loop {
            let outcome = if let Some(document) = &mut self.document {
                input.release();
                let outcome = document.next(input, &mut self.context)?;
                self.document.take_if(|_| outcome.is_none());
                outcome
            } else if input.peek()?.is_empty() {
                return Ok(self.no_puzzle.take().filter(|_| !self.has_records).map(Err));
            } else {
                input.release();
                self.step(input)?
            };
            if outcome.is_some() {
                self.has_records = true;
                return Ok(outcome);
            }
        }
    }

    /// Reads at least one line, or opens a document.
    fn step(&mut self, input: &mut Input) -> io::Result<Option<Outcome>> {
        if mem::take(&mut self.is_at_start) && self.open_file(input.unread()) {
            return Ok(None);
        }
        let start = input.position();
        let Some(line) = input.next_line()? else { return Ok(None) };
        let is_whole = line.flaw != Some(Flaw::TooLong);
        if is_whole
            && self.takes_classic_lines()
            && let Some(grid) = classic::decode_text(&line.text)
        {
            self.note_classic_line();
            return Ok(Some(locate(Puzzle::classic(&grid).map_err(ReadError::from), &line)));
        }
        if is_whole && (self.take_note(&line) || text::is_blank_or_comment(&line)) {
            return Ok(None);
        }
        if !self.has_records && self.no_puzzle.is_none() && !line.text.trim().is_empty() {
            self.no_puzzle = Some(self.no_puzzle().on(&line));
        }
        if self.open_document(&line, start, input)? {
            return Ok(None);
        }
        if !is_whole {
            // An endless source of zeros would never reach another line.
            if !self.has_records && line.text.contains('\0') {
                input.close();
            }
            return Ok(Some(Err(ReadError::too_long().on_line(line.number))));
        }

        let outcome = match self.read_known_format(&line, input)? {
            Some((Reading::Lines(_), puzzle)) => {
                let is_solution = self.plain.note_grid(puzzle.as_ref().ok());
                (!is_solution).then(|| locate(puzzle, &line))
            }
            Some((_, puzzle)) => {
                if puzzle.is_ok() {
                    self.plain.note_line(None);
                }
                Some(locate(puzzle, &line))
            }
            None => self.plain.read(line, start, input, &mut self.context)?,
        };
        Ok(outcome.map(|outcome| {
            let notes = mem::take(&mut self.context.notes);
            let Record { puzzle, line } = outcome?;
            let is_grid = !self.plain.is_among_lines();
            Ok(Record { puzzle: if is_grid { notes.apply(puzzle)? } else { puzzle }, line })
        }))
    }

    fn open_file(&mut self, head: &[u8]) -> bool {
        self.document = self.readings.iter().find_map(|reading| match reading {
            Reading::File(open) => open(head),
            _ => None,
        });
        self.document.is_some()
    }

    fn take_note(&mut self, line: &Line) -> bool {
        self.readings.iter().any(|reading| match reading {
            Reading::Note(take) => take(line.text.trim(), &mut self.context.notes),
            _ => false,
        })
    }

    fn open_document(
        &mut self,
        line: &Line,
        start: Position,
        input: &mut Input,
    ) -> io::Result<bool> {
        let after = input.position();
        input.rewind(start);
        if self.readings.iter().any(|reading| matches!(reading, Reading::Json(_))) {
            self.document = json::open(line, input)?;
        }
        self.document = self.document.take().or_else(|| {
            self.readings.iter().find_map(|reading| match reading {
                Reading::Document(open) => open(line),
                _ => None,
            })
        });
        if self.document.is_none() {
            input.rewind(after);
        }
        Ok(self.document.is_some())
    }

    fn read_known_format(
        &mut self,
        line: &Line,
        input: &mut Input,
    ) -> io::Result<Option<(&'static Reading, Result<Puzzle, ReadError>)>> {
        let (link, context) = (Link::find(&line.text), &mut self.context);
        for &reading in &self.readings {
            let puzzle = match reading {
                Reading::Line(read) => read(line, context),
                Reading::Link(read) => link.as_ref().and_then(|link| read(link, context)),
                Reading::Lines(read) => read(line, input, context)?,
                _ => None,
            };
            if let Some(puzzle) = puzzle {
                return Ok(Some((reading, puzzle)));
            }
        }
        Ok(None)
    }

    fn no_puzzle(&self) -> ReadError {
        ReadError::new(match self.context.options.format {
            Some(format) => format!("there is no puzzle in the format `{format}`"),
            None => "there is no puzzle: no line holds a grid's cells, or a row of them".to_owned(),
        })
    }
}

/// Gives a puzzle or its fault the line where its record starts.
pub(crate) fn locate(result: Result<Puzzle, ReadError>, line: &Line) -> Outcome {
    result.map(|puzzle| Record { puzzle, line: line.number }).map_err(|error| error.on(line))
}

/// As [`locate`], for a record whose first line would not help to show.
pub(crate) fn number(result: Result<Puzzle, ReadError>, line: u64) -> Outcome {
    result.map(|puzzle| Record { puzzle, line }).map_err(|error| error.on_line(line))
}
