//! Links to Andrew Stuart's SudokuWiki. Their `bd` holds 81 digits, or a packed board.
//!
//! A packed board is a header such as `S9B` (kind, side, version) and a number in base 36 for each
//! cell: 1-9 a given, 10-18 an entry, and above that 18 plus the bits of its candidates.

use kagiru_model::{Boxes, Cell, Puzzle, Rule, Shape, Value, ValueSet};

use super::{Claim, Codec, Reading, Writing};
use crate::{
    ReadError,
    capacity::Capacity,
    context::Context,
    input::Line,
    link::{Link, first_word},
    progress::{digits, enter, mark, marked, placed, read_digits},
    units,
};

pub(super) const CODEC: Codec = Codec {
    names: &["sudokuwiki"],
    read: &[Reading::Link(read_link), Reading::Line(read_bare)],
    write: Some(Writing::lines(Capacity::CLASSIC, write)),
};

fn read_link(link: &Link, context: &mut Context) -> Claim {
    let board = link.parameter("bd").filter(|_| link.is_at("sudokuwiki.org"))?;
    let board = first_word(&board);
    if board.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Some(read_packed(board, context));
    }
    // Plain digits say nothing of the rules, but the solver's page does.
    let path = link.path().to_lowercase();
    let rules = match path.rsplit('/').next()?.split('.').next()? {
        "" | "sudoku" => vec![],
        "sudokux" => vec![Rule::Diagonal],
        "windoku" => vec![Rule::Windoku],
        "coloursudoku" => vec![Rule::DisjointGroups],
        page => return Some(Err(ReadError::unsupported([page]))),
    };
    let draft = context.draft(9, Boxes::Regular(Shape::CLASSIC), rules);
    Some(draft.and_then(|draft| Ok(read_digits(board, draft)?.finish()?)))
}

fn read_bare(line: &Line, context: &mut Context) -> Claim {
    let board = line.text.trim();
    let is_packed = matches!(board.as_bytes(), [b'A'..=b'Z', b'9', b'B', cells @ ..]
        if [162, 243, 324, 405].contains(&cells.len()) && cells.iter().all(u8::is_ascii_alphanumeric));
    is_packed.then(|| read_packed(board, context))
}

fn read_packed(board: &str, context: &mut Context) -> Result<Puzzle, ReadError> {
    let board = board.to_ascii_uppercase();
    let damaged =
        || ReadError::new("the packed board of the SudokuWiki link is damaged or cut short");
    let &[kind, side, version, ref cells @ ..] = board.as_bytes() else { return Err(damaged()) };
    let rules = match kind {
        b'S' | b'J' => vec![],
        b'X' => vec![Rule::Diagonal],
        b'W' => vec![Rule::Windoku],
        b'C' => vec![Rule::DisjointGroups],
        b'L' | b'M' => return Err(ReadError::unsupported(["killer"])),
        b'K' | b'D' => return Err(ReadError::unsupported(["kenken"])),
        b'T' | b'B' | b'U' | b'V' => return Err(ReadError::unsupported(["str8ts"])),
        _ => return Err(damaged()),
    };
    if version != b'B' {
        let version = char::from(version);
        return Err(ReadError::new(format!(
            "version {version} of SudokuWiki's packed boards is not supported"
        )));
    }
    let side =
        char::from(side).to_digit(36).filter(|side| (3..=25).contains(side)).ok_or_else(damaged)?
            as usize;

    // A jigsaw keeps each cell's region in the bits above its content.
    let highest_content = (1 << side) - 1 + 2 * side as u64;
    let content_bits = highest_content.ilog2() + 1;
    let highest =
        highest_content + if kind == b'J' { (side as u64 - 1) << content_bits } else { 0 };
    let width = highest.ilog(36) as usize + 1;
    let number = |field: &[u8]| {
        u64::from_str_radix(str::from_utf8(field).ok()?, 36).ok().filter(|&n| n <= highest)
    };
    let numbers = cells.chunks(width).map(number).collect::<Option<Vec<u64>>>();
    let numbers = numbers.filter(|_| cells.len() == side * side * width).ok_or_else(damaged)?;

    let regions: Vec<u64> = numbers.iter().map(|number| number >> content_bits).collect();
    let boxes = if kind == b'J' {
        units::boxes(&regions, side)?
    } else {
        Boxes::Regular(Shape::squarest(side)?)
    };
    let mut draft = context.draft(side, boxes, rules)?;
    for (cell, number) in (0..).map(Cell::new).zip(numbers) {
        match (number as usize & ((1 << content_bits) - 1)).checked_sub(1) {
            None => {}
            Some(index) if index < side => draft.givens.set(cell, Some(Value::new(index))),
            Some(index) if index < 2 * side => {
                enter(&mut draft, cell, Some(Value::new(index - side)))
            }
            Some(index) => {
                mark(&mut draft, cell, Some(ValueSet::from_bits((index + 1 - 2 * side) as u64)))
            }
        }
    }
    Ok(draft.finish()?)
}

fn write(puzzle: &Puzzle) -> Result<String, String> {
    const SOLVER: &str = "https://www.sudokuwiki.org/sudoku.htm?bd=";
    if puzzle.entries().is_none() && puzzle.marks().is_none() {
        return Ok(format!("{SOLVER}{}", digits(puzzle, '0')));
    }
    let field = |cell| {
        let number = match (placed(puzzle, cell), marked(puzzle, cell)) {
            (Some(value), _) => {
                value.index() as u32 + if puzzle.givens().get(cell).is_some() { 1 } else { 10 }
            }
            (None, Some(marks)) if !marks.is_empty() => 18 + marks.bits() as u32,
            (None, _) => 0,
        };
        [number / 36, number % 36].into_iter().filter_map(|digit| char::from_digit(digit, 36))
    };
    Ok(format!("{SOLVER}S9B{}", puzzle.board().cells().flat_map(field).collect::<String>()))
}
