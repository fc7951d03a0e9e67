//! JSON as a stream of records: one value, a value a line, or an array of any length.

use std::{collections::VecDeque, io};

use serde_json::Value;

use super::value::{Found, read};
use crate::{
    MAX_NESTING, MAX_RECORD_BYTES, ReadError,
    context::Context,
    formats::Document,
    input::{self, Input, Line},
    scanner::{Outcome, number},
    sheets::MAX_DOCUMENT_BYTES,
};

/// Opens the JSON that starts with this line, if any does. The input stays at the line's start.
///
/// A grid with a row on each line is left to the `text` module, which shows its faults better.
pub(crate) fn open(line: &Line, input: &mut Input) -> io::Result<Option<Box<dyn Document>>> {
    let text = line.text.trim();
    if !text.starts_with(['{', '[']) && !text.starts_with("ipuz(") {
        return Ok(None);
    }
    let start = input.position();
    let mut head = Vec::new();
    let mut marks = 0;
    // The first few marks tell, and there is no waiting for more than a whole value would need.
    input.take_until(&mut head, 4096, |byte| {
        marks += usize::from(!byte.is_ascii_whitespace());
        marks > 70 || b":]}".contains(&byte)
    })?;
    input.rewind(start);
    let is_spread =
        head.split(|&byte| byte == b'\n' || byte == b'\r').filter(|part| !part.is_empty()).count()
            > 4;
    head.retain(|byte| !byte.is_ascii_whitespace());
    let is_long = marks > 70;
    let is_list = match head.strip_prefix(b"ipuz(").unwrap_or(&head) {
        [b'{', b'"', .., b':'] | b"{}" => false,
        [b'{', b'"', rest @ ..] if is_long && !rest.contains(&b',') => false,
        [b'[', b'{', b'"', ..] | [b'[', b'[', b'[', ..] => true,
        [b'[', b'"', rest @ ..] if rest.len() >= 64 && !rest[..64].contains(&b'"') => true,
        [b'[', b'[', ..] if is_long && is_flat_puzzle(input)? => true,
        [b'[', b'[' | b'0'..=b'9', ..] if text == "[" && is_spread => false,
        _ => return Ok(None),
    };
    let state = if is_list { State::BeforeList } else { State::BeforeValue };
    Ok(Some(Box::new(Stream { state, skipped: None, waiting: VecDeque::new() })))
}

/// Whether the first inner array is too long to be a row.
fn is_flat_puzzle(input: &mut Input) -> io::Result<bool> {
    let (start, mut first) = (input.position(), Vec::new());
    input.take_until(&mut first, 1 << 16, |byte| byte == b']')?;
    input.rewind(start);
    Ok(first.iter().filter(|&&byte| byte == b',').count() >= 80)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    BeforeValue,
    BeforeList,
    InList,
    Done,
}

struct Stream {
    state: State,
    /// The state of a value that was refused before its end.
    skipped: Option<Extent>,
    /// The puzzles of an object that holds a list of them, with its line.
    waiting: VecDeque<(Value, u64)>,
}

/// Finds the end of a value without parsing it.
#[derive(Clone, Copy, Default)]
struct Extent {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
    /// Whether a key stood on the first line, as in JSON Lines.
    is_one_line: bool,
    lines: usize,
    is_at_line_start: bool,
    /// Whether the last byte was the first of the next record.
    has_overrun: bool,
}

impl Extent {
    fn ends_at(&mut self, byte: u8) -> bool {
        let is_newline = matches!(byte, b'\n' | b'\r');
        let starts_line = std::mem::replace(&mut self.is_at_line_start, is_newline);
        self.lines += usize::from(is_newline);
        if self.is_in_string {
            let was_escaped = std::mem::take(&mut self.is_escaped);
            self.is_escaped = byte == b'\\' && !was_escaped;
            self.is_in_string = !is_newline && (byte != b'"' || was_escaped);
            return !self.is_in_string && (self.depth == 0 || is_newline && self.is_one_line);
        }
        match byte {
            b'"' => self.is_in_string = true,
            b':' => self.is_one_line |= self.lines == 0,
            // A line that lacks its end must not swallow the lines after it.
            b'{' if starts_line && self.is_one_line && self.depth == 1 => self.has_overrun = true,
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.has_overrun || self.depth == 0 && !self.is_in_string && b"}],\n\r".contains(&byte)
    }
}

impl Stream {
    /// Moves to the start of the next value, and says whether there is one.
    fn seek(&mut self, input: &mut Input) -> io::Result<bool> {
        let (mut piece, mut passed) = (Vec::new(), 0);
        while let Some(extent) = &mut self.skipped {
            if passed > MAX_DOCUMENT_BYTES {
                let cause = "a JSON value has not ended after 64 MiB";
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            let has_ended = input.take_until(&mut piece, 1 << 16, |byte| extent.ends_at(byte))?;
            passed += piece.drain(..).len();
            input.release();
            if has_ended || input.peek()?.is_empty() {
                self.skipped = None;
            }
        }
        while self.state != State::Done {
            let Some(&next) = input.peek()?.first() else { break };
            match (self.state, next) {
                (State::BeforeList, b'[') => self.state = State::InList,
                (State::InList, b']') => self.state = State::Done,
                (State::BeforeValue, b'{' | b'[') => {
                    self.state = State::Done;
                    return Ok(true);
                }
                (State::InList, _) if next != b',' && !next.is_ascii_whitespace() => {
                    return Ok(true);
                }
                _ => {}
            }
            input.take_until(&mut Vec::new(), 1, |_| true)?;
            input.release();
        }
        Ok(false)
    }

    fn take_value(&mut self, input: &mut Input) -> io::Result<Result<Value, ReadError>> {
        let (start, line) = (input.position(), input.line_number());
        let (mut bytes, mut extent) = (Vec::new(), Extent::default());
        let is_last = |byte| extent.ends_at(byte) || extent.depth > MAX_NESTING;
        input.take_until(&mut bytes, MAX_RECORD_BYTES, is_last)?;
        if extent.depth > MAX_NESTING || bytes.len() > MAX_RECORD_BYTES {
            self.skipped = Some(extent);
            return Ok(Err(if extent.depth > MAX_NESTING {
                too_deep()
            } else {
                ReadError::too_long()
            }));
        }
        if extent.has_overrun {
            let length = bytes.len() - 1;
            bytes.clear();
            input.rewind(start);
            input.take_until(&mut bytes, length - 1, |_| false)?;
        }
        let text = input::decode(bytes.trim_ascii_end()).0;
        Ok(serde_json::from_str(&text).map_err(|error| syntax_error(&error, &text, line)))
    }
}

fn syntax_error(error: &serde_json::Error, text: &str, first_line: u64) -> ReadError {
    let (message, index) = (error.to_string(), error.line().saturating_sub(1));
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let text = text.lines().nth(index).unwrap_or("").to_owned();
    let line = Line { number: first_line + index as u64, text, flaw: None };
    ReadError::new(format!("the JSON is damaged: {cause}"))
        .at(&line, error.column().saturating_sub(1))
}

impl Document for Stream {
    fn next(&mut self, input: &mut Input, context: &mut Context) -> io::Result<Option<Outcome>> {
        loop {
            let (value, line) = match self.waiting.pop_front() {
                Some(waiting) => waiting,
                None if !self.seek(input)? => return Ok(None),
                None => {
                    let line = input.line_number();
                    match self.take_value(input)? {
                        Ok(value) => (value, line),
                        Err(error) => return Ok(Some(Err(error.on_line(line)))),
                    }
                }
            };
            match read(value, context) {
                Found::Puzzle(puzzle) => return Ok(Some(number(*puzzle, line))),
                Found::List(values) => {
                    values
                        .into_iter()
                        .rev()
                        .for_each(|value| self.waiting.push_front((value, line)));
                }
            }
        }
    }
}

/// Parses JSON that was packed in a link.
pub(crate) fn parse_inner(text: &str) -> Result<Value, ReadError> {
    let mut extent = Extent::default();
    let is_too_deep = |byte| {
        extent.ends_at(byte);
        extent.depth > MAX_NESTING
    };
    if text.bytes().any(is_too_deep) {
        return Err(too_deep());
    }
    serde_json::from_str(text)
        .map_err(|error| ReadError::new(format!("the link's JSON is damaged: {error}")))
}

fn too_deep() -> ReadError {
    ReadError::new(format!("the JSON is nested past the limit of {MAX_NESTING} levels"))
}
