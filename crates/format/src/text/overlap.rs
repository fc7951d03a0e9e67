//! Samurai and other overlapping grids, as a drawing or on lines.
//!
//! A drawing shows where the cells are, and each whole grid that fits on those is one of its grids.

use std::{collections::BTreeSet, io};

use kagiru_model::{Board, Cell, Draft, Puzzle, Rule, Setup, Shape};

use super::{clean, split::is_wall};
use crate::{
    ReadError, alphabet,
    context::Context,
    error::counted,
    formats::Claim,
    input::{Input, Line},
};

/// The cells of one line, each with how far along it stands.
type Row = Vec<(usize, char)>;

fn shape(context: &Context) -> Shape {
    context.options.shape.unwrap_or(Shape::CLASSIC)
}

fn wants_samurai(context: &Context) -> bool {
    context.options.rules.contains(&Rule::Samurai)
}

fn samurai(context: &Context) -> Option<Setup> {
    Setup::samurai(shape(context), Vec::new()).ok()
}

fn is_blank(character: char) -> bool {
    "0._*#xX·".contains(character)
}

fn is_cell(character: char, context: &Context) -> bool {
    let has_letters = shape(context).side() > 9 || context.options.symbols.is_some();
    character.is_ascii_digit() || is_blank(character) || has_letters && character.is_alphanumeric()
}

fn puzzle(setup: Setup, cells: &[char], context: &mut Context) -> Result<Puzzle, ReadError> {
    let (board, layout) = (setup.board, context.layout(setup)?);
    let texts = Vec::from_iter(cells.iter().map(char::to_string));
    let texts = Vec::from_iter(texts.iter().map(String::as_str));
    let (givens, symbols) = alphabet::read_cells(&texts, &layout, context).map_err(|fault| {
        let place = fault.cell.map(|index| format!("{}: ", board.name(Cell::new(index))));
        ReadError::new(place.unwrap_or_default() + &fault.cause)
    })?;
    Ok(Draft::with_symbols(layout, symbols, givens).finish()?)
}

/// The cells of a board from those of its whole rectangle, if the gaps are empty.
fn without_gaps(board: Board, all: &[char]) -> Option<Vec<char>> {
    let is_cell = |at: usize| board.cell_at(at / board.width(), at % board.width()).is_some();
    let (cells, gaps): (Vec<_>, Vec<_>) = all.iter().enumerate().partition(|&(at, _)| is_cell(at));
    let are_empty = gaps.iter().all(|&(_, &filler)| is_blank(filler) || !filler.is_alphanumeric());
    (are_empty && all.len() == board.height() * board.width())
        .then(|| cells.iter().map(|cell| *cell.1).collect())
}

/// The cells of a Samurai from those of its five grids. Programs put the middle one third, last or
/// first, and the shared boxes tell which.
fn from_five(setup: &Setup, all: &[char]) -> Result<Vec<char>, ReadError> {
    let (board, side, corners) =
        (setup.board, setup.values.count(), setup.grid_corners().unwrap_or_default());
    let merge = |order: [usize; 5], must_repeat: bool| {
        let mut cells = vec![None; board.cell_count()];
        for (grid, (top, left)) in all.chunks(side * side).zip(order.map(|place| corners[place])) {
            for (at, &new) in grid.iter().enumerate() {
                let cell = &mut cells[board.cell(top + at / side, left + at % side).index()];
                match *cell {
                    Some(old) if old == new || is_blank(new) && (is_blank(old) || !must_repeat) => {
                    }
                    Some(old) if must_repeat || !is_blank(old) => return None,
                    _ => *cell = Some(new),
                }
            }
        }
        cells.into_iter().collect::<Option<Vec<char>>>()
    };
    let orders = [[0, 1, 2, 3, 4], [0, 1, 3, 4, 2], [2, 0, 1, 3, 4]];
    let merged =
        orders.into_iter().find_map(|order| merge(order, true)).or_else(|| merge(orders[0], false));
    merged.ok_or_else(|| {
        ReadError::new("the five grids of the Samurai differ in a box that they share")
    })
}

/// A Samurai on one line: its cells, its five grids, or its whole rectangle.
pub(crate) fn read_line(line: &Line, context: &mut Context) -> Claim {
    if line.text.len() < 369 && !wants_samurai(context) {
        return None;
    }
    let setup = samurai(context)?;
    let (board, five) = (setup.board, 5 * setup.values.count().pow(2));
    let text = line.text.trim_matches(['"', '\t']);
    let fields = text.split([',', ';', '\t', ' ', ':', '"']);
    let (field, packed) = (
        fields.max_by_key(|field| (field.len(), field.contains(is_blank)))?,
        text.replace(['/', ',', ';', ' '], ""),
    );
    let cells = [text, field, &packed].into_iter().find_map(|text| {
        let all = Vec::from_iter(text.chars());
        let cells = without_gaps(board, &all)
            .filter(|cells| wants_samurai(context) || !cells.iter().all(|&c| is_blank(c)));
        let cells =
            cells.or(Some(all).filter(|all| [board.cell_count(), five].contains(&all.len())))?;
        cells.iter().all(|&cell| is_cell(cell, context)).then_some(cells)
    });
    let Some(cells) = cells else {
        let (found, expected) = (field.chars().count(), board.cell_count());
        let cause = format!(
            "the line has {}, but a Samurai has {expected}, all digits or blanks",
            counted(found, "cell")
        );
        return (wants_samurai(context) && found > five / 5).then(|| Err(ReadError::new(cause)));
    };
    let cells = if cells.len() == five { from_five(&setup, &cells) } else { Ok(cells) };
    Some(cells.and_then(|cells| puzzle(setup, &cells, context)))
}

/// A Samurai as a line for each grid. Only the options can tell that from five puzzles.
pub(crate) fn read_five_lines(
    line: &Line,
    input: &mut Input,
    context: &mut Context,
) -> io::Result<Claim> {
    let Some(setup) = wants_samurai(context).then(|| samurai(context)).flatten() else {
        return Ok(None);
    };
    let is_grid = |text: &str| {
        text.chars().count() == setup.values.count().pow(2)
            && text.chars().all(|c| is_cell(c, context))
    };
    let mut grids = vec![line.text.trim().to_owned()];
    if !is_grid(&grids[0]) {
        return Ok(None);
    }
    while grids.len() < 5 {
        let Some(next) = input.next_line_if(is_grid)? else {
            let cause =
                format!("a Samurai has five grids, but there are {}", counted(grids.len(), "line"));
            return Ok(Some(Err(ReadError::new(cause))));
        };
        grids.push(next.text.trim().to_owned());
    }
    let cells = from_five(&setup, &Vec::from_iter(grids.concat().chars()));
    Ok(Some(cells.and_then(|cells| puzzle(setup, &cells, context))))
}

/// The cells of a line of a drawing, which are none in a border. Other text is no such line.
fn row_of(line: Line, context: &Context) -> Option<Row> {
    let line = clean::normalise(line);
    let text = Some(&line.text).filter(|text| text.len() < 2000 && line.flaw.is_none())?;
    let is_stroke =
        |c: char| "-=+".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c) && !is_wall(c);
    if text.contains(is_stroke) && !text.contains(char::is_alphanumeric) {
        return Some(Vec::new());
    }
    if let Some(delimiter) = [',', ';', '\t'].into_iter().find(|&c| text.matches(c).count() >= 8) {
        let single = |field: &str| match Vec::from_iter(field.trim_matches([' ', '"']).chars())[..]
        {
            [] => Some('.'),
            [cell] => is_cell(cell, context).then_some(cell),
            _ => None,
        };
        return text
            .split(delimiter)
            .enumerate()
            .map(|(at, field)| Some((at, single(field)?)))
            .collect();
    }
    let marks = text.chars().enumerate().filter(|&(_, c)| !c.is_whitespace() && !is_wall(c));
    marks.map(|(at, c)| is_cell(c, context).then_some((at, c))).collect()
}

/// The grids that fit on a board with cells at these places, if they make up all of it and each
/// shares cells with another.
fn grids_on(places: &BTreeSet<(usize, usize)>, shape: Shape) -> Option<Setup> {
    let side = shape.side();
    let is_corner = |&(top, left): &(usize, usize)| {
        let is_aligned = top % shape.rows() == 0 && left % shape.columns() == 0;
        is_aligned
            && (0..side * side).all(|at| places.contains(&(top + at / side, left + at % side)))
    };
    let corners = Vec::from_iter(places.iter().copied().filter(is_corner));
    let overlap = |a: &(usize, usize), b: &(usize, usize)| {
        a != b && a.0.abs_diff(b.0) < side && a.1.abs_diff(b.1) < side
    };
    let setup = Setup::overlapping(shape, &corners, Vec::new()).ok()?;
    let are_linked = corners.iter().all(|a| corners.iter().any(|b| overlap(a, b)));
    (are_linked && setup.board.has_gaps() && setup.board.cell_count() == places.len())
        .then_some(setup)
}

/// Whether a drawing of this board shows which grids it has.
pub(crate) fn shows_grids(setup: &Setup) -> bool {
    let places = setup.board.cells().map(|cell| (setup.board.row(cell), setup.board.column(cell)));
    let shown = grids_on(&places.collect(), Shape::CLASSIC);
    setup.boxes.shape() == Some(Shape::CLASSIC)
        && shown.is_some_and(|shown| shown.grid_corners() == setup.grid_corners())
}

/// The board that some rows make, and its cells.
fn board_of(rows: &[Row], context: &Context) -> Option<(Setup, Vec<char>)> {
    let cells = Vec::from_iter(rows.iter().flatten().map(|&(_, cell)| cell));
    // The lengths of its rows tell a Samurai, however those are indented.
    if let Some(setup) = samurai(context).filter(|setup| setup.board.height() == rows.len()) {
        let board = setup.board;
        let length =
            |row| (0..board.width()).filter_map(|column| board.cell_at(row, column)).count();
        if rows.iter().enumerate().all(|(index, row)| row.len() == length(index)) {
            return Some((setup, cells));
        } else if rows.iter().all(|row| row.len() == board.width()) {
            return Some((setup, without_gaps(board, &cells)?));
        }
    }
    let columns = Vec::from_iter(BTreeSet::from_iter(rows.iter().flatten().map(|&(at, _)| at)));
    let column = |at: usize| columns.partition_point(|&other| other < at);
    let places = (0..)
        .zip(rows)
        .flat_map(|(index, row)| row.iter().map(move |&(at, _)| (index, column(at))));
    Some((grids_on(&places.collect(), shape(context))?, cells))
}

/// Reads a drawing that starts with this line. It looks no further than a single grid would reach,
/// unless the rows differ in length.
pub(crate) fn read_drawing(
    line: &Line,
    input: &mut Input,
    context: &mut Context,
) -> io::Result<Claim> {
    let (shape, start) = (shape(context), input.position());
    let has_boxes = shape.rows().min(shape.columns()) > 1;
    let Some(first) = has_boxes.then(|| row_of(line.clone(), context)).flatten() else {
        return Ok(None);
    };
    let (side, width) = (shape.side(), 3 * shape.side() - 2 * shape.columns());
    let is_spread = first.last().is_some_and(|&(at, _)| at >= first.len());
    let is_filled =
        first.len() == width && first[side..width - side].iter().all(|&(_, c)| is_blank(c));
    if !(is_filled
        || [side, 2 * side].contains(&first.len())
        || first.len() == 3 * side && is_spread)
    {
        return Ok(None);
    }

    let (mut rows, mut end, mut best) = (vec![first], start, None);
    let is_even = |rows: &[Row]| rows.iter().all(|row| row.len() == rows[0].len());
    let reach = if is_filled { 3 * side - 2 * shape.rows() } else { side };
    while rows.len() < 64 && !(rows.len() == reach && is_even(&rows)) && !input.is_past_limit() {
        let Some(next) = input.next_line()? else { break };
        if next.text.trim_matches(' ').is_empty()
            && best.as_ref().is_some_and(|(_, count, _)| *count == rows.len())
        {
            break;
        }
        let Some(row) = row_of(next, context).filter(|row| row.len() <= 64) else { break };
        if !row.is_empty() {
            rows.push(row);
            end = input.position();
            let is_whole = rows.len() > side && rows.len() % shape.rows() == 0;
            let found = is_whole.then(|| board_of(&rows, context)).flatten();
            let is_samurai =
                found.as_ref().is_some_and(|(setup, _)| setup.rules == [Rule::Samurai]);
            best = found.map(|found| (found, rows.len(), end)).or(best);
            if is_samurai
                || is_even(&rows[..rows.len() - 1])
                    && rows[rows.len() - 1].len() % shape.columns() != 0
                    && !wants_samurai(context)
            {
                break;
            }
        }
    }
    if let Some(((setup, cells), _, end)) = best {
        input.rewind(end);
        return Ok(Some(puzzle(setup, &cells, context)));
    }
    // Whole bands of different lengths are no single grid, so no part may be read as one.
    let bands = Vec::from_iter(rows.chunks_exact(shape.rows()).filter(|band| is_even(band)));
    let lengths = bands
        .iter()
        .map(|band| band[0].len())
        .filter(|&length| length >= side && length % shape.columns() == 0);
    if BTreeSet::from_iter(lengths).len() < 2 && !wants_samurai(context) {
        input.rewind(start);
        return Ok(None);
    }
    input.rewind(end);
    let lengths = Vec::from_iter(rows.iter().map(|row| row.len().to_string())).join(", ");
    Ok(Some(Err(ReadError::new(format!(
        "the rows have {lengths} cells, which make no Samurai or other overlapping grids of {side}x{side}"
    )))))
}
