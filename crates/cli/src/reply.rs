//! A command's means of answering one puzzle.

use std::{fmt::Display, num::NonZero};

use kagiru::{
    Error, ErrorKind, Grid, Options, Puzzle,
    bulk::{
        BareLine, ClassicGrid, Helpers, Turn,
        keep::Row,
        writing::{
            filled_with, marks_line, prose_or_drawings, write_classic_line, write_grid,
            write_whole_line,
        },
    },
    ops::{
        self, Limits,
        canon::Class,
        reply::{Failure, FailureStatus},
        shared::caveat::Caveats,
    },
    terminal,
};
use serde::Serialize;

use crate::{
    args::RunArgs,
    formatter::leaves_out,
    output::{Output, Style},
    progress::Progress,
    report::{Claim, Insert, Report},
    status::{Status, describe, message_of},
};

/// What is the same for all the puzzles of a run.
pub struct Context {
    pub style: Style,
    pub limits: Limits,
    threads: Option<NonZero<usize>>,
    helpers: Helpers,
    pub progress: Progress,
    /// The options that puzzles are read or made with, unless `--to` has asked for a format.
    pub options: Option<Options>,
}

pub struct Reply<'a, 't> {
    pub context: &'a Context,
    pub turn: &'a mut Turn<'t, Report>,
    /// The input and the line of the puzzle, where they are known.
    pub place: Option<(&'a str, u64)>,
    /// The puzzle's place among the records of all inputs, from 0.
    pub index: u64,
}

impl Context {
    pub fn new(style: Style, run: &RunArgs, progress: Progress) -> Self {
        let threads = NonZero::new(run.threads());
        let helpers = Helpers::for_threads(run.threads());
        Self { style, limits: run.limits(), threads, helpers, progress, options: None }
    }

    /// What an operation is run with.
    pub fn operation(&self) -> ops::Context<'_> {
        ops::Context {
            helpers: Some(&self.helpers),
            observer: &self.progress,
            ..ops::Context::new(&self.limits, self.threads)
        }
    }

    /// Writes one reply at once, outside any stream.
    pub fn send(&self, output: &mut Output, answer: impl FnOnce(&mut Reply<'_, '_>)) {
        let mut report = Report { has_puzzle: true, ..Report::default() };
        answer(&mut Reply::new(self, &mut Turn::alone(&mut report)));
        output.write(&mut report, &self.progress);
    }

    /// Whether each puzzle is written as a line that tells its boxes, rules and symbols.
    pub fn writes_whole_lines(&self) -> bool {
        self.style == Style::Line && self.options.is_some()
    }
}

impl<'a, 't> Reply<'a, 't> {
    pub fn new(context: &'a Context, turn: &'a mut Turn<'t, Report>) -> Self {
        Self { context, turn, place: None, index: 0 }
    }

    pub fn style(&self) -> Style {
        self.context.style
    }

    pub fn text(&mut self) -> &mut Vec<u8> {
        &mut self.turn.piece.text
    }

    pub fn line(&mut self, line: impl Display) {
        use std::io::Write;
        _ = writeln!(self.text(), "{line}");
    }

    pub fn json(&mut self, object: &impl Serialize) {
        serde_json::to_writer(self.text(), object).expect("replies have string keys");
        self.text().push(b'\n');
    }

    /// An answer as JSON or as it displays, in its alternate form for a terminal.
    pub fn show(&mut self, answer: &(impl Serialize + Display)) {
        match self.style() {
            Style::Json => self.json(answer),
            Style::Drawn => self.line(format_args!("{answer:#}")),
            Style::Line | Style::Formatted => self.line(answer),
        }
    }

    /// A line that stands where a grid would. It would spoil a formatted file, so there it is a
    /// message.
    pub fn word(&mut self, word: impl Display) {
        if self.style() == Style::Formatted { self.note(word) } else { self.line(word) }
    }

    /// A grid on the board of `puzzle`: a line, a drawing with the givens in bold, or a format.
    pub fn grid(&mut self, puzzle: &Puzzle, grid: &Grid) {
        match self.style() {
            Style::Drawn => self.text().extend(terminal::grid(puzzle, grid).as_bytes()),
            Style::Formatted => self.insert(Some(filled_with(puzzle, grid))),
            Style::Line | Style::Json => {
                write_grid(grid, self.text());
                self.text().push(b'\n');
            }
        }
    }

    /// As much of a puzzle as the style can hold.
    pub fn puzzle(&mut self, puzzle: Puzzle) {
        match (self.style(), &self.context.options) {
            (Style::Formatted, _) => self.insert(Some(puzzle)),
            (Style::Line, Some(options)) => match write_whole_line(&puzzle, options, self.text()) {
                Ok(bare) => self.turn.piece.bare_lines.extend(bare),
                Err(error) => self.fail(&error),
            },
            _ => {
                if let Some(what) = prose_or_drawings(&puzzle) {
                    self.note(leaves_out(what));
                }
                match marks_line(&puzzle) {
                    Some(line) => self.line(line),
                    None => self.grid(&puzzle, &puzzle.givens()),
                }
            }
        }
    }

    /// As [`Self::puzzle`], for the line of a classic puzzle.
    pub fn classic(&mut self, givens: &ClassicGrid) {
        self.text().extend(write_classic_line(givens));
        if self.context.writes_whole_lines() {
            let end = self.text().len();
            self.turn.piece.bare_lines.push(BareLine::classic(end));
        }
        self.text().push(b'\n');
    }

    /// A puzzle in the format of `--to`, or the gap for a record that is none.
    pub fn insert(&mut self, puzzle: Option<Puzzle>) {
        let insert = Insert { offset: self.text().len(), puzzle, place: self.prefix() };
        self.turn.piece.puzzles.push(insert);
    }

    /// What `answer` writes is left out if an earlier puzzle of the input has this class.
    pub fn once_for(&mut self, class: Class, answer: impl FnOnce(&mut Self)) {
        let text_start = self.text().len();
        let puzzles_start = self.turn.piece.puzzles.len();
        answer(self);
        let report = &mut *self.turn.piece;
        let text = text_start..report.text.len();
        report.claims.push(Claim { class, text, puzzles: puzzles_start..report.puzzles.len() });
    }

    /// Joins `row` to what `answer` writes.
    pub fn with_row(&mut self, row: &mut Row, answer: impl FnOnce(&mut Self)) {
        row.start = self.text().len();
        std::mem::swap(row, &mut self.turn.piece.row);
        answer(self);
        std::mem::swap(row, &mut self.turn.piece.row);
        self.turn.piece.join(row);
    }

    /// Waits for the earlier puzzles and writes what there is, for an answer that has no bound.
    pub fn flush(&mut self) {
        let mut row = std::mem::take(&mut self.turn.piece.row);
        self.turn.piece.join(&mut row);
        self.turn.flush();
        row.start = 0;
        self.turn.piece.row = row;
    }

    /// A message about this puzzle on standard error.
    pub fn note(&mut self, message: impl Display) {
        let message = format!("{}{message}", self.prefix());
        self.turn.piece.messages.push(message);
    }

    pub fn warn(&mut self, warning: Option<impl Display>) {
        if let Some(warning) = warning {
            self.note(format_args!("warning: {warning}"));
        }
    }

    /// Warns of what qualifies the answer that follows.
    pub fn caveats(&mut self, caveats: &Caveats) {
        self.warn(caveats.warning.as_ref());
        if caveats.unread.is_some() {
            // Messages follow the text that is held with them, and this one must come first.
            self.flush();
        }
    }

    fn prefix(&self) -> String {
        self.place.map_or_else(String::new, |(input, line)| format!("{input}:{line}: "))
    }

    pub fn raise(&mut self, status: Status) {
        self.turn.piece.status = self.turn.piece.status.max(status);
    }

    /// Notes whether the puzzle has got the answer that was hoped for.
    pub fn answered_if(&mut self, is_answered: bool) {
        self.raise(if is_answered { Status::Answered } else { Status::Unanswered });
    }

    /// The answer to a puzzle for which an operation has failed.
    pub fn fail(&mut self, error: &Error) {
        let mut failure = Failure::new(error);
        let is_invalid = failure.status == FailureStatus::Invalid;
        if let Some(fault) = &mut failure.fault {
            fault.error = describe(error);
        }
        match self.style() {
            Style::Json => self.json(&failure),
            Style::Formatted if is_invalid => {}
            _ => self.word(failure.status),
        }
        if error.kind() != ErrorKind::Timeout {
            self.note(describe(error));
        }
        self.raise(if is_invalid { Status::Failed } else { Status::Unanswered });
    }

    /// As [`Self::fail`] where the output is a file for another program, which it must not replace.
    pub fn fail_export(&mut self, error: &Error) {
        let is_json = self.style() == Style::Json;
        self.turn.piece.is_incomplete |= !is_json;
        if is_json || FailureStatus::of(error.kind()) != FailureStatus::Invalid {
            return self.fail(error);
        }
        self.note(describe(error));
        self.raise(Status::Failed);
    }

    /// The answer to an input that cannot be opened or taken. An output file stays as it was.
    pub fn refuse(&mut self, cause: &str) {
        match self.style() {
            Style::Json => self.json(&serde_json::json!({
                "status": FailureStatus::Invalid,
                "kind": ErrorKind::Invalid,
                "error": cause,
            })),
            _ => self.line(FailureStatus::Invalid),
        }
        self.note(cause);
        self.raise(Status::Failed);
        self.turn.piece.is_incomplete = true;
    }

    /// The answer to a record that is no puzzle.
    pub fn invalid(&mut self, input: &str, error: &Error) {
        #[derive(Serialize)]
        struct Invalid<'a> {
            status: FailureStatus,
            kind: ErrorKind,
            error: &'a str,
            file: &'a str,
            line: Option<u64>,
            column: Option<usize>,
        }
        let cause = message_of(error);
        match self.style() {
            Style::Json => self.json(&Invalid {
                status: FailureStatus::Invalid,
                kind: error.kind(),
                error: &cause,
                file: input,
                line: error.line(),
                column: error.column(),
            }),
            Style::Line | Style::Drawn => self.line("invalid"),
            Style::Formatted => self.insert(None),
        }
        let numbers = error.line().into_iter().chain(error.column().map(|column| column as u64));
        let place: String = numbers.map(|number| format!(":{number}")).collect();
        let mut message = format!("{input}{place}: {cause}");
        if let Some(excerpt) = error.excerpt() {
            message += &format!("\n    {}", excerpt.text);
            message.extend(excerpt.caret.map(|caret| format!("\n    {}^", " ".repeat(caret))));
        }
        self.turn.piece.messages.push(message);
        self.raise(Status::Failed);
    }
}
