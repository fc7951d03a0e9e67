//! Replies as text for a person: grids drawn with characters and ANSI colours, and steps in
//! paragraphs. It serves Kagiru's command line, and may change in any release.

mod board;
mod diagnosis;
mod steps;
mod timeline;

use kagiru_format::{Decoration, draw};

pub use self::{
    board::mistakes,
    diagnosis::diagnosis,
    steps::{DrawnHint, explanation, hint, hint_lines},
    timeline::timeline,
};
use crate::{Grid, Puzzle};

/// The columns that prose is wrapped at.
const WIDTH: usize = 78;

/// A grid on the board of `puzzle`, with the givens in bold.
pub fn grid(Puzzle(puzzle): &Puzzle, grid: &Grid) -> String {
    let decorate = |cell| -> Decoration { board::bold_if(puzzle.givens().get(cell).is_some()) };
    draw(puzzle, &grid.cells, &decorate)
}
