//! Nine lines of nine cells, under SudoCue's `#` fields or in SadMan Sudoku's `[Puzzle]` section.

use std::io;

use kagiru_model::Puzzle;

use super::{Claim, Codec, Reading, Writing};
use crate::{
    ReadError,
    capacity::Capacity,
    context::{Context, Notes},
    error::make_safe,
    input::{Input, Line},
    progress::{digits, enter, extends},
    text,
};

pub(super) const CODEC: Codec = Codec {
    names: &["sdk", "sudocue"],
    read: &[Reading::Note(take_note), Reading::Lines(read_sections), Reading::Rows],
    write: Some(Writing::blocks(Capacity::CLASSIC, write)),
};

/// `#A` starts the author and `#D` the description.
fn take_note(line: &str, notes: &mut Notes) -> bool {
    let (note, text) = match line.split_at_checked(2) {
        Some(("#A", text)) => (&mut notes.author, text),
        Some(("#D", text)) => (&mut notes.title, text),
        _ => return false,
    };
    // A comment such as `#Difficult ones` only happens to start with the letter.
    if !(text.starts_with(char::is_lowercase) && text.contains(' ')) {
        *note = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    }
    true
}

fn is_section(line: &str, name: &str) -> bool {
    line.strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .is_some_and(|found| found.eq_ignore_ascii_case(name))
}

fn read_sections(line: &Line, input: &mut Input, context: &mut Context) -> io::Result<Claim> {
    if !is_section(line.text.trim(), "Puzzle") {
        return Ok(None);
    }
    let missing = || Err(ReadError::new("no grid follows `[Puzzle]`"));
    let mut puzzle = text::read_grid(input, context)?.unwrap_or_else(missing);
    let is_other = |line: &str| {
        ["State", "PencilMarks", "Colours", "Properties"].iter().any(|name| is_section(line, name))
    };
    while let Some(section) = input.next_line_if(is_other)? {
        if is_section(section.text.trim(), "State") {
            let state = text::read_grid(input, context)?.unwrap_or_else(missing);
            puzzle = puzzle.and_then(|puzzle| with_state(puzzle, &state?));
        } else {
            while input.next_line_if(|line| !line.starts_with('['))?.is_some() {}
        }
    }
    Ok(Some(puzzle))
}

fn with_state(puzzle: Puzzle, state: &Puzzle) -> Result<Puzzle, ReadError> {
    if !extends(state.givens(), puzzle.givens()) {
        return Err(ReadError::new("the grid under `[State]` does not keep the puzzle's givens"));
    }
    let mut draft = puzzle.into_draft();
    state.givens().filled().for_each(|(cell, value)| enter(&mut draft, cell, Some(value)));
    Ok(draft.finish()?)
}

fn write(puzzle: &Puzzle) -> Result<String, String> {
    let field = |tag, text: Option<&str>| {
        // A space keeps a text in small letters from being taken for a comment.
        let space = if text?.starts_with(char::is_lowercase) { " " } else { "" };
        Some(format!("#{tag}{space}{}", text?.chars().map(make_safe).collect::<String>()))
    };
    let cells = digits(puzzle, '.');
    let rows = (0..9).map(|row| cells[9 * row..][..9].to_owned());
    let fields = [field('A', puzzle.author()), field('D', puzzle.title())];
    Ok(fields.into_iter().flatten().chain(rows).collect::<Vec<_>>().join("\n"))
}
