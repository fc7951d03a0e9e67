//! A table with a puzzle in each row.
//!
//! Most such tables are read as lines with further fields. This reader is for those whose header
//! names a column that matters or that may hold prose: a title, an author, rules or notes.

use std::io;

use csv_core::{ReadFieldResult, ReaderBuilder};
use kagiru_model::{Puzzle, Rule};

use super::{Codec, Document, Reading, Writing, line::to_line};
use crate::{
    ReadError, ReadOptions,
    capacity::Capacity,
    context::Context,
    error::make_safe,
    input::{Flaw, Input, Line},
    parse,
    scanner::{Outcome, locate},
    text,
};

pub(super) const CODEC: Codec = Codec {
    names: &["csv"],
    read: &[Reading::Document(open), Reading::Cells, Reading::Rows],
    write: Some(Writing {
        header: Some(|_| "puzzle,title,author\n".to_owned()),
        ..Writing::lines(Capacity::SUDOKU, write)
    }),
};

/// What makes a spreadsheet take a field for a formula, and the apostrophe that prevents it.
const ACTIVE: [char; 5] = ['=', '+', '-', '@', '\''];

struct Table {
    splitter: csv_core::Reader,
    header: Vec<String>,
    has_started: bool,
}

fn open(line: &Line) -> Option<Box<dyn Document>> {
    let lower = Some(&line.text).filter(|text| text.len() < 4096)?.to_lowercase();
    let delimiter = b",;\t".iter().max_by_key(|&&byte| lower.matches(char::from(byte)).count())?;
    if !PUZZLE.iter().any(|name| lower.contains(name)) || !lower.contains(char::from(*delimiter)) {
        return None;
    }
    let splitter = ReaderBuilder::new().delimiter(*delimiter).build();
    let mut table = Table { splitter, header: Vec::new(), has_started: false };
    table.header = table.split(&lower)?;
    let others = [TITLE, AUTHOR, RULES, &["note", "notes", "comment", "comments", "description"]];
    table.column(PUZZLE).and(others.into_iter().find_map(|names| table.column(names)))?;
    Some(Box::new(table))
}

const PUZZLE: &[&str] = &["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "givens"];
const TITLE: &[&str] = &["title", "name"];
const AUTHOR: &[&str] = &["author", "setter"];
const RULES: &[&str] = &["rules", "rule", "variant"];

impl Table {
    fn column(&self, names: &[&str]) -> Option<usize> {
        self.header.iter().position(|name| names.contains(&name.as_str()))
    }

    /// The fields of a record, or nothing if a quote is still open.
    fn split(&mut self, record: &str) -> Option<Vec<String>> {
        let record = format!("{record}\n");
        let (mut rest, mut buffer, mut fields) =
            (record.as_bytes(), vec![0; record.len()], Vec::new());
        self.splitter.reset();
        while !rest.is_empty() {
            let (result, read, written) = self.splitter.read_field(rest, &mut buffer);
            let ReadFieldResult::Field { record_end } = result else { break };
            let field = String::from_utf8_lossy(&buffer[..written]);
            let unguarded = field.strip_prefix('\'').filter(|rest| rest.starts_with(ACTIVE));
            fields.push(unguarded.unwrap_or(field.trim()).to_owned());
            rest = &rest[read..];
            if record_end {
                return Some(fields);
            }
        }
        None
    }

    fn read(&self, fields: &[String], context: &Context) -> Result<Puzzle, ReadError> {
        let field = |names| fields.get(self.column(names)?).filter(|field| !field.is_empty());
        let mut options = ReadOptions { format: None, ..context.options.clone() };
        let rules = field(RULES).map_or(String::new(), |rules| rules.to_lowercase());
        for name in rules.split([',', ';', '+', ' ']) {
            match name {
                "" | "classic" | "standard" | "normal" | "none" => {}
                "latin" => options.latin = true,
                _ => options
                    .rules
                    .push(name.parse::<Rule>().map_err(|_| ReadError::unsupported([&rules]))?),
            }
        }
        let cells = field(PUZZLE).ok_or_else(|| ReadError::new("the puzzle's column is empty"))?;
        let mut draft = parse(cells, &options).map_err(ReadError::unplaced)?.into_draft();
        (draft.title, draft.author) = (field(TITLE).cloned(), field(AUTHOR).cloned());
        Ok(draft.finish()?)
    }
}

impl Document for Table {
    fn next(&mut self, input: &mut Input, context: &mut Context) -> io::Result<Option<Outcome>> {
        while let Some(line) = input.next_line()? {
            if line.flaw == Some(Flaw::TooLong) {
                return Ok(Some(Err(ReadError::too_long().on_line(line.number))));
            }
            let is_header = !std::mem::replace(&mut self.has_started, true);
            if is_header || line.text.trim_matches([',', ';', '\t', ' ', '"', '\x1a']).is_empty() {
                input.release();
                continue;
            }
            let (after, mut record) = (input.position(), line.text.clone());
            let mut fields = self.split(&record);
            while fields.is_none() {
                let next =
                    input.next_line()?.filter(|next| next.flaw.is_none() && record.len() < 1 << 16);
                let Some(next) = next else {
                    input.rewind(after);
                    return Ok(Some(Err(ReadError::new("a quote is not closed").on(&line))));
                };
                record = record + "\n" + &next.text;
                fields = next.text.contains('"').then(|| self.split(&record)).flatten();
            }
            let fields = fields.unwrap_or_default();
            let is_header =
                fields.iter().map(|field| field.to_lowercase()).eq(self.header.iter().cloned());
            let puzzle = self.read(&fields, context);
            if !is_header && (puzzle.is_ok() || !text::is_blank_or_comment(&line)) {
                return Ok(Some(locate(puzzle, &line)));
            }
            input.release();
        }
        Ok(None)
    }
}

fn write(puzzle: &Puzzle) -> Result<String, String> {
    let cells = to_line(puzzle.givens(), puzzle.symbols());
    Ok([Some(&*cells), puzzle.title(), puzzle.author()]
        .map(|text| field(text.unwrap_or("")))
        .join(","))
}

fn field(text: &str) -> String {
    let safe: String = text.chars().map(make_safe).collect();
    let guard = if safe.trim().starts_with(ACTIVE) { "'" } else { "" };
    let field = format!("{guard}{}", safe.trim());
    // Some locales split at a semicolon, which would start a new field.
    if field.contains([',', ';', '"']) {
        format!("\"{}\"", field.replace('"', "\"\""))
    } else {
        field
    }
}
