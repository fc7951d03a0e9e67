//! Cubes: all the cells on one line, a line for each layer, or a line for each row.

use std::io;

use kagiru_model::ModelError;

use super::{
    cells::{self, Place},
    clean, line,
    row::{Look, Row, is_counting},
};
use crate::{
    ReadError,
    context::Context,
    error::counted,
    input::Input,
    scanner::{Outcome, locate},
};

/// Reads the cube that starts with `first`, unless that is a title.
pub(super) fn read(
    first: &Row,
    input: &mut Input,
    context: &mut Context,
) -> io::Result<Option<Outcome>> {
    let Some(first) = cells_of(first, context) else { return Ok(None) };
    let (width, line) = (first.len(), first.line.clone());
    let fits = |side: &usize| [1, 2, 3].iter().any(|&power| side.pow(power) == width);
    let side = [4, 9]
        .into_iter()
        .filter(|&side| context.options.side().is_none_or(|s| s == side))
        .find(fits);
    let Some(side) = side else {
        let error = match (10..=64).find(|side: &usize| side.pow(3) == width) {
            Some(side) => ModelError::CubeSide(side).into(),
            None => ReadError::new(format!(
                "the line has {}, but a cube has 64 or 729",
                counted(width, "cell")
            )),
        };
        return Ok(Some(Err(error.on(&line))));
    };

    let (mut rows, mut end) = (vec![first], input.position());
    while rows.len() * width < side.pow(3) && !input.is_past_limit() {
        let start = input.position();
        let Some(next) =
            input.next_line()?.map(clean::normalise).filter(|line| line.flaw.is_none())
        else {
            break;
        };
        let row = Some(Row::new(next, start, None, context))
            .filter(|row| !clean::is_comment(&row.line.text));
        let Some(row) = row.and_then(|row| cells_of(&row, context)) else { continue };
        // The numbers of the columns stand outside the frame of each layer.
        let is_header = |row: &Row| !row.has_walls() && is_counting(row.texts());
        if row.has_walls() && rows.last().is_some_and(is_header) {
            rows.pop();
        }
        rows.push(row);
        end = input.position();
    }
    input.rewind(end);

    let places: Vec<Place> =
        rows.iter().flat_map(|row| (0..width).map(move |cell| Place { row, cell })).collect();
    let puzzle = if let Some(row) = rows.iter().find(|row| row.len() != width) {
        let found = counted(row.len(), "cell");
        Err(row
            .fault(width, format!("the line has {found}, but the first of the cube has {width}")))
    } else if places.len() < side.pow(3) {
        let (found, expected) = (places.len(), side.pow(3));
        Err(ReadError::new(format!(
            "there are {found} cells, but a cube of side {side} has {expected}"
        )))
    } else {
        context
            .square(side, None, context.options.rules.clone())
            .and_then(|layout| cells::read(&places, layout, context))
    };
    Ok(Some(locate(puzzle, &line)))
}

fn cells_of(row: &Row, context: &Context) -> Option<Row> {
    let has_symbols = || {
        context
            .options
            .symbols
            .as_ref()
            .is_some_and(|symbols| row.filled().all(|cell| symbols.value(cell).is_some()))
    };
    let is_row = row.look == Look::Cells
        || row.look == Look::Doubtful && (row.odd_cells() == 0 || has_symbols());
    line::find(row, None, context)
        .and_then(Result::ok)
        .or_else(|| (is_row && row.len() >= 4).then(|| row.clone()))
}
