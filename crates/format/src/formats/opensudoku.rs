//! OpenSudoku's XML: a collection of `game` tags, with the player's progress in version 2.

use std::io;

use kagiru_model::{Cell, Draft, Puzzle};

use super::{Codec, Document, Reading, Writing};
use crate::{
    MAX_RECORD_BYTES, ReadError,
    capacity::Capacity,
    context::Context,
    input::{self, Input, Line},
    markup::{self, Markup, escape},
    progress::{digits, enter, mark, read_digits, set_of, value_of},
    scanner::{Outcome, number},
};

pub(super) const CODEC: Codec = Codec {
    names: &["opensudoku"],
    read: &[Reading::Document(open)],
    write: Some(Writing {
        header,
        footer: "</opensudoku>\n",
        ..Writing::lines(Capacity::CLASSIC, write)
    }),
};

/// The name of a collection whose first puzzle has no title. OpenSudoku needs one for its folder.
const UNTITLED: &str = "Puzzles";

#[derive(Default)]
struct Collection {
    name: String,
    author: String,
    /// The tag whose text is being read.
    tag: String,
    has_ended: bool,
}

fn open(line: &Line) -> Option<Box<dyn Document>> {
    let is_root = line.text.trim_start().starts_with('<') && line.text.contains("<opensudoku");
    is_root.then(|| Box::new(Collection::default()) as _)
}

impl Document for Collection {
    fn next(&mut self, input: &mut Input, context: &mut Context) -> io::Result<Option<Outcome>> {
        // Each piece ends with one tag, so a collection of any length streams.
        let mut piece = Vec::new();
        while !self.has_ended {
            let is_whole = input.take_until(&mut piece, MAX_RECORD_BYTES, |byte| byte == b'>')?;
            let line = input.line_number();
            if !is_whole {
                self.has_ended = true;
                input.close();
                let cut = || ReadError::new("the XML is cut short or has a tag that is not closed");
                let error =
                    if piece.len() > MAX_RECORD_BYTES { ReadError::too_long() } else { cut() };
                return Ok(Some(Err(error.on_line(line))));
            }
            let text = input::decode(&piece).0;
            let Ok(parts) = markup::parts(&text).collect::<Result<Vec<_>, _>>() else {
                // The `>` was in a comment or in quotes. Long ones are not worth parsing again.
                piece.resize(
                    piece.len().max(usize::from(piece.len() > 1 << 14) * (MAX_RECORD_BYTES + 1)),
                    0,
                );
                continue;
            };
            if let Some(data) = parts.into_iter().fold(None, |data, part| self.take(part).or(data))
            {
                return Ok(Some(number(self.read_game(&data, context), line)));
            }
            piece.clear();
            input.release();
        }
        Ok(None)
    }
}

impl Collection {
    /// Notes one part of the XML, and gives the data if it is a game.
    fn take(&mut self, part: Markup) -> Option<String> {
        match part {
            Markup::Open(tag) if tag.name == "game" => {
                return Some(tag.attribute("data").unwrap_or_default());
            }
            Markup::Open(tag) if tag.name == "folder" => {
                self.name = tag.attribute("name").unwrap_or_default()
            }
            Markup::Open(tag) => self.tag = tag.name,
            Markup::Text(text) if self.tag == "name" && self.name.len() < 4096 => {
                self.name += &text
            }
            Markup::Text(text) if self.tag == "author" && self.author.len() < 4096 => {
                self.author += &text
            }
            Markup::Text(_) => {}
            Markup::Close(name) => {
                (self.tag, self.has_ended) = (String::new(), name == "opensudoku")
            }
        }
        None
    }

    fn read_game(&self, data: &str, context: &mut Context) -> Result<Puzzle, ReadError> {
        let draft = context.classic_draft()?;
        let mut draft = match data.trim().strip_prefix("version:") {
            Some(rest) => read_played(rest.trim_start(), draft)?,
            None => read_digits(data.trim(), draft)?,
        };
        let named = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        draft.title = named(&self.name).filter(|name| name != UNTITLED);
        draft.author = named(&self.author);
        Ok(draft.finish()?)
    }
}

/// Each cell is `value|notes|editable|`. Notes are a list in version 1, and bits after that.
fn read_played(data: &str, mut draft: Draft) -> Result<Draft, ReadError> {
    let (version, cells) = data.split_once(char::is_whitespace).unwrap_or((data, ""));
    let fields: Vec<&str> = cells.trim().split_terminator('|').collect();
    let (cells, []) = fields.as_chunks::<3>() else { return Err(unknown_data(version)) };
    if cells.len() != 81 {
        return Err(unknown_data(version));
    }
    let number = |text: &str| text.parse::<u64>().map_err(|_| unknown_data(version));
    for (cell, [value, notes, editable]) in (0..).map(Cell::new).zip(cells) {
        let value = value_of(number(value)?, 9)?;
        match *editable {
            "0" => draft.givens.set(cell, value),
            _ => enter(&mut draft, cell, value),
        }
        let notes = match (version, *notes) {
            (_, "-") => Vec::new(),
            ("1", list) => list.split_terminator(',').map(number).collect::<Result<_, _>>()?,
            (_, bits) => number(bits)
                .map(|bits| (1..=9).filter(|digit| bits >> (digit - 1) & 1 == 1).collect())?,
        };
        mark(&mut draft, cell, Some(set_of(notes, 9)?).filter(|set| !set.is_empty()));
    }
    Ok(draft)
}

fn unknown_data(version: &str) -> ReadError {
    ReadError::new(format!(
        "the game's data, of version {version}, is not three fields for each of 81 cells"
    ))
}

fn header(first: &Puzzle) -> String {
    let (name, author) =
        (escape(first.title().unwrap_or(UNTITLED)), escape(first.author().unwrap_or("")));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n  <name>{name}</name>\n  \
         <author>{author}</author>\n"
    )
}

fn write(puzzle: &Puzzle) -> Result<String, String> {
    Ok(format!("  <game data=\"{}\" />", digits(puzzle, '0')))
}
