//! The cells in row order, with `.` for a blank.

use kagiru_model::{Grid, Puzzle, Symbols};

use super::{Codec, Reading, Writing};

pub(super) const CODEC: Codec =
    Codec { name: "line", read: &[Reading::Cells], write: Writing::each(write, "") };

/// Appends the cells in row order, with `.` for a blank and no newline. Spaces part the cells if
/// a symbol is longer than a character.
pub fn write_line(grid: &Grid, symbols: &Symbols, out: &mut Vec<u8>) {
    out.extend(to_line(grid, symbols).as_bytes());
}

pub(crate) fn to_line(grid: &Grid, symbols: &Symbols) -> String {
    let cells = grid.iter().map(|value| value.map_or(".", |value| symbols.symbol(value)));
    if symbols.are_characters() { cells.collect() } else { cells.collect::<Vec<_>>().join(" ") }
}

fn write(puzzle: &Puzzle) -> Result<String, String> {
    Ok(to_line(puzzle.givens(), puzzle.symbols()))
}
