//! The rows that make up one grid.

use std::{collections::HashSet, io};

use kagiru_model::MAX_SIDE;

use super::{
    cells::{self, Place},
    clean,
    line::could_be_small,
    row::{Look, Row, is_counting},
    split::Style,
    table::Table,
    walls,
};
use crate::{
    ReadError,
    context::Context,
    error::counted,
    input::{Flaw, Input, Line, Position},
    scanner::{Outcome, locate},
};

pub(super) struct Block {
    /// The rows, and strokes that may be rows.
    rows: Vec<Row>,
    borders: Vec<Line>,
    /// The lines of the rows that follow a blank line.
    gaps: Vec<u64>,
    /// Where the line after the last row starts.
    end: Position,
    side: Option<usize>,
}

impl Block {
    /// Reads on from a first row. It stops at the last row of a grid that leaves no doubt, since
    /// the writer may be waiting for an answer.
    pub fn gather(first: Row, input: &mut Input, context: &Context) -> io::Result<Self> {
        let (end, side) = (input.position(), context.options.side());
        let mut block =
            Self { rows: vec![first], borders: Vec::new(), gaps: Vec::new(), end, side };
        let mut is_after_gap = false;
        while !block.is_complete() && !input.is_past_limit() && block.rows.len() <= 3 * MAX_SIDE {
            let start = input.position();
            let Some(line) = input.next_line()? else { break };
            if line.flaw == Some(Flaw::TooLong) {
                break;
            }
            let line = clean::normalise(line);
            if clean::is_comment(&line.text) && !is_after_gap {
                continue;
            }
            let is_blank = line.text.trim().is_empty();
            let row = Row::new(line, start, block.rows.iter().find_map(Row::delimiter), context);
            match row.look {
                _ if is_blank && !row.line.text.contains('\t') => is_after_gap = true,
                Look::Void => {}
                Look::Border => block.borders.push(row.line),
                _ if !block.admits(&row) => break,
                look => {
                    if look == Look::Strokes {
                        block.borders.push(row.line.clone());
                    }
                    block.gaps.extend(is_after_gap.then_some(row.line.number));
                    block.rows.push(row);
                    (block.end, is_after_gap) = (input.position(), false);
                }
            }
        }
        block.cut_at_last_gap();
        input.rewind(block.end);
        Ok(block)
    }

    /// The rows without the strokes that are borders.
    fn rows(&self) -> Vec<&Row> {
        let sure = || self.rows.iter().filter(|row| row.look != Look::Strokes);
        let is_blank_row = |row: &Row| {
            sure().any(|other| other.len() == row.len())
                && sure().any(|other| other.texts().any(|cell| Some(cell) == row.texts().next()))
        };
        self.rows.iter().filter(|row| row.look != Look::Strokes || is_blank_row(row)).collect()
    }

    fn admits(&self, row: &Row) -> bool {
        let rows = self.rows();
        let Some(first) = rows.first() else { return row.len() <= MAX_SIDE + 2 };
        let difference = row.len().abs_diff(commonest_length(&rows));
        let has_letters =
            first.len() > 9 || has_header(&rows) || rows.iter().any(|row| row.odd_cells() > 0);
        let is_table = row.delimiter().is_some() && row.delimiter() == first.delimiter();
        match row.look {
            _ if row.len() > MAX_SIDE + 2 => is_table && difference == 0,
            Look::Strokes => true,
            _ if rows.len() == 1 && first.look == Look::Doubtful => is_table || difference <= 1,
            Look::Doubtful if row.odd_cells() == 0 => is_table || row.len() >= 3,
            Look::Doubtful => {
                (has_letters || 2 * row.odd_cells() <= row.len()) && (is_table || difference <= 1)
                    || row.line.flaw.is_some()
            }
            _ => true,
        }
    }

    fn is_complete(&self) -> bool {
        let rows = self.rows();
        if let Some(table) = Table::new(&rows, self.side) {
            return table.is_complete();
        }
        let width = commonest_width(&rows);
        let is_doubled = |pair: &[&Row]| {
            pair[0].texts().eq(pair[1].texts())
                && pair[0].filled().count() > 1
                && pair[0].symbols_and_repeats().1 == 0
        };
        let may_go_on =
            has_header(&rows) || self.has_odd_gaps(&rows) || rows.windows(2).any(is_doubled);
        !rows.is_empty() && written(&rows).len() >= width + usize::from(may_go_on)
    }

    /// Whether blank lines stand elsewhere than between all the rows or all the bands.
    fn has_odd_gaps(&self, rows: &[&Row]) -> bool {
        let places = (1..rows.len()).filter(|&place| self.gaps.contains(&rows[place].line.number));
        let Some(band) = places.clone().next() else { return false };
        !rows.len().is_multiple_of(band) || !places.eq((band..rows.len()).step_by(band))
    }

    /// A grid with too few rows must not borrow some from the grid after it.
    fn cut_at_last_gap(&mut self) {
        let rows = self.rows();
        let is_mixed = rows.iter().any(|row| row.len() != rows[0].len());
        let has_too_many = written(&rows).len() > commonest_width(&rows);
        let is_labelled = rows.len() > 4 && has_labels(&rows[1..rows.len() - 1]);
        let overran = has_too_many && !has_header(&rows) || is_labelled && !has_labels(&rows[1..]);
        let is_misfit = overran || is_mixed && !has_header(&rows) && self.has_odd_gaps(&rows);
        if let Some(&gap) =
            self.gaps.last().filter(|_| is_misfit && Table::new(&rows, self.side).is_none())
            && let Some(place) = self.rows.iter().position(|row| row.line.number == gap)
        {
            self.end = self.rows[place].start;
            self.rows.truncate(place);
        }
    }

    /// Whether each line is a puzzle of its own: a 4x4 or the like, or a larger one cut short.
    pub fn is_lines(&self, context: &Context) -> bool {
        let rows = self.rows();
        let Some(first) = rows.first().filter(|row| row.line.number == self.rows[0].line.number)
        else {
            return false;
        };
        let (width, is_compact) =
            (first.len(), first.style == Style::Characters && !first.has_walls());
        if !could_be_small(first, context) {
            let is_alone = rows.len() == 1 && width != 9 && first.look == Look::Cells;
            return is_compact && (width > 16 && 2 * rows.len() < width || is_alone);
        }
        let symbols = rows.iter().flat_map(|row| row.filled()).collect::<HashSet<_>>().len();
        let has_repeats = rows.iter().any(|row| row.symbols_and_repeats().1 > 0);
        match rows.len() >= width {
            true => symbols <= width.isqrt() && (is_compact || has_repeats),
            false => symbols <= width.isqrt() + 1 && (rows.len() == 1 || !first.has_walls()),
        }
    }

    /// Whether the first line, which could be a title, has too little in common with the others.
    pub fn starts_with_title(&self) -> bool {
        let (first, rows) = (&self.rows[0], self.rows());
        let others: HashSet<&str> = self.rows[1..].iter().flat_map(Row::texts).collect();
        let unshared: usize =
            first.filled().filter(|cell| !others.contains(cell)).map(str::len).sum();
        rows.len() < 3
            || first.look == Look::Strokes
            || unshared >= 2
            || first.len() != commonest_length(&rows)
    }

    /// Reads the grid, and leaves the input after its last row.
    pub fn read(&self, input: &mut Input, context: &mut Context) -> Outcome {
        let rows = self.rows();
        let first = &rows.first().copied().unwrap_or(&self.rows[0]).line;
        if let Some(row) = rows.iter().find(|row| row.line.flaw.is_some()) {
            return Err(ReadError::not_text(&row.line));
        }
        let (places, side, rest) = match Table::new(&rows, self.side) {
            Some(table) => table.frame(&self.borders),
            None => self.frame(&rows),
        }
        .map_err(|error| error.on(first))?;
        if let Some(rest) = rest {
            input.rewind(rest);
        }
        let puzzle = walls::boxes(&places, side, &self.borders, context)
            .and_then(|boxes| context.square(side, boxes, Vec::new()))
            .and_then(|layout| cells::read(&places, layout, context));
        locate(puzzle, first)
    }

    /// Finds the cells among rows that write out every one of them.
    fn frame<'a>(&self, rows: &[&'a Row]) -> Result<Frame<'a>, ReadError> {
        let mut rows = written(rows);
        let mut rest = None;
        let is_labelled = |rows: &[&Row]| has_labels(rows) && commonest_width(rows) > rows.len();
        if has_header(&rows) && rows.len() > 2 {
            let (last, body) = (rows[rows.len() - 1], &rows[1..]);
            let is_corner_free = rows[0].written().count() < commonest_width(body);
            let has_extra = rows.len() > commonest_width(body);
            if has_extra && is_counting(last.written()) {
                // Grids in their least form all start with a row that counts.
                rest = rows.pop().map(|row| row.start);
            } else if has_extra || is_corner_free && is_labelled(body) {
                rows.remove(0);
            }
        }
        let label = usize::from(is_labelled(&rows));
        let margin =
            rows.iter().map(|row| row.texts().take_while(|cell| cell.is_empty()).count()).min();
        let left = margin.unwrap_or(0) + label;
        let is_mirrored =
            label == 1 && rows.iter().all(|row| row.written().next() == row.written().last());
        let length = |row: &Row| extent(row).saturating_sub(left + usize::from(is_mirrored));
        let side = commonest(rows.iter().map(|row| length(row)));
        if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| length(row) != side) {
            let (number, found) = (index + 1, counted(length(row), "cell"));
            let cause = format!("row {number} has {found}, but the other rows have {side}");
            return Err(row.fault(left + side, cause));
        }
        if rows.len() != side {
            let found = counted(rows.len(), "row");
            let cause = format!("the grid has {found} of {side} cells, but it must be square");
            return Err(ReadError::new(cause));
        }
        let cells = |row: &&'a Row| {
            let row = *row;
            (left..left + side).map(move |cell| Place { row, cell })
        };
        Ok((rows.iter().flat_map(cells).collect(), side, rest))
    }
}

/// The cells of a grid, its side, and where to read on if it ends before the block does.
pub(super) type Frame<'a> = (Vec<Place<'a>>, usize, Option<Position>);

fn written<'a>(rows: &[&'a Row]) -> Vec<&'a Row> {
    rows.iter().copied().filter(|row| row.written().next().is_some()).collect()
}

/// The number of cells up to the last one that is written.
pub(super) fn extent(row: &Row) -> usize {
    match row.style {
        Style::Fields(_) => {
            row.texts().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
        }
        _ => row.len(),
    }
}

/// The commonest of some numbers, and the highest of those on a tie.
pub(super) fn commonest(numbers: impl Iterator<Item = usize>) -> usize {
    let mut numbers: Vec<usize> = numbers.collect();
    numbers.sort_unstable();
    numbers.chunk_by(usize::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

fn commonest_length(rows: &[&Row]) -> usize {
    commonest(rows.iter().map(|row| row.len()))
}

/// The usual number of cells in a row, without the empty fields around them.
fn commonest_width(rows: &[&Row]) -> usize {
    let margin =
        |row: &Row| row.delimiter().map_or(0, |_| row.texts().take_while(|c| c.is_empty()).count());
    commonest(written(rows).iter().map(|row| extent(row) - margin(row)))
}

fn has_header(rows: &[&Row]) -> bool {
    written(rows).first().is_some_and(|row| is_counting(row.written()))
}

fn has_labels(rows: &[&Row]) -> bool {
    is_counting(rows.iter().filter_map(|row| row.written().next()))
}
