//! A grid that lists the candidates of each cell, as forums and HoDoKu write it.

use kagiru_model::Puzzle;

use super::{Codec, Reading, Writing};
use crate::{
    capacity::{Capacity, are_told_by_borders},
    context::Notes,
    draw::{ASCII, Drawing},
    progress::{marked, placed, unseen},
};

pub(super) const CODEC: Codec = Codec {
    names: &["pencil-marks", "pencilmarks", "marks", "candidates"],
    read: &[Reading::Note(take_note), Reading::Rows],
    write: Some(Writing::blocks(CAPACITY, write)),
};

const CAPACITY: Capacity = Capacity {
    boxes: |boxes| boxes.shape().is_some_and(are_told_by_borders),
    clue_marks: true,
    ..Capacity::SUDOKU
};

/// The comment that says that the marks are clues, however many cells are given.
const SUKAKU: &str = "# Sukaku";

fn take_note(line: &str, notes: &mut Notes) -> bool {
    notes.marks_are_givens |= line.eq_ignore_ascii_case(SUKAKU);
    line.eq_ignore_ascii_case(SUKAKU)
}

fn write(puzzle: &Puzzle) -> Result<String, String> {
    let (symbols, is_sukaku) = (puzzle.symbols(), puzzle.marks_are_givens());
    if !symbols.are_characters() {
        return Err("symbols longer than a character".to_owned());
    }
    if is_sukaku && puzzle.board().cells().any(|cell| puzzle.allowed(cell).is_empty()) {
        return Err("a cell without a candidate".to_owned());
    }
    let text = |cell| match (placed(puzzle, cell), marked(puzzle, cell)) {
        (Some(value), _) if puzzle.givens().get(cell).is_some() => symbols.symbol(value).to_owned(),
        (Some(value), _) => format!("+{}", symbols.symbol(value)),
        (None, marks) => {
            let candidates = marks.unwrap_or_else(|| unseen(puzzle, cell));
            let list: String = candidates.into_iter().map(|value| symbols.symbol(value)).collect();
            if list.is_empty() { ".".to_owned() } else { list }
        }
    };
    let grid = Drawing::new(puzzle, text).render(&ASCII, false);
    Ok(if is_sukaku {
        format!("{SUKAKU}\n{}", grid.trim_end())
    } else {
        grid.trim_end().to_owned()
    })
}
