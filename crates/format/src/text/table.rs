//! Grids from spreadsheets, whose blanks are empty fields. Empty rows and columns may lie around
//! the grid as well as in it, so its place has to be worked out.

use std::collections::HashSet;

use kagiru_model::{MAX_SIDE, Shape};

use super::{
    block::{Frame, commonest, extent},
    cells::Place,
    row::{Row, is_counting},
};
use crate::{ReadError, alphabet::is_blank, error::counted, input::Line};

const USUAL_SIDES: [usize; 10] = [4, 6, 9, 12, 16, 20, 25, 36, 49, 64];

pub(super) struct Table<'a> {
    rows: Vec<&'a Row>,
    /// The first column after the names of the rows.
    margin: usize,
    side: Option<usize>,
}

impl<'a> Table<'a> {
    /// The table that these rows are, if empty fields mark their blanks.
    pub fn new(rows: &[&'a Row], side: Option<usize>) -> Option<Self> {
        if rows.is_empty() || rows.iter().any(|row| row.delimiter().is_none()) {
            return None;
        }
        let mut table = Self { rows: rows.to_vec(), margin: 0, side };
        table.drop_names();
        let is_mark = |cell: &str| is_blank(cell) || cell == "0";
        let cells =
            || table.rows.iter().flat_map(|row| row.texts().take(extent(row)).skip(table.margin));
        let marks = cells().filter(|cell| !cell.is_empty() && is_mark(cell)).count();
        let has_empties = table.rows.iter().any(|row| {
            row.texts().any(str::is_empty)
                || row.len() != rows[0].len() && row.delimiter() == Some('\t')
        });
        // Zeros are few if they are symbols, as in 0-F.
        let are_symbols = marks <= table.rows.len() && table.highest() > 9 && table.has_holes();
        (has_empties && (marks == 0 || are_symbols)).then_some(table)
    }

    /// Leaves out a row of column names and a column of row names, where gaps show that the grid
    /// is not simply a full one that starts by counting.
    fn drop_names(&mut self) {
        let Some(top) = self.top() else { return };
        let body = &self.rows[top + 1..];
        let column = self.columns().start;
        let labels = |rows: &[&'a Row]| {
            let labels = rows.iter().map(|&row| Place { row, cell: column }.text());
            labels.take_while(|label| !label.is_empty()).collect::<Vec<_>>()
        };
        let header = self.rows[top];
        let names = header.written().count();
        let is_corner_free = Place { row: header, cell: column }.text().is_empty();
        let has_header = is_counting(header.written());
        if has_header && is_corner_free && is_counting(labels(body).into_iter()) {
            self.margin = column + 1;
        } else if is_counting(labels(&self.rows[top..]).into_iter())
            && labels(&self.rows[top..]).len() == self.rows.len() - top
            && self.columns().len() == self.rows.len() - top + 1
        {
            self.margin = column + 1;
            return;
        }
        if has_header
            && (self.margin > 0
                || body.len() == names
                    && !is_counting(body[names - 1].written())
                    && (extent(body[names - 1]) > 0 || top == 0 && header.len() == names))
        {
            self.side = self.side.or(Some(names));
            self.rows.drain(..=top);
        }
    }

    fn top(&self) -> Option<usize> {
        self.rows.iter().position(|row| extent(row) > self.margin)
    }

    /// The columns from the first to the last that holds anything.
    fn columns(&self) -> std::ops::Range<usize> {
        let first = |row: &&Row| {
            Some(self.margin + row.texts().skip(self.margin).position(|cell| !cell.is_empty())?)
        };
        let start = self.rows.iter().filter_map(first).min().unwrap_or(self.margin);
        start..self.rows.iter().map(|row| extent(row)).max().unwrap_or(0).max(start)
    }

    fn has_holes(&self) -> bool {
        let has_hole = |row: &&Row| {
            row.texts().take(extent(row)).skip_while(|cell| cell.is_empty()).any(str::is_empty)
        };
        self.rows.iter().any(has_hole)
    }

    fn width(&self) -> usize {
        self.rows.iter().map(|row| row.len()).max().unwrap_or(0).saturating_sub(self.margin)
    }

    /// The least side that has room for the symbols.
    fn highest(&self) -> usize {
        let cells: HashSet<&str> =
            self.rows.iter().flat_map(|row| row.texts().skip(self.margin)).collect();
        let numbers = cells.iter().filter_map(|cell| cell.parse().ok()).filter(|&n| n <= MAX_SIDE);
        numbers
            .max()
            .unwrap_or(0)
            .max(cells.iter().filter(|cell| !cell.is_empty() && cell.len() < 3).count())
    }

    /// Whether writers drop the empty fields at the end of a row.
    fn is_trimmed(&self) -> bool {
        self.rows.iter().all(|row| extent(row) == row.len())
    }

    fn find_side(&self) -> usize {
        let (used, width) = (self.columns().len(), self.width());
        let height =
            self.rows.iter().rposition(|row| extent(row) > self.margin).map_or(0, |last| last + 1)
                - self.top().unwrap_or(0);
        let least = used.max(self.highest());
        let is_usual = |side| USUAL_SIDES.contains(&side);
        let fills_its_square =
            used == least && (used == height || is_usual(used) && height > width);
        let whole = (width == self.rows.len() || width == used) && width >= least;
        self.side.unwrap_or(match () {
            _ if fills_its_square
                && (is_usual(used) || !(whole && is_usual(width)))
                && used > 0 =>
            {
                used
            }
            _ if whole
                && (is_usual(width)
                    || width == used
                    || 2 * self.highest() <= width + 4 && least < 4) =>
            {
                width
            }
            _ => USUAL_SIDES.into_iter().find(|&side| side >= least).unwrap_or(least),
        })
    }

    pub fn is_complete(&self) -> bool {
        let Some(top) = self.top() else { return false };
        let (height, width) = (self.rows.len() - top, self.width());
        let is_exact =
            top == 0 && height == width && self.columns().len() == width && width >= self.highest();
        let has_header = is_counting(self.rows[top].written());
        is_exact && !has_header && (!self.is_trimmed() || width >= 9) || height > width.max(9)
    }

    /// Finds the one place where the grid can lie.
    pub fn frame(mut self, borders: &[Line]) -> Result<Frame<'a>, ReadError> {
        // A Markdown table must have a header, so people leave it empty.
        let is_underlined = |row: &Row| {
            borders.first().is_some_and(|b| {
                b.number == row.line.number + 1
                    && b.text.trim_start().starts_with('|')
                    && !b.text.contains('+')
            })
        };
        if extent(self.rows[0]) == 0
            && is_underlined(self.rows[0])
            && self.rows.len() > self.width()
        {
            self.rows.remove(0);
        }
        self.check_lengths()?;
        let (side, columns) = (self.find_side(), self.columns());
        let top = self.top().unwrap_or(0);
        let right =
            self.margin + if self.is_trimmed() { self.width().max(side) } else { self.width() };
        let (Some(lowest), Some(rightmost)) = (
            self.rows.len().checked_sub(side),
            right.checked_sub(side).filter(|_| columns.len() <= side),
        ) else {
            let (rows, cells) = (counted(self.rows.len(), "row"), self.width());
            let cause = format!(
                "the table has {rows} of {cells} cells, but its grid needs {side} of {side}"
            );
            return Err(ReadError::new(cause));
        };

        let lefts =
            columns.end.saturating_sub(side).max(self.margin)..=columns.start.min(rightmost);
        let ends_clear =
            |start: &usize| self.rows.get(start + side).is_none_or(|row| extent(row) == 0);
        let tops = (top + 1).saturating_sub(side)..=top.min(lowest);
        let mut tops: Vec<usize> = tops.clone().filter(ends_clear).collect();
        if tops.is_empty() {
            // Grids that follow each other with nothing between them.
            tops.push(
                if top < side
                    && top <= 2
                    && self.columns().start <= self.margin + 1
                    && self.width() == side
                {
                    0
                } else {
                    top.min(lowest)
                },
            );
        }
        let mut corners: Vec<(usize, usize)> =
            tops.iter().flat_map(|&top| lefts.clone().map(move |left| (top, left))).collect();
        if corners.len() > 1 {
            corners.retain(|&corner| !has_clash_in_box(&self.places(corner, side), side));
        }
        match corners[..] {
            [corner] | [corner @ (0, 0), ..] => {
                let rest = self.rows.get(corner.0 + side).map(|row| row.start);
                Ok((self.places(corner, side), side, rest))
            }
            _ => Err(ReadError::new(
                "an edge of the grid is empty, so its place in the table is not sure; start it in \
                 the first row and column, or write 0 in its corners",
            )),
        }
    }

    /// A field too many or too few would shift the rest of its row.
    fn check_lengths(&self) -> Result<(), ReadError> {
        let rows = || self.rows.iter().filter(|row| extent(row) > 0);
        let usual = commonest(rows().map(|row| row.len()));
        let is_regular = 3 * rows().filter(|row| row.len() == usual).count() > 2 * rows().count();
        let lacks_last_comma =
            |row: &Row| row.len() + 1 == usual && rows().all(|other| extent(other) == row.len());
        let odd = rows().enumerate().find(|(_, row)| row.len() != usual && !lacks_last_comma(row));
        match odd.filter(|_| !self.is_trimmed() || is_regular && !self.has_holes()) {
            Some((index, row)) => {
                let (number, found) = (index + 1, counted(row.len(), "cell"));
                Err(row.fault(
                    usual,
                    format!("row {number} has {found}, but the other rows have {usual}"),
                ))
            }
            None => Ok(()),
        }
    }

    fn places(&self, (top, left): (usize, usize), side: usize) -> Vec<Place<'a>> {
        let cells = |&row: &&'a Row| (left..left + side).map(move |cell| Place { row, cell });
        self.rows[top..top + side].iter().flat_map(cells).collect()
    }
}

fn has_clash_in_box(places: &[Place], side: usize) -> bool {
    let Ok(shape) = Shape::squarest(side) else { return false };
    let mut seen = HashSet::new();
    let mut filled = places.iter().enumerate().filter(|(_, place)| !place.text().is_empty());
    filled.any(|(index, place)| {
        !seen.insert((index / side / shape.rows(), index % side / shape.columns(), place.text()))
    })
}
