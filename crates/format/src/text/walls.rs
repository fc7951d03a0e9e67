//! Tells the boxes or regions of a grid from the lines drawn in it.

use kagiru_model::{Boxes, Shape};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{cells::Place, split::is_wall};
use crate::{ReadError, context::Context, input::Line, options::number_labels};

/// The boxes that the drawing shows, if it shows any.
pub(super) fn boxes(
    places: &[Place],
    side: usize,
    borders: &[Line],
    context: &Context,
) -> Result<Option<Boxes>, ReadError> {
    if !places.iter().step_by(side.max(1)).any(|place| place.row.has_walls()) {
        return Ok(None);
    }
    let left: Vec<bool> = places
        .iter()
        .enumerate()
        .map(|(index, place)| !index.is_multiple_of(side) && has_wall_left(place))
        .collect();
    let rows = || left.chunks(side);
    if rows().all(|row| row == &left[..side]) && left.contains(&true) {
        let width = left.iter().position(|&is_wall| is_wall).unwrap_or(side);
        let is_even = (1..side).all(|column| left[column] == column.is_multiple_of(width));
        let is_box = is_even && width > 1 && side.is_multiple_of(width);
        // Cells written in threes are a habit, so only borders between the bands confirm a shape.
        let shape = Shape::new(side / width, width).ok().filter(|_| is_box);
        let bands = |shape: &Shape| {
            (1..side).all(|row| {
                border_above(places, row * side, side, borders).is_some()
                    == row.is_multiple_of(shape.rows())
            })
        };
        return Ok(shape.filter(|shape| borders.is_empty() || bands(shape)).map(Boxes::Regular));
    }

    let above: Vec<bool> =
        (0..places.len()).map(|index| has_wall_above(places, index, side, borders)).collect();
    let labels = number_labels(&flood(&left, &above, side)).unwrap_or_default();
    let has_side_cells =
        |label| labels.iter().filter(|&&other| usize::from(other) == label).count() == side;
    if (0..side).all(has_side_cells) && left.contains(&true) {
        return Ok(Some(Boxes::Irregular(labels)));
    }
    if !left.contains(&true) {
        let has_no_boxes = Shape::squarest(side).is_ok_and(|shape| shape.rows() == 1);
        return Ok((has_no_boxes && !above.contains(&true)).then_some(Boxes::None));
    }
    let commonest = rows().map(|row| rows().filter(|&other| other == row).count()).max();
    let is_sloppy = 2 * commonest.unwrap_or(0) > side
        || rows().any(|row| !row.contains(&true)) && borders.len() <= 4;
    if is_sloppy || context.options.regions.is_some() || context.options.shape.is_some() {
        return Ok(None);
    }
    Err(ReadError::new(
        "the lines in the grid make neither boxes nor regions of one size; give them with \
         `--shape` or `--regions`",
    ))
}

fn has_wall_left(place: &Place) -> bool {
    let cells = &place.row.cells;
    let between = cells.get(place.cell - 1).zip(cells.get(place.cell));
    between.is_some_and(|(left, cell)| place.row.line.text[left.end..cell.start].contains(is_wall))
}

fn border_above<'a>(
    places: &[Place],
    index: usize,
    side: usize,
    borders: &'a [Line],
) -> Option<&'a Line> {
    let between =
        places[index.checked_sub(side)?].row.line.number + 1..places[index].row.line.number;
    borders.iter().find(|border| between.contains(&border.number))
}

fn has_wall_above(places: &[Place], index: usize, side: usize, borders: &[Line]) -> bool {
    let Place { row, cell } = places[index];
    border_above(places, index, side, borders).zip(row.cells.get(cell)).is_some_and(
        |(border, cell)| {
            let (column, mut width) = (row.line.text[..cell.start].width(), 0);
            let stroke = border.text.chars().find(|character| {
                width += character.width().unwrap_or(1);
                width > column
            });
            stroke.is_some_and(|stroke| !stroke.is_whitespace())
        },
    )
}

/// Gives each cell the first cell that it can reach without crossing a wall.
fn flood(left: &[bool], above: &[bool], side: usize) -> Vec<usize> {
    let mut labels = vec![usize::MAX; left.len()];
    for first in 0..labels.len() {
        let mut open = vec![first];
        while let Some(cell) = open.pop() {
            if labels[cell] != usize::MAX {
                continue;
            }
            labels[cell] = first;
            let (right, below) = (cell + 1, cell + side);
            open.extend((!cell.is_multiple_of(side) && !left[cell]).then(|| cell - 1));
            open.extend((!right.is_multiple_of(side) && !left[right]).then_some(right));
            open.extend((cell >= side && !above[cell]).then(|| cell - side));
            open.extend((below < labels.len() && !above[below]).then_some(below));
        }
    }
    labels
}
