//! A whole puzzle on one line, alone or among other fields.

use kagiru_model::{MAX_SIDE, ModelError, Puzzle};

use super::{
    cells::{self, Place},
    row::{Look, Row, could_be_blank},
    smallest_side,
    split::{self, Span, Style},
};
use crate::{ReadError, alphabet::is_blank_mark, context::Context, error::counted, input::Flaw};

/// The cells of the puzzle in a line, if the line is surely not a title or a row of a grid.
pub(super) fn find(
    row: &Row,
    side: Option<usize>,
    context: &Context,
) -> Option<Result<Row, ReadError>> {
    if let Some(error) = rounded_number(row) {
        return Some(Err(error));
    }
    let cells = match puzzle_field(row, side) {
        Some(Ok(cells)) if cells.len() < row.len() || row.style != Style::Characters => {
            let is_alone = cells.len() == row.len();
            if !is_alone && (row.line.text.len() > 81 || could_be_small(&cells, context)) {
                return Some(Ok(cells));
            }
            return is_whole(&cells, side).then_some(Ok(cells));
        }
        Some(field) => field,
        None if row.look == Look::Cells || is_of_few_symbols(row) => Ok(without_solution(row)),
        None => return None,
    };
    cells.map(|cells| is_whole(&cells, side).then_some(cells)).transpose()
}

fn is_whole(row: &Row, side: Option<usize>) -> bool {
    let (count, (symbols, repeats)) = (row.len(), row.symbols_and_repeats());
    let is_square = count.isqrt().pow(2) == count;
    // Pencil marks repeat in a row, and so does a long word among letters.
    let is_plain = row.look == Look::Cells && row.filled().all(|cell| cell.len() == 1);
    match side {
        Some(side) if count == side * side => true,
        Some(side) if count <= side + 2 => false,
        _ if count > MAX_SIDE + 2 => row.look != Look::Strokes && row.written().next().is_some(),
        _ if count < 16 => false,
        _ => {
            is_square && repeats > 0 && symbols <= count.isqrt()
                || is_plain && repeats >= 3 && row.delimiter().is_none()
        }
    }
}

/// Whether the line has the length and the few symbols of a small puzzle, such as a 4x4.
pub(super) fn could_be_small(row: &Row, context: &Context) -> bool {
    let side = row.len().isqrt();
    side * side == row.len()
        && side >= smallest_side(context)
        && row.symbols_and_repeats().0 <= side
}

fn is_of_few_symbols(row: &Row) -> bool {
    row.look == Look::Doubtful
        && row.len() >= 16
        && row.symbols_and_repeats().0 <= row.len().isqrt() + 1
}

/// The first half of a line that has a field for each cell of a puzzle and then of its solution.
fn without_solution(row: &Row) -> Row {
    let mut row = row.clone();
    let half = row.len() / 2;
    let (is_square, is_even) = (half.isqrt().pow(2) == half, row.len() == 2 * half);
    if is_square
        && is_even
        && half > MAX_SIDE
        && row.delimiter().is_some()
        && !row.texts().skip(half).any(could_be_blank)
    {
        row.cells.truncate(half);
    }
    if row.texts().next_back() == Some("")
        && (row.len() - 1).isqrt().pow(2) == row.len() - 1
        && row.len() > MAX_SIDE + 2
    {
        row.cells.pop();
    }
    row
}

fn fields(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    let parts = |c: char| c.is_whitespace() || ",;:#|=\"'`[]{}()/".contains(c);
    text.split_inclusive(parts).filter_map(move |piece| {
        let field = start..start + piece.trim_end_matches(parts).len();
        start += piece.len();
        (!field.is_empty()).then_some(field)
    })
}

/// What a spreadsheet leaves of 81 digits, such as `5.3E+80` or `5,3007E+80`.
fn rounded_number(row: &Row) -> Option<ReadError> {
    let text = &row.line.text;
    let is_rounded = |field: &Span| {
        let parts = text[field.clone()].split_once(['E', 'e']);
        parts.is_some_and(|(digits, exponent)| {
            let is_long =
                exponent.starts_with('+') || digits.contains('.') && digits.find('.') == Some(1);
            digits.parse::<f64>().is_ok() && is_long && matches!(exponent.parse(), Ok(15..=308))
        })
    };
    let first = fields(text).find(|field| is_rounded(field) || field.len() >= 64);
    let field = first.filter(is_rounded)?;
    let cause = format!(
        "`{}` is a number that a spreadsheet has rounded, so the cells are lost; format the column \
         as text before the puzzles go into it",
        &text[field.clone()]
    );
    Some(ReadError::new(cause).at(&row.line, field.start))
}

/// The field that holds the puzzle: of the longest ones, the first that has a blank.
fn puzzle_field(row: &Row, side: Option<usize>) -> Option<Result<Row, ReadError>> {
    let text = &row.line.text;
    let length = |field: &Span| text[field.clone()].chars().count();
    let long: Vec<Span> = fields(text).filter(|field| is_cells(&text[field.clone()])).collect();
    let longest = long.iter().map(length).max()?;
    let total: usize = long.iter().map(length).sum();
    let is_square = |count: usize| count.isqrt().pow(2) == count;
    let are_rows =
        long.len() > 1 && is_square(total) && (long.len() == longest || !is_square(longest));
    // A stray separator in a line of cells leaves a long field that is not the whole of it.
    let is_broken = row.style == Style::Characters && is_square(row.len()) && !is_square(longest);
    if are_rows && side.is_none_or(|side| side * side == total) || is_broken {
        return None;
    }

    let candidates = || long.iter().filter(|field| 4 * length(field) >= 3 * longest);
    let has_blank =
        |field: &&Span| text[(*field).clone()].contains(|c| c == '0' || is_blank_mark(c));
    let is_name = |field: &&Span| {
        longest > 64 && length(field) == 64 && text[(*field).clone()].contains(char::is_alphabetic)
    };
    let Some(field) = candidates().filter(|field| !is_name(field)).find(has_blank) else {
        let field = candidates().next()?;
        // Beside a solution, what is left of the puzzle must not go unnoticed.
        let is_remnant = |other: &Span| other != field && is_remnant(&text[other.clone()]);
        let field = fields(text).find(is_remnant).unwrap_or(field.clone());
        return Some(Ok(spelt_out(row, field)));
    };
    Some(Ok(spelt_out(row, field.clone())))
}

fn is_remnant(field: &str) -> bool {
    let is_plain = field.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    is_plain && (field.matches('.').count() >= 3 || field.len() >= 20)
}

fn spelt_out(row: &Row, field: Span) -> Row {
    let cells = split::characters(&row.line.text, field).collect();
    Row { cells, style: Style::Characters, ..row.clone() }
}

/// Whether a field is a long run of cells, and not a word or a name.
fn is_cells(field: &str) -> bool {
    let length = field.chars().count();
    let plain = field.chars().filter(|&c| c.is_ascii_digit() || is_blank_mark(c)).count();
    let is_rule = field.chars().all(|c| "-*".contains(c));
    !is_rule && (length >= 16 && 4 * plain >= 3 * length || length > MAX_SIDE)
}

/// Reads a row that holds all the cells of a puzzle.
pub(super) fn read(
    row: &Row,
    side: Option<usize>,
    context: &mut Context,
) -> Result<Puzzle, ReadError> {
    if row.line.flaw == Some(Flaw::Binary)
        && row.texts().any(|cell| !cell.is_ascii() || cell.contains(char::is_control))
    {
        return Err(ReadError::not_text(&row.line));
    }
    let count = row.len();
    let expected = side.unwrap_or(count.isqrt());
    if count != expected * expected || expected < smallest_side(context) {
        return Err(wrong_length(row, side));
    }
    if expected > MAX_SIDE {
        return Err(ModelError::Side(expected).into());
    }
    let layout = context.square(expected, None, Vec::new())?;
    let places: Vec<Place> = (0..count).map(|cell| Place { row, cell }).collect();
    cells::read(&places, layout, context)
}

fn wrong_length(row: &Row, side: Option<usize>) -> ReadError {
    let count = row.len();
    let nearest = [4, 6, 9, 12, 16, 25].into_iter().min_by_key(|side| count.abs_diff(side * side));
    let side = side.or(nearest.filter(|_| count >= 150)).unwrap_or(9);
    let expected = side * side;
    let mut cause = format!(
        "the line has {}, but a {side}x{side} puzzle has {expected}",
        counted(count, "cell")
    );
    let is_number =
        row.texts().all(|cell| cell.parse::<u8>().is_ok()) && row.style == Style::Characters;
    if is_number && (expected * 2 / 3..expected).contains(&count) && row.texts().next() != Some("0")
    {
        cause += "; a spreadsheet may have dropped its leading zeros";
    }
    // One stray character says more than the count does.
    let is_stray = |cell: &str| !could_be_blank(cell) && cell.parse::<u8>().is_err();
    match row.texts().position(is_stray).filter(|_| side <= 9 && 8 * row.odd_cells() <= count) {
        Some(cell) => row.fault(cell, cause),
        None => row.fault(expected, cause),
    }
}
