//! Puzzles as plain text: all the cells on a line, or a line for each row.

mod block;
mod cells;
mod clean;
mod cube;
mod line;
mod marks;
mod row;
mod split;
mod table;
mod walls;

use std::io;

use block::Block;
pub(crate) use clean::{is_comment, normalise};
use row::{Look, Row};

use crate::{
    ReadError,
    context::Context,
    input::{Input, Line, Position},
    scanner::{Outcome, locate},
};

/// What the text so far says about the text to come.
pub(crate) struct Plain {
    allows_lines: bool,
    allows_grids: bool,
    /// Whether the latest puzzle was a line. Then every line is a record.
    is_among_lines: bool,
    /// The side that the first readable line fixed.
    side: Option<usize>,
    /// The titles before the first puzzle, without their digits. They may come again.
    titles: Vec<String>,
    /// The latest grid, whose solution may follow it.
    unsolved: Option<kagiru_model::Grid>,
}

/// Whether a line is mostly cells.
pub(crate) fn is_row(line: &Line, context: &Context) -> bool {
    let row = Row::new(line.clone(), Position::default(), None, context);
    row.look == Look::Cells && row.len() == 9
}

impl Plain {
    pub fn new(allows_lines: bool, allows_grids: bool) -> Self {
        let (side, titles, unsolved) = (None, Vec::new(), None);
        Self { allows_lines, allows_grids, is_among_lines: false, side, titles, unsolved }
    }

    pub fn takes_lines_of_side(&self, side: usize) -> bool {
        self.side.is_none_or(|fixed| fixed == side)
    }

    /// Notes a puzzle on one line, and its side if the lines after it must have the same.
    pub fn note_line(&mut self, side: Option<usize>) {
        self.is_among_lines = true;
        self.side = self.side.or(side);
        self.unsolved = None;
    }

    /// Reads the record that starts with `line`, if one does.
    pub fn read(
        &mut self,
        line: Line,
        start: Position,
        input: &mut Input,
        context: &mut Context,
    ) -> io::Result<Option<Outcome>> {
        let side = self.side.or(context.options.side());
        let row = Row::new(line, start, None, context);
        if matches!(row.look, Look::Void | Look::Border) {
            return Ok(None);
        }
        if context.options.wants_cube() {
            return Ok(match cube::read(&row, input, context)? {
                Some(outcome) => Some(outcome),
                None => self.pass_text(&row),
            });
        }
        if let Some(cells) = line::find(&row, side, context).filter(|_| self.allows_lines) {
            return Ok(Some(cells.and_then(|cells| self.read_line(&cells, context))));
        }

        let after = input.position();
        let is_cut_short = self.side.is_some_and(|side| !(side..=side + 1).contains(&row.len()));
        if self.allows_grids && !is_cut_short && could_start_grid(&row, context) {
            let block = Block::gather(row.clone(), input, context)?;
            if !(self.allows_lines && block.is_lines(context)) {
                let result = block.read(input, context);
                let is_title = row.look != Look::Cells && block.starts_with_title();
                if result.is_ok() || !(is_title || self.is_among_lines) {
                    self.is_among_lines = false;
                    return Ok(self.unless_solution(result));
                }
            }
            input.rewind(after);
        }
        let is_line = row.look == Look::Cells && (row.len() >= 4 || self.is_among_lines)
            || line::could_be_small(&row, context) && row.shows_blanks();
        if is_line && self.allows_lines {
            return Ok(Some(self.read_line(&row, context)));
        }
        if line::could_be_small(&row, context) && self.allows_lines {
            let outcome = self.read_line(&row, context);
            if outcome.is_ok() {
                return Ok(Some(outcome));
            }
        }
        Ok(self.pass_text(&row))
    }

    fn read_line(&mut self, row: &Row, context: &mut Context) -> Outcome {
        let puzzle = line::read(row, self.side.or(context.options.side()), context);
        if let Ok(puzzle) = &puzzle {
            self.note_line(Some(puzzle.board().width()));
        }
        locate(puzzle, &row.line)
    }

    /// A line that is no puzzle is a title, except in a file of lines.
    fn pass_text(&mut self, row: &Row) -> Option<Outcome> {
        let title: String = row.line.text.trim().chars().filter(|c| !c.is_ascii_digit()).collect();
        if row.look == Look::Strokes || self.titles.contains(&title) {
            return None;
        }
        if self.is_among_lines {
            return Some(Err(ReadError::new("this is text, and not a puzzle").on(&row.line)));
        }
        if self.titles.len() < 16 && title.len() < 1000 && title.contains(char::is_alphabetic) {
            self.titles.push(title);
        }
        None
    }

    /// Drops a full grid that completes the grid before it.
    fn unless_solution(&mut self, outcome: Outcome) -> Option<Outcome> {
        let earlier = self.unsolved.take();
        let Ok(record) = &outcome else { return Some(outcome) };
        let grid = record.puzzle.givens();
        if !grid.is_full() {
            self.unsolved = Some(grid.clone()).filter(|grid| grid.filled().next().is_some());
            return Some(outcome);
        }
        let is_completed = |earlier: kagiru_model::Grid| {
            earlier.cell_count() == grid.cell_count()
                && earlier.filled().all(|(cell, value)| grid.get(cell) == Some(value))
        };
        (!earlier.is_some_and(is_completed)).then_some(outcome)
    }
}

/// The fewest cells in a row. Grids below 4x4 have no boxes, so only options can ask for them.
fn smallest_side(context: &Context) -> usize {
    context.options.side().unwrap_or(if context.options.latin { 2 } else { 4 }).min(4)
}

fn could_start_grid(row: &Row, context: &Context) -> bool {
    row.len() >= smallest_side(context) || row.delimiter() == Some('\t')
}
