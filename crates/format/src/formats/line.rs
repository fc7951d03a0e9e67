//! The cells in row order, with `.` for a blank.

use kagiru_model::{Grid, Puzzle, Rule, Symbols};

use super::{Codec, Reading, Writing};
use crate::{capacity::Capacity, text::overlap};

pub(super) const CODEC: Codec = Codec {
    names: &["line", "sdm"],
    read: match kagiru_model::IS_SMALL {
        true => &[Reading::Cells],
        false => &[
            Reading::Cells,
            Reading::Line(overlap::read_line),
            Reading::Lines(overlap::read_five_lines),
        ],
    },
    write: Some(Writing::lines(CAPACITY, write)),
};

const CAPACITY: Capacity = Capacity {
    grids: |setup| {
        !kagiru_model::IS_SMALL
            && setup.rules.contains(&Rule::Samurai)
            && overlap::shows_grids(setup)
    },
    is_bare: true,
    ..Capacity::SUDOKU
};

/// Appends the cells in row order, with `.` for a blank and no newline. Spaces part the cells if
/// a symbol is longer than a character.
pub fn write_line(grid: &Grid, symbols: &Symbols, out: &mut Vec<u8>) {
    match symbols.ascii_by_code() {
        Some(table) => out.extend(grid.codes().iter().map(|&code| table[usize::from(code)])),
        None => out.extend(to_line(grid, symbols).as_bytes()),
    }
}

pub(crate) fn to_line(grid: &Grid, symbols: &Symbols) -> String {
    let cells = grid.iter().map(|value| value.map_or(".", |value| symbols.symbol(value)));
    if symbols.are_characters() { cells.collect() } else { cells.collect::<Vec<_>>().join(" ") }
}

fn write(puzzle: &Puzzle) -> Result<String, String> {
    Ok(to_line(puzzle.givens(), puzzle.symbols()))
}
