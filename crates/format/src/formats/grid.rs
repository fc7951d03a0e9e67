//! A line for each row, with borders around the boxes.

use kagiru_model::{Boxes, Puzzle};

use super::{Codec, Reading, Writing};
use crate::{
    Decoration,
    capacity::{Capacity, are_told_by_borders},
    draw::{ASCII, Drawing},
    text::overlap,
};

pub(super) const CODEC: Codec = Codec {
    names: &["grid"],
    read: &[Reading::Rows, Reading::Lines(overlap::read_drawing)],
    write: Some(Writing::blocks(CAPACITY, write)),
};

/// The borders show boxes and regions, but a grid with none reads as one with the usual boxes.
const CAPACITY: Capacity = Capacity {
    boxes: |boxes| *boxes != Boxes::None && boxes.shape().is_none_or(are_told_by_borders),
    grids: overlap::shows_grids,
    is_bare: true,
    ..Capacity::SUDOKU
};

fn write(puzzle: &Puzzle) -> Result<String, String> {
    let drawing = Drawing::of_grid(puzzle, puzzle.givens(), &|_| Decoration::default());
    Ok(drawing.render(&ASCII, false).trim_end().to_owned())
}
