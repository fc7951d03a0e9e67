//! Finds the records of an input, and the format of each.

use std::{io, mem, sync::Arc};

use kagiru_model::{ClassicGrid, Grid, Puzzle};

use crate::{
    Extras, Fields, Header, Keep, MAX_RECORD_BYTES, ReadError, ReadOptions, Record, classic,
    column::is_puzzle_name,
    context::{Context, Document, Notes, Parser},
    data_table,
    fields::{find_comment_fields, find_fields, read_fields},
    formats::{Reading, readings},
    input::{Buffered, CHUNK, Flaw, Input, Line, Position},
    json_records,
    link::Link,
    record::{Outcome, locate},
    same_lines::LineForm,
    text::{self, TypedText},
};

pub(crate) const PARSER: Parser = Parser {
    one: parse,
    any: |options| Box::new(Scanner { has_records: true, ..Scanner::new(options) }),
};

pub(crate) struct Scanner {
    readings: Vec<&'static Reading>,
    typed: TypedText,
    /// The document or the table that the input is in the middle of.
    document: Option<Box<dyn Document>>,
    /// The first line that may start a table. None does after a typed puzzle.
    tables_from: u64,
    allows_classic_lines: bool,
    is_at_start: bool,
    has_records: bool,
    /// What to report if the input ends without a record.
    no_puzzle: Option<ReadError>,
    /// The typed text since the last record, if that is kept.
    passed: String,
    /// The caller's options, while the fields of a comment are added to them.
    outer_options: Option<ReadOptions>,
    /// Whether no record has come since that comment.
    is_after_fields: bool,
    /// What is wrong with those fields. It takes the place of the next record.
    bad_fields: Option<ReadError>,
    /// The text of the latest record, if that was one line outside any document.
    lone_line: Option<String>,
}

impl Document for Scanner {
    fn next(&mut self, input: &mut Input, context: &mut Context) -> io::Result<Option<Outcome>> {
        context.fields = None;
        loop {
            self.lone_line = None;
            input.release();
            let outcome = if let Some(document) = &mut self.document {
                let outcome = document.next(input, context)?;
                self.document.take_if(|_| outcome.is_none());
                outcome
            } else if input.peek()?.is_empty() {
                return Ok(self.no_puzzle.take().filter(|_| !self.has_records).map(Err));
            } else {
                self.next_in_text(input, context)?
            };
            if outcome.is_some() {
                self.has_records = true;
                self.is_after_fields = false;
                return Ok(self.bad_fields.take().map(Err).or(outcome));
            }
        }
    }

    fn header(&self) -> Option<&Arc<Header>> {
        self.document.as_ref()?.header()
    }
}

impl Scanner {
    pub fn new(options: &ReadOptions) -> Self {
        let readings: Vec<_> = readings(options.format).collect();
        let allows_lines = readings.iter().any(|reading| matches!(reading, Reading::Cells));
        let allows_grids = readings.iter().any(|reading| matches!(reading, Reading::Rows));
        Self {
            allows_classic_lines: options.allow_classic_lines(),
            readings,
            typed: TypedText::new(allows_lines, allows_grids),
            document: None,
            tables_from: if allows_lines { 0 } else { u64::MAX },
            is_at_start: true,
            has_records: false,
            no_puzzle: None,
            passed: String::new(),
            outer_options: None,
            is_after_fields: false,
            bad_fields: None,
            lone_line: None,
        }
    }

    /// Adds the fields of a comment to the options, in place of those above an earlier record.
    fn begin_fields(&mut self, comment: &Line, start: usize, context: &mut Context) {
        if !mem::replace(&mut self.is_after_fields, true) {
            self.end_fields(context);
        }
        let options = read_fields(comment, start, &context.options).and_then(|options| {
            options.check().map_err(|cause| ReadError::new(cause.to_string()).on(comment))?;
            Ok(options)
        });
        self.bad_fields = self.bad_fields.take().or(options.as_ref().err().cloned());
        if let Ok(options) = options {
            self.allows_classic_lines = options.allow_classic_lines();
            self.outer_options.get_or_insert(context.replace_options(options));
            self.typed.forget_size();
        }
    }

    /// Goes back to the caller's options.
    fn end_fields(&mut self, context: &mut Context) {
        if let Some(options) = self.outer_options.take() {
            self.allows_classic_lines = options.allow_classic_lines();
            context.replace_options(options);
        }
    }

    fn takes_classic_line(&self, text: &str) -> bool {
        self.allows_classic_lines && self.document.is_none() && self.typed.takes_classic_line(text)
    }

    fn note_classic_line(&mut self, has_fields: bool, context: &mut Context) {
        self.typed.note_line(Some(9));
        context.notes = Notes::default();
        context.note_extras(if has_fields { Extras::Fields } else { Extras::None });
    }

    /// Appends the classic puzzles at the start of `bytes`, and returns the bytes that they take.
    pub fn read_classic(
        &mut self,
        bytes: &[u8],
        into: &mut Vec<ClassicGrid>,
        max: usize,
        context: &mut Context,
    ) -> usize {
        if let Some(document) = &mut self.document {
            return document.decode_classic(bytes, into, max);
        } else if !self.takes_classic_line("")
            || self.tables_from < u64::MAX
            || !self.passed.is_empty()
        {
            return 0;
        }
        let (length, has_fields) = classic::decode_lines(bytes, into, max);
        if length > 0 {
            self.note_classic_line(has_fields, context);
        }
        length
    }

    /// Appends the codes of the lines at the start of `bytes` that differ only in their digits from
    /// that of the latest record, which is `puzzle`. Returns their number, and the bytes that they take.
    pub fn read_alike(
        &mut self,
        puzzle: &Puzzle,
        bytes: &[u8],
        into: &mut Vec<u8>,
        max: usize,
    ) -> (usize, usize) {
        let line = self.lone_line.as_ref().filter(|_| self.typed.takes_plain_lines());
        let Some(form) = line.and_then(|line| LineForm::of(line, puzzle)) else { return (0, 0) };
        let (count, length) = form.decode_lines(bytes, into, max);
        if count > 0 && form.fields.is_empty() {
            let last = Grid::from_codes(&into[into.len() - puzzle.board().cell_count()..]);
            self.typed.await_solution(puzzle.with_givens(last).ok().as_ref());
        }
        (count, length)
    }

    /// Takes a step outside any document. If texts are kept, a typed record gets its own, with the
    /// titles above it and its solution below.
    fn next_in_text(
        &mut self,
        input: &mut Input,
        context: &mut Context,
    ) -> io::Result<Option<Outcome>> {
        input.release();
        let start = input.position();
        let first_line = input.line_number();
        let outcome = self.step(input, context)?;
        let is_grid = outcome.is_some() && input.line_number() > first_line + 1;
        let is_puzzle = matches!(outcome, Some(Ok(_)));
        if is_puzzle {
            self.tables_from = u64::MAX;
        }
        if context.options.keep == Keep::Text && self.document.is_none() {
            if is_puzzle {
                self.typed.pass_solution(input, context)?;
            }
            if self.passed.len() < MAX_RECORD_BYTES {
                self.passed += &input.text_since(start);
            }
            if outcome.is_some() {
                let fields = context.fields.get_or_insert_with(|| Fields::named([], String::new()));
                fields.text = mem::take(&mut self.passed).trim_end_matches('\n').to_owned();
            }
        }
        // A comment's fields hold for one grid, but for any number of lines.
        if is_grid {
            self.end_fields(context);
        }
        Ok(outcome)
    }

    /// Reads at least one line, or opens a document or a table.
    fn step(&mut self, input: &mut Input, context: &mut Context) -> io::Result<Option<Outcome>> {
        if mem::take(&mut self.is_at_start) && self.open_file(input)? {
            context.note_extras(Extras::Text);
            return Ok(None);
        }
        let start = input.position();
        let Some(line) = input.next_line()? else { return Ok(None) };
        let is_whole = line.flaw != Some(Flaw::TooLong);
        let may_start_table = line.number >= self.tables_from && context.depth == 0;
        if is_whole
            && self.takes_classic_line(&line.text)
            && (line.text.len() == 81 || !may_start_table && !context.keeps_fields())
            && let Some(grid) = classic::decode_text(&line.text)
        {
            self.note_classic_line(line.text.len() > 81, context);
            return Ok(Some(locate(Puzzle::classic(&grid).map_err(ReadError::from), &line)));
        }
        let is_comment =
            is_whole && (self.take_note(&line, context) || text::is_blank_or_comment(&line));
        if let Some(start) = find_comment_fields(&line.text).filter(|_| is_whole) {
            self.begin_fields(&line, start, context);
            context.note_extras(Extras::Text);
            return Ok(None);
        }
        // NumPy writes a header as a comment.
        if is_comment
            && !(may_start_table && line.text.split([',', ' ', '\t', ';', '#']).any(is_puzzle_name))
        {
            context.note_extras(if line.text.is_empty() { Extras::None } else { Extras::Text });
            return Ok(None);
        }
        if !is_comment
            && !self.has_records
            && self.no_puzzle.is_none()
            && !line.text.trim().is_empty()
        {
            self.no_puzzle = Some(no_puzzle(context).on(&line));
        }
        if !is_comment && self.open_document(&line, start, input, context)? {
            return Ok(None);
        }
        if !is_whole {
            // An endless source of zeros would never reach another line.
            if !self.has_records && line.text.contains('\0') {
                input.close();
            }
            return Ok(Some(Err(ReadError::too_long().on_line(line.number))));
        }

        let known = if is_comment { None } else { self.read_known_format(&line, input, context)? };
        if known.is_none() && may_start_table && self.open_table(start, input, context)? {
            return Ok(None);
        }
        let is_ours = find_fields(line.text.as_bytes()).is_some() && !line.text.contains('#');
        context.note_extras(if known.is_some() && !is_ours { Extras::Text } else { Extras::None });
        let has_words = line.text.contains(|c: char| c.is_lowercase() || c == '#');
        let outcome = match known {
            _ if is_comment => None,
            Some((Reading::Lines(_), puzzle)) => self.typed.unless_solution(locate(puzzle, &line)),
            Some((_, puzzle)) => {
                if puzzle.is_ok() {
                    self.typed.note_line(None);
                }
                Some(locate(puzzle, &line))
            }
            None => {
                input.rewind(start);
                self.typed.read(input, context)?
            }
        };
        let is_grid = !self.typed.is_among_lines();
        if context.extras < Extras::Text && (outcome.is_none() || is_grid) {
            // Borders say nothing, but words around a grid do.
            let is_lost = |c: char| {
                if outcome.is_some() { c.is_lowercase() || c == '#' } else { c.is_alphanumeric() }
            };
            let is_lost = has_words || input.text_since(start).contains(is_lost);
            context.note_extras(if is_lost { Extras::Text } else { Extras::None });
        }
        if input.line_number() == line.number + 1 && !context.keeps_fields() {
            self.lone_line = Some(line.text);
        }
        Ok(outcome.map(|outcome| {
            let notes = mem::take(&mut context.notes);
            let Record { puzzle, line } = outcome?;
            Ok(Record { puzzle: if is_grid { notes.apply(puzzle)? } else { puzzle }, line })
        }))
    }

    fn open_file(&mut self, input: &mut Input) -> io::Result<bool> {
        let mut length = 0;
        while length < input.unread().len().min(512)
            && !matches!(input.unread().last(), Some(b'\n' | b'\r'))
        {
            length = input.unread().len();
            input.ahead(length + 1)?;
        }
        self.document = self.readings.iter().find_map(|reading| match reading {
            Reading::File(open) => open(input.unread(), PARSER),
            _ => None,
        });
        Ok(self.document.is_some())
    }

    fn take_note(&self, line: &Line, context: &mut Context) -> bool {
        self.readings.iter().any(|reading| match reading {
            Reading::Note(take) => take(line.text.trim(), &mut context.notes),
            _ => false,
        })
    }

    fn open_table(
        &mut self,
        start: Position,
        input: &mut Input,
        context: &Context,
    ) -> io::Result<bool> {
        let after = input.position();
        input.rewind(start);
        self.document = data_table::open(input, context, starts_record)?;
        if self.document.is_none() {
            // The lines that were looked at start no table either, but for the last.
            self.tables_from = input.line_number().saturating_sub(1);
            input.rewind(after);
        }
        Ok(self.document.is_some())
    }

    fn open_document(
        &mut self,
        line: &Line,
        start: Position,
        input: &mut Input,
        context: &mut Context,
    ) -> io::Result<bool> {
        let after = input.position();
        input.rewind(start);
        // JSON within the fields of JSON could nest without end.
        if context.depth < 2
            && self.readings.iter().any(|reading| matches!(reading, Reading::Json(_)))
        {
            self.document = json_records::open(line, input, context)?;
        }
        self.document = self.document.take().or_else(|| {
            let document = self.readings.iter().find_map(|reading| match reading {
                Reading::Document(open) => open(line, PARSER),
                _ => None,
            });
            document.inspect(|_| context.note_extras(Extras::Text))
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
        context: &mut Context,
    ) -> io::Result<Option<(&'static Reading, Result<Puzzle, ReadError>)>> {
        let link = Link::find(&line.text);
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
}

/// Reads a text that holds exactly one puzzle.
fn parse(text: &str, context: &mut Context) -> Result<Puzzle, ReadError> {
    if let Some(puzzle) = classic::parse(text, &context.options) {
        return puzzle;
    }
    let text = text.trim_start_matches('\u{feff}');
    let mut input = Buffered::new(text.as_bytes(), (2 * text.len()).clamp(16, CHUNK));
    let mut scanner = Scanner::new(&context.options);
    let mut next =
        || scanner.next(&mut input, context).map_err(|error| ReadError::new(error.to_string()));
    let mut only = || {
        let first = next()?.ok_or_else(|| ReadError::new("there is no puzzle"))??;
        let Some(second) = next()?.transpose()? else { return Ok(first.puzzle) };
        Err(ReadError::new("there is more than one puzzle").on_line(second.line))
    };
    let puzzle = only();
    scanner.end_fields(context);
    puzzle
}

/// Whether a line alone is a record or starts one, even a damaged one, and so is no title.
fn starts_record(line: &Line, context: &mut Context) -> io::Result<bool> {
    let mut scanner = Scanner::new(&context.options);
    let mut input = Buffered::new(line.text.as_bytes(), 2 * line.text.len() + 16);
    input.peek()?;
    Ok(scanner.step(&mut input, context)?.is_some() || scanner.document.is_some())
}

fn no_puzzle(context: &Context) -> ReadError {
    ReadError::new(match context.options.format {
        Some(format) => format!("there is no puzzle in the format `{format}`"),
        None => "there is no puzzle: no line holds a grid's cells, or a row of them".to_owned(),
    })
}
