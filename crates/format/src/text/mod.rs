//! Puzzles as plain text: all the cells on a line, or a line for each row.
//!
//! `clean` and `split` make a line a `Row` of cells. `line` takes it if it is a whole puzzle.
//! Otherwise `block` gathers the rows that belong with it, and `frame`, `table` or `spaced` finds
//! the grid among them, by how its blanks are written. `cells` then makes the puzzle.

mod block;
mod cells;
mod clean;
mod date;
mod frame;
mod line;
mod marks;
pub(crate) mod overlap;
mod region_map;
mod row;
mod spaced;
mod split;
mod table;
mod walls;
mod wrapped;

use std::{io, mem};

use block::Block;
use kagiru_model::Puzzle;
use line::smallest_side;
use row::{Row, RowKind};

pub(crate) use self::row::is_counting;

use crate::{
    Extras, ReadError, ReadOptions,
    column::Column,
    context::Context,
    input::{Flaw, Input, Line},
    progress::{Solutions, clashing},
    record::{Claim, Outcome, locate},
    regions,
};

/// What the text so far says about the text to come.
#[derive(Default)]
pub(crate) struct TypedText {
    allows_lines: bool,
    allows_grids: bool,
    /// Whether the latest puzzle was a line. Then every line is a record.
    is_among_lines: bool,
    /// The side that the first readable line fixed.
    side: Option<usize>,
    /// The titles before the first puzzle, without their digits. They may come again.
    titles: Vec<String>,
    solutions: Solutions,
    /// Whether the latest line had the length of a band, and was not read as one.
    is_after_band: bool,
    /// Whether a puzzle has come with a map of its regions, so that later ones may.
    has_maps: bool,
    /// Reads the lines that have more grids than one.
    column: Option<Box<Column>>,
}

pub(crate) fn is_blank_or_comment(line: &Line) -> bool {
    // Tabs are the empty cells of a table, and spaces may be the blanks of a row.
    line.text.is_empty() || clean::is_comment(&line.text)
}

/// What the titles have in common that differ only in their numbers.
pub(crate) fn title_key(text: &str) -> String {
    text.trim_end().replace(|c: char| c.is_ascii_digit(), "").to_lowercase()
}

/// Reads the grid that starts on the next line that is not blank. If none does, it reads nothing.
pub(crate) fn read_grid(input: &mut Input, context: &mut Context) -> io::Result<Claim> {
    let start = input.position();
    while let Some(row) = Row::next(input, None, context)?.filter(|row| row.line.flaw.is_none()) {
        if row.line.text.trim().is_empty() {
            continue;
        } else if row.kind != RowKind::Cells || row.len() < smallest_side(context) {
            break;
        }
        let outcome = Block::gather(row, input, context)?.read(input, context);
        return Ok(Some(outcome.map(|record| record.puzzle)));
    }
    input.rewind(start);
    Ok(None)
}

impl TypedText {
    pub fn new(allows_lines: bool, allows_grids: bool) -> Self {
        Self { allows_lines, allows_grids, ..Self::default() }
    }

    pub fn is_among_lines(&self) -> bool {
        self.is_among_lines
    }

    /// Whether 81 cells on a line are a 9x9 puzzle. The first such line could be a map of regions.
    pub fn takes_classic_line(&self, text: &str) -> bool {
        let is_map = !self.is_among_lines && regions::is_map_text(text.trim());
        self.side.is_none_or(|side| side == 9) && !self.has_maps && !is_map
    }

    /// Whether a line of cells is a puzzle by itself, as the latest was.
    pub fn takes_plain_lines(&self) -> bool {
        self.is_among_lines && !self.has_maps
    }

    /// Notes the puzzle whose solution may come next.
    pub fn await_solution(&mut self, puzzle: Option<&Puzzle>) {
        self.solutions.include(puzzle);
    }

    /// Notes a puzzle on one line, and its side if the lines after it must have the same.
    pub fn note_line(&mut self, side: Option<usize>) {
        self.is_among_lines = true;
        self.side = self.side.or(side);
        self.solutions = Solutions::default();
    }

    /// Lets the next line have another size and other options than those before it.
    pub fn forget_size(&mut self) {
        self.side = None;
        self.column = None;
    }

    /// Reads the next line, and the record that starts there if one does.
    pub fn read(
        &mut self,
        input: &mut Input,
        context: &mut Context,
    ) -> io::Result<Option<Outcome>> {
        let Some(row) = Row::next(input, None, context)? else { return Ok(None) };
        if row.line.flaw == Some(Flaw::Binary) && !(row.kind == RowKind::Cells && row.len() == 9) {
            return Ok(Some(Err(ReadError::not_text(&row.line))));
        } else if row.kind == RowKind::Border
            || row.kind == RowKind::Empty && !spaced::could_start(&row)
        {
            return Ok(None);
        } else if context.options.wants_cube() {
            return Ok(wrapped::read_cube(&row, input, context)?.or_else(|| self.pass_text(&row)));
        }
        if (self.has_maps || !self.is_among_lines)
            && context.options.regions.is_none()
            && let Some(map) = region_map::read(&row, input, context)?
        {
            return self.read_under_map(map, &row.line, input, context).map(Some);
        }
        if self.allows_grids && !self.is_among_lines {
            if is_date_above_grid(&row, input, context)? {
                return Ok(None);
            }
            let is_after_band = mem::replace(&mut self.is_after_band, wrapped::is_band(&row));
            if self.is_after_band
                && !is_after_band
                && let Some(outcome) = wrapped::read_bands(&row, input, context)?
            {
                self.is_after_band = false;
                return Ok(self.unless_solution(outcome));
            }
        }
        let side = self.side.or(context.options.side());
        Ok(match line::find(&row, side, context).filter(|_| self.allows_lines) {
            Some(Ok(cells)) if self.is_among_lines && line::is_named_solution(&cells) => {
                let solution = line::read(&cells, side, context);
                let is_wrong = solution.is_ok_and(|solution| self.solutions.contradict(&solution));
                let error = ReadError::new("this is not a solution of the puzzle above");
                is_wrong.then(|| Err(error.on(&row.line)))
            }
            Some(cells) => Some(cells.and_then(|cells| self.read_line(&cells, context))),
            None => match self.read_block(&row, input, context)? {
                Some(outcome) => self.unless_solution(outcome),
                None => self.read_short_line(&row, context).or_else(|| self.pass_text(&row)),
            },
        })
    }

    /// Notes a record of several lines, and drops it if it is the solution of the one before.
    pub fn unless_solution(&mut self, outcome: Outcome) -> Option<Outcome> {
        self.is_among_lines = false;
        let puzzle = outcome.as_ref().ok().map(|record| &record.puzzle);
        (!self.solutions.include(puzzle)).then_some(outcome)
    }

    /// Reads the puzzle that follows a map of its regions, perhaps under a title.
    fn read_under_map(
        &mut self,
        map: Vec<u16>,
        top: &Line,
        input: &mut Input,
        context: &mut Context,
    ) -> io::Result<Outcome> {
        let after = input.position();
        let mut jigsaw = self.with_regions(map, context);
        self.is_among_lines = false;
        for _ in 0..5 {
            if let Some(outcome) = self.read(input, &mut jigsaw)? {
                return Ok(outcome);
            }
        }
        input.rewind(after);
        Ok(Err(ReadError::new("this is a map of regions, but no puzzle goes with it").on(top)))
    }

    fn with_regions(&mut self, map: Vec<u16>, context: &mut Context) -> Context {
        self.has_maps = true;
        context.note_extras(Extras::Text);
        context.nested(ReadOptions { regions: Some(map), ..context.options.clone() })
    }

    /// Reads a grid from its first row. If it is no grid after all, it reads no further line.
    fn read_block(
        &mut self,
        first: &Row,
        input: &mut Input,
        context: &mut Context,
    ) -> io::Result<Option<Outcome>> {
        let fits = |side: usize| (side..=side + 1).contains(&first.len()) || first.has_walls();
        let is_cut_short = !self.side.is_none_or(fits);
        let is_empty = first.extent() == 0 && !first.has_walls();
        if !self.allows_grids || is_cut_short || self.is_among_lines && is_empty {
            return Ok(None);
        } else if let Some(outcome) = spaced::read(first, input, context)? {
            return Ok(Some(outcome));
        }
        input.rewind(first.end);
        if first.len() < smallest_side(context) && first.delimiter() != Some('\t') {
            return Ok(None);
        }
        let block = Block::gather(first.clone(), input, context)?;
        if self.allows_lines && block.is_lines(context) {
            input.rewind(first.end);
            return Ok(None);
        }
        let outcome = block.read(input, context);
        let after = input.position();
        if context.options.regions.is_none()
            && let Some(map) = region_map::read_below(self.has_maps, input, context)?
        {
            let end = input.position();
            let jigsaw = block.read(input, &mut self.with_regions(map, context));
            // Otherwise the map is the next puzzle's.
            if jigsaw.as_ref().is_ok_and(|record| clashing(&record.puzzle).next().is_none()) {
                input.rewind(end);
                return Ok(Some(jigsaw));
            }
        }
        // Among lines, each line that makes no grid is a record of its own.
        let rest = match outcome {
            Ok(_) => None,
            Err(_) if self.is_among_lines => Some(first.end),
            Err(_) => block.after_titles(),
        };
        input.rewind(rest.unwrap_or(after));
        Ok(rest.is_none().then_some(outcome))
    }

    /// Reads a line that starts no grid as a small puzzle, or as a large one cut short.
    fn read_short_line(&mut self, row: &Row, context: &mut Context) -> Option<Outcome> {
        let side = self.side.or(context.options.side()).unwrap_or(9);
        let is_dashes = row.kind == RowKind::Strokes && row.line.text.contains('-');
        let is_ruled = is_dashes && row.len() != side * side;
        let could_be_small = line::could_be_small(row, context) && !is_ruled;
        let is_cells = row.kind == RowKind::Cells && (row.len() >= 4 || self.is_among_lines);
        let is_sure =
            row.written().next().is_some() && (is_cells || could_be_small && row.shows_blanks());
        let outcome = (self.allows_lines
            && (is_sure || could_be_small && row.filled().next().is_some()))
        .then(|| self.read_line(row, context));
        outcome.filter(|outcome| is_sure || outcome.is_ok())
    }

    fn read_line(&mut self, row: &Row, context: &mut Context) -> Outcome {
        let side = self.side.or(context.options.side());
        let words = line::words(row);
        let has_grids = |(words, _): &&(crate::Fields, usize)| {
            let grids = words.values.iter().filter(|word| word.text.chars().count() == row.len());
            grids.count() > 1 && side.unwrap_or(row.len().isqrt()).pow(2) == row.len()
        };
        let puzzle = match words.as_ref().filter(has_grids) {
            Some((words, index)) => {
                let column = self.column.get_or_insert_with(|| Box::new(Column::new(context)));
                column
                    .read(words, *index)
                    .map_err(|error| error.moved_to(&row.line, row.cells[0].start))
            }
            None => line::read(row, side, context),
        };
        if let Ok(puzzle) = &puzzle {
            self.note_line(Some(puzzle.board().width()));
            self.solutions.include(Some(puzzle));
        }
        if let Some((words, _)) = words {
            context.note_extras(Extras::Fields);
            context.fields = context.keeps_fields().then_some(words);
        }
        locate(puzzle, &row.line)
    }

    /// Passes the solution that follows the latest grid, if one does.
    pub fn pass_solution(&mut self, input: &mut Input, context: &mut Context) -> io::Result<()> {
        let after = input.position();
        if !self.is_among_lines {
            input.next_line_if(|line| line.to_lowercase().contains("solution"))?;
            let grid = read_grid(input, context)?.and_then(Result::ok);
            if !self.solutions.clone().include(grid.as_ref()) {
                input.rewind(after);
            }
        } else if self.solutions.is_awaited() {
            input.next_line_if(|line| line.to_lowercase().starts_with("solution"))?;
        }
        Ok(())
    }

    /// A line that is no puzzle is a title, except in a file of lines.
    fn pass_text(&mut self, row: &Row) -> Option<Outcome> {
        let title = title_key(&row.line.text);
        let is_empty = row.kind == RowKind::Strokes || row.written().next().is_none();
        if self.allows_lines && clean::has_many_cells(&row.line.text) {
            let cause = "the line has the cells of a puzzle, but they cannot be told from its text";
            return Some(Err(ReadError::new(cause).on(&row.line)));
        } else if is_empty || self.titles.contains(&title) || is_qqwing_figure(&title) {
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
}

/// Whether a title's key is one of the lines that qqwing writes after a puzzle.
fn is_qqwing_figure(key: &str) -> bool {
    let starts = [
        "number of ",
        "difficulty: ",
        "time: ",
        "there are  solutions",
        "the solution to the puzzle is",
    ];
    starts.iter().any(|start| key.starts_with(start))
        || key.starts_with(" puzzle") && key.ends_with("seconds.")
}

/// Whether a line is a date, and not the first row of a grid. It consumes no further line.
fn is_date_above_grid(row: &Row, input: &mut Input, context: &mut Context) -> io::Result<bool> {
    let text = row.line.text.trim();
    if !date::is_date(text) {
        return Ok(false);
    }
    let has_two_blanks = text.contains('0') && text.contains(['.', '-']);
    if text.len() >= 8 && (has_two_blanks || row.symbols_and_repeats().1 > 0) {
        return Ok(true);
    }
    let below = read_grid(input, context)?.and_then(Result::ok);
    input.rewind(row.end);
    // Rows of the smaller grids look like dates too often.
    Ok(below.is_some_and(|grid| grid.board().width() == 9 || grid.board().width() != row.len()))
}
