//! Solo, of Simon Tatham's Portable Puzzle Collection: game IDs, links to them, and saved games.
//!
//! An ID is `PARAMETERS:GIVENS`, and `,WALLS` after that in a jigsaw. Both lists write a run of
//! blanks, or of places without a wall, as a letter.

use std::io;

use kagiru_model::{Boxes, Cell, Draft, Grid, Puzzle, Rule, Shape, ValueSet};

use super::{Claim, Codec, Reading, Writing};
use crate::{
    ReadError,
    capacity::Capacity,
    context::Context,
    input::{Input, Line},
    link::Link,
    progress::{enter, mark, value_of},
    units,
};

pub(super) const CODEC: Codec = Codec {
    names: &["solo"],
    read: &[
        Reading::Line(|line, context| read_id(line.text.trim(), context)),
        Reading::Link(read_link),
        Reading::Lines(read_saved),
    ],
    write: Some(Writing::lines(CAPACITY, write)),
};

const CAPACITY: Capacity = Capacity {
    sides: Some(2..=31),
    boxes: |boxes| *boxes != Boxes::None,
    rules: |rule| *rule == Rule::Diagonal,
    ..Capacity::CLASSIC
};

/// The longest run that one letter stands for.
const RUN: usize = 26;

struct Parameters<'a> {
    rows: usize,
    columns: usize,
    /// `j` for a jigsaw, `x` for diagonals and `k` for a killer, among the generator's settings.
    flags: &'a str,
}

fn split_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

fn parse_parameters(text: &str) -> Option<Parameters<'_>> {
    let (rows, rest) = split_number(text)?;
    let (columns, flags) = match rest.strip_prefix('x').and_then(split_number) {
        Some(found) => found,
        None if rest.starts_with('j') => (1, rest),
        None => return None,
    };
    flags.chars().all(|flag| "jxkrmadtbieu248".contains(flag)).then_some(Parameters {
        rows,
        columns,
        flags,
    })
}

fn read_link(link: &Link, context: &mut Context) -> Claim {
    let fragment = link.fragment().filter(|_| link.path().contains("solo"))?;
    read_id(fragment.split(' ').next()?, context)
}

fn read_id(text: &str, context: &mut Context) -> Claim {
    let (parameters, description) = text.split_once([':', '#'])?;
    let is_seed = text[parameters.len()..].starts_with('#');
    let parameters = parse_parameters(parameters)?;
    if is_seed {
        let cause = "this is a random seed of Solo, which holds no puzzle; copy the game ID from \
                     its menu under Specific";
        return Some(Err(ReadError::new(cause)));
    }
    let is_description = |c: char| c.is_ascii_alphanumeric() || "_,".contains(c);
    description
        .chars()
        .all(is_description)
        .then(|| Ok(read_game(&parameters, description, context)?.finish()?))
}

fn read_game(
    parameters: &Parameters,
    description: &str,
    context: &mut Context,
) -> Result<Draft, ReadError> {
    if parameters.flags.contains('k') {
        return Err(ReadError::unsupported(["killer"]));
    }
    let shape = Shape::new(parameters.rows, parameters.columns)?;
    let (givens, walls) = description.split_once(',').unwrap_or((description, ""));
    let is_jigsaw = parameters.flags.contains('j') || shape.columns() == 1;
    let boxes = if is_jigsaw { read_walls(walls, shape.side())? } else { Boxes::Regular(shape) };
    if !is_jigsaw && !walls.is_empty() {
        return Err(ReadError::new("the game ID goes on after its givens"));
    }
    let rules = parameters.flags.contains('x').then_some(Rule::Diagonal);
    let mut draft = context.draft(shape.side(), boxes, rules.into_iter().collect())?;
    draft.givens = read_givens(givens, shape.side())?;
    Ok(draft.finish()?.into_draft())
}

fn run_length(character: char) -> Result<usize, ReadError> {
    match character {
        '_' => Ok(0),
        'a'..='z' => Ok(character as usize - 'a' as usize + 1),
        _ => Err(ReadError::new(format!("`{character}` cannot stand there in a game ID"))),
    }
}

fn read_givens(mut text: &str, side: usize) -> Result<Grid, ReadError> {
    let mut cells = Vec::new();
    while let Some(next) = text.chars().next().filter(|_| cells.len() <= side * side) {
        if let Some((number, rest)) = split_number(text) {
            cells.push(value_of(number as u64, side)?);
            text = rest;
        } else {
            cells.resize(cells.len() + run_length(next)?, None);
            text = &text[1..];
        }
    }
    Ok(cells.into_iter().collect())
}

/// The pairs of neighbours in Solo's order: along each row, and then down each column.
fn neighbours(side: usize) -> impl Iterator<Item = (usize, usize)> {
    let steps = move || (0..side).flat_map(move |line| (1..side).map(move |step| (line, step)));
    let across = steps().map(move |(row, step)| (row * side + step - 1, row * side + step));
    across.chain(
        steps().map(move |(column, step)| ((step - 1) * side + column, step * side + column)),
    )
}

fn read_walls(text: &str, side: usize) -> Result<Boxes, ReadError> {
    let expected = 2 * side * (side - 1) + 1;
    let mut is_wall = Vec::new();
    for character in text.chars().take(expected + 1) {
        let run = run_length(character)?;
        is_wall.extend(std::iter::repeat_n(false, run).chain((run < RUN).then_some(true)));
    }
    if is_wall.len() != expected {
        return Err(ReadError::new("the walls in the game ID do not fit its grid"));
    }
    let walls: std::collections::HashMap<_, _> = neighbours(side).zip(is_wall).collect();
    units::boxes(&units::flood(side, |first, second| walls[&(first, second)]), side)
}

/// The key and the value of a line such as `GAME    :4:Solo`.
fn saved_field(line: &str) -> Option<(&str, &str)> {
    let (key, rest) = line.split_once(':')?;
    let (_, value) = split_number(rest)?;
    key.bytes()
        .all(|byte| byte.is_ascii_uppercase() || byte == b' ')
        .then_some((key.trim(), value.strip_prefix(':')?))
}

fn read_saved(line: &Line, input: &mut Input, context: &mut Context) -> io::Result<Claim> {
    if saved_field(line.text.trim()).is_none_or(|(key, _)| key != "SAVEFILE") {
        return Ok(None);
    }
    let mut lines = Vec::new();
    while let Some(line) =
        input.next_line_if(|line| saved_field(line).is_some_and(|(key, _)| key != "SAVEFILE"))?
    {
        lines.push(line.text);
    }
    let fields: Vec<_> = lines.iter().filter_map(|line| saved_field(line.trim())).collect();
    Ok(Some(replay(&fields, context)))
}

fn replay(fields: &[(&str, &str)], context: &mut Context) -> Result<Puzzle, ReadError> {
    let field = |wanted: &str| {
        let found = fields.iter().find(|(key, _)| *key == wanted).map(|(_, value)| *value);
        found.ok_or_else(|| ReadError::new(format!("the saved game has no line `{wanted}`")))
    };
    let game = field("GAME")?;
    let parameters = parse_parameters(field("CPARAMS")?).filter(|_| game == "Solo");
    let parameters = parameters
        .ok_or_else(|| ReadError::new(format!("this saved game of {game} is not a Sudoku")))?;
    let start = read_game(&parameters, field("DESC")?, context)?;
    // The moves after this one have been undone.
    let played = field("STATEPOS").ok().and_then(|state| state.parse::<usize>().ok()).unwrap_or(1);
    let moves = fields.iter().filter(|(key, _)| ["MOVE", "SOLVE", "RESTART"].contains(key));
    let mut draft = start.clone();
    for &(key, text) in moves.take(played.saturating_sub(1)) {
        match key {
            "RESTART" => draft = start.clone(),
            _ => _ = play(text, &mut draft),
        }
    }
    Ok(draft.finish()?)
}

/// `Rx,y,n` enters a number and `Px,y,n` turns a mark on or off. Other moves are passed over.
fn play(text: &str, draft: &mut Draft) -> Option<()> {
    let side = draft.symbols.count();
    let (kind, numbers) = text.split_at_checked(1)?;
    let numbers: Vec<usize> =
        numbers.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [column, row, number] = numbers[..] else { return None };
    let cell = (column < side && row < side).then(|| Cell::new(row * side + column))?;
    let marks = draft.marks.as_ref().and_then(|marks| marks.get(cell)).unwrap_or_default();
    match (kind, value_of(number as u64, side).ok()?) {
        ("P", Some(value)) => {
            let toggled = ValueSet::from_bits(marks.bits() ^ ValueSet::only(value).bits());
            mark(draft, cell, Some(toggled).filter(|set| !set.is_empty()));
        }
        ("P" | "R", value) => {
            enter(draft, cell, value);
            mark(draft, cell, None);
        }
        _ => {}
    }
    Some(())
}

fn letters(run: usize) -> String {
    let last = (!run.is_multiple_of(RUN)).then(|| char::from(b'a' + (run % RUN - 1) as u8));
    std::iter::repeat_n('z', run / RUN).chain(last).collect()
}

fn write(puzzle: &Puzzle) -> Result<String, String> {
    let (setup, side) = (puzzle.layout().setup(), puzzle.board().width());
    let run = |codes: &[u8]| match codes[0] {
        0 => letters(codes.len()),
        _ => codes.iter().map(u8::to_string).collect::<Vec<_>>().join("_"),
    };
    let runs = puzzle.givens().codes().chunk_by(|a, b| (*a == 0) == (*b == 0));
    let givens: String = runs.map(run).collect();
    let diagonals = if setup.rules.is_empty() { "" } else { "x" };
    if let Some(shape) = setup.boxes.shape().filter(|shape| shape.rows().min(shape.columns()) > 1) {
        return Ok(format!("{shape}{diagonals}:{givens}"));
    }

    let labels = units::labels(&setup.boxes, side).unwrap_or_default();
    let pieces = units::flood(side, |first, second| labels[first] != labels[second]);
    if pieces.iter().enumerate().filter(|(cell, first)| cell == *first).count() != side {
        return Err("a region in several pieces".to_owned());
    }
    let is_wall: Vec<bool> =
        neighbours(side).map(|(first, second)| labels[first] != labels[second]).collect();
    let gap =
        |open: &[bool]| letters(open.len()) + if open.len().is_multiple_of(RUN) { "_" } else { "" };
    let walls: String = is_wall.split(|&is_wall| is_wall).map(gap).collect();
    Ok(format!("{side}j{diagonals}:{givens},{walls}"))
}
