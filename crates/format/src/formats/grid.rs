//! A line for each row, with borders around the boxes.

use kagiru_model::Puzzle;

use super::{Codec, Reading, Writing};
use crate::{
    Decoration,
    draw::{ASCII, Drawing},
};

pub(super) const CODEC: Codec =
    Codec { name: "grid", read: &[Reading::Rows], write: Writing::each(write, "\n") };

fn write(puzzle: &Puzzle) -> Result<String, String> {
    let drawing = Drawing::of_grid(puzzle, puzzle.givens(), &|_| Decoration::default());
    Ok(drawing.render(&ASCII, false).trim_end().to_owned())
}
