//! A 9x9 puzzle as three lines of 27 cells.

use std::io;

use super::{
    cells::{self, Place},
    clean,
    row::{Look, Row},
};
use crate::{Record, context::Context, input::Input};

pub(super) fn is_band(row: &Row) -> bool {
    row.look == Look::Cells && row.len() == 27 && row.line.flaw.is_none()
}

/// Reads the puzzle that starts with `first`. If there is none, it consumes no further line.
pub(super) fn read(
    first: &Row,
    input: &mut Input,
    context: &mut Context,
) -> io::Result<Option<Record>> {
    if !is_band(first) {
        return Ok(None);
    }
    let after = input.position();
    let (mut bands, mut end) = (vec![first.clone()], after);
    // A fourth such line shows that these are the rows of something larger.
    while bands.len() < 4
        && let Some(line) = input.next_line()?
    {
        let row = Row::new(clean::normalise(line), end, None, context);
        if !is_band(&row) {
            break;
        }
        bands.push(row);
        end = input.position();
    }
    let places: Vec<Place> =
        bands.iter().flat_map(|row| (0..27).map(move |cell| Place { row, cell })).collect();
    let layout = (bands.len() == 3).then(|| context.square(9, None, Vec::new()).ok()).flatten();
    let puzzle = layout.and_then(|layout| cells::read(&places, layout, context).ok());
    // Three puzzles that are each cut short would clash.
    let puzzle = puzzle.filter(|puzzle| cells::clashing(puzzle).next().is_none());
    input.rewind(if puzzle.is_some() { end } else { after });
    Ok(puzzle.map(|puzzle| Record { puzzle, line: first.line.number }))
}
