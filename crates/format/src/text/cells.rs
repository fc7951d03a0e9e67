//! Makes a puzzle of cells whose places are known.

use std::sync::Arc;

use kagiru_model::{Draft, Layout, Puzzle};

use super::{frame::Frame, marks, row::Row, walls};
use crate::{
    ReadError, alphabet,
    context::Context,
    input::Line,
    scanner::{Outcome, locate},
};

/// A cell of a row. One past the end of its row is blank.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub row: &'a Row,
    pub cell: usize,
}

impl<'a> Place<'a> {
    pub fn text(&self) -> &'a str {
        self.row.cells.get(self.cell).map_or("", |span| &self.row.line.text[span.clone()])
    }
}

/// Reads a grid, with the boxes that its borders show.
pub(super) fn read_grid(frame: &Frame, borders: &[Line], context: &mut Context) -> Outcome {
    let Some(first) = frame.places.first() else { return Err(ReadError::new("the grid is empty")) };
    let puzzle = walls::boxes(frame, borders, &context.options)
        .and_then(|boxes| context.square(frame.side, boxes, Vec::new()))
        .and_then(|layout| read(&frame.places, layout, context));
    locate(puzzle, &first.row.line)
}

pub(super) fn read(
    places: &[Place],
    layout: Arc<Layout>,
    context: &mut Context,
) -> Result<Puzzle, ReadError> {
    let texts: Vec<&str> = places.iter().map(Place::text).collect();
    let draft = match marks::read(&texts, &layout, context) {
        Some(draft) => draft,
        None => alphabet::read_cells(&texts, layout.board().width(), layout.values(), context)
            .map(|(givens, symbols)| Draft::with_symbols(layout, symbols, givens)),
    };
    let draft = draft.map_err(|fault| match fault.cell {
        Some(index) => places[index].row.fault(places[index].cell, fault.cause),
        None => ReadError::new(fault.cause),
    })?;
    Ok(draft.finish()?)
}
