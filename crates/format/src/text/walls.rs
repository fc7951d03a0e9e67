//! Tells the boxes or regions of a grid from the lines drawn in it.

use kagiru_model::{Boxes, Shape};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{cells::Place, frame::Frame, split::is_wall};
use crate::{ReadError, ReadOptions, input::Line, units};

/// The boxes that the drawing shows, if it shows any.
pub(super) fn boxes(
    frame: &Frame,
    borders: &[Line],
    options: &ReadOptions,
) -> Result<Option<Boxes>, ReadError> {
    let side = frame.side;
    if !frame.places.iter().step_by(side).any(|place| place.row.has_walls()) {
        return Ok(None);
    }
    let walls = Walls::new(frame, borders);
    if !walls.left.contains(&true) {
        // Many frame a grid and leave out its boxes, so only a side without any is a Latin square.
        let has_no_boxes = Shape::squarest(side).is_ok_and(|shape| shape.rows() == 1);
        return Ok((has_no_boxes && !walls.above.contains(&true)).then_some(Boxes::None));
    }
    let rows = || walls.left.chunks(side);
    let alike = rows().map(|row| rows().filter(|&other| other == row).count()).max().unwrap_or(0);
    if alike == side {
        return Ok(walls.shape(borders.is_empty()).map(Boxes::Regular));
    }

    let regions = units::flood(side, |first, second| match second - first {
        1 => walls.left[second],
        _ => walls.above[second],
    });
    if regions.iter().all(|region| regions.iter().filter(|&other| other == region).count() == side)
    {
        return units::boxes(&regions, side).map(Some);
    }
    let is_sloppy =
        2 * alike > side || rows().any(|row| !row.contains(&true)) && borders.len() <= 4;
    if is_sloppy || options.boxes().is_some() {
        return Ok(None);
    }
    Err(ReadError::new(
        "the lines in the grid make neither boxes nor regions of one size; give them with \
         `--shape` or `--regions`",
    ))
}

/// Whether each cell has a wall between it and the cell to its left, and the cell above.
struct Walls {
    side: usize,
    left: Vec<bool>,
    above: Vec<bool>,
    /// Whether each row has a border above it, wherever that is drawn.
    is_below_border: Vec<bool>,
}

impl Walls {
    fn new(frame: &Frame, borders: &[Line]) -> Self {
        let Frame { places, side, .. } = frame;
        let line = |row: usize| places[row * side].row.line.number;
        let border_above = |row: usize| {
            let between = line(row.checked_sub(1)?) + 1..line(row);
            borders.iter().find(|border| between.contains(&border.number))
        };
        let borders: Vec<Option<&Line>> = (0..*side).map(border_above).collect();
        let cells = || places.iter().enumerate();
        Self {
            side: *side,
            left: cells()
                .map(|(index, place)| !index.is_multiple_of(*side) && has_wall_left(place))
                .collect(),
            above: cells()
                .map(|(index, place)| {
                    borders[index / side].is_some_and(|border| covers(border, place))
                })
                .collect(),
            is_below_border: borders.iter().map(Option::is_some).collect(),
        }
    }

    /// The shape that evenly spaced walls make, unless the borders between the rows disagree.
    fn shape(&self, has_no_borders: bool) -> Option<Shape> {
        let side = self.side;
        let is_every =
            |walls: &[bool], step: usize| (1..side).all(|at| walls[at] == at.is_multiple_of(step));
        let width = self.left.iter().position(|&is_wall| is_wall)?;
        let is_box = width > 1 && side.is_multiple_of(width) && is_every(&self.left, width);
        let is_banded = has_no_borders || is_every(&self.is_below_border, side / width);
        Shape::new(side / width, width).ok().filter(|_| is_box && is_banded)
    }
}

fn has_wall_left(place: &Place) -> bool {
    let cells = &place.row.cells;
    let pair = cells.get(place.cell - 1).zip(cells.get(place.cell));
    let between = pair.and_then(|(left, cell)| place.row.line.text.get(left.end..cell.start));
    between.is_some_and(|between| between.contains(is_wall))
}

/// Whether a border has a stroke right above a cell.
fn covers(border: &Line, place: &Place) -> bool {
    let Some(cell) = place.row.cells.get(place.cell) else { return false };
    let (column, mut width) = (place.row.line.text[..cell.start].width(), 0);
    let stroke = border.text.chars().find(|character| {
        width += character.width().unwrap_or(1);
        width > column
    });
    stroke.is_some_and(|stroke| !stroke.is_whitespace())
}
