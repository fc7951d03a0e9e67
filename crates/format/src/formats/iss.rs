//! The text of the Interactive Sudoku Solver: constraints such as `.Diagonal~1.~R1C2_5`.

use std::io;

use kagiru_model::{Boxes, Cell, Puzzle, Rule, Shape, Symbols, ValueSet};

use super::{Claim, Codec, Reading};
use crate::{
    ReadError,
    context::Context,
    input::{Input, Line},
    link::Link,
    progress::{mark, set_of},
    units,
};

pub(super) const CODEC: Codec =
    Codec { names: &["iss"], read: &[Reading::Lines(read), Reading::Link(read_link)], write: None };

const SWITCHES: [(&str, Rule); 4] = [
    ("AntiKnight", Rule::AntiKnight),
    ("AntiKing", Rule::AntiKing),
    ("Windoku", Rule::Windoku),
    ("DisjointSets", Rule::DisjointGroups),
];

const OTHERS: [&str; 7] = ["", "Given", "Shape", "Diagonal", "NoBoxes", "AllDifferent", "Jigsaw"];

/// A line of letters and blanks can start with a dot too, but it has no `~` and no long name.
fn is_constraints(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('.') else { return false };
    let name = rest.split(['~', '.', ' ']).next().unwrap_or("");
    let is_name = name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(char::is_alphanumeric);
    let is_word = name.matches(char::is_lowercase).count() >= 2 && !rest.contains("..");
    rest.contains("~R") || is_name && (is_word || rest.contains('~'))
}

fn read(line: &Line, input: &mut Input, context: &mut Context) -> io::Result<Claim> {
    if !is_constraints(line.text.trim()) {
        return Ok(None);
    }
    let mut text = line.text.clone();
    loop {
        let start = input.position();
        let next = input.next_line()?.filter(|next| next.flaw.is_none());
        match next.as_ref().map(|next| next.text.trim()) {
            _ if input.is_past_limit() => {
                input.close();
                return Ok(Some(Err(ReadError::too_long())));
            }
            Some(more)
                if more.starts_with(['.', '~']) && (more.contains('~') || !more.contains("..")) =>
            {
                text += more
            }
            Some(comment) if comment.starts_with('#') => {}
            // An empty line may part the givens from the rules, which must not be taken for two puzzles.
            Some("") => {}
            _ => break input.rewind(start),
        }
    }
    Ok(Some(read_constraints(&text, context)))
}

fn read_link(link: &Link, context: &mut Context) -> Claim {
    let text = link.parameter("q").filter(|text| is_constraints(text))?;
    Some(read_constraints(&text, context))
}

fn read_constraints(text: &str, context: &mut Context) -> Result<Puzzle, ReadError> {
    let text: String = text.split_whitespace().collect();
    let constraints: Vec<Vec<&str>> =
        text.split('.').map(|part| part.split('~').collect()).collect();
    let is_known =
        |name: &str| OTHERS.contains(&name) || SWITCHES.iter().any(|(known, _)| *known == name);
    let unknown: std::collections::BTreeSet<&str> =
        constraints.iter().map(|parts| parts[0]).filter(|name| !is_known(name)).collect();
    if !unknown.is_empty() {
        return Err(ReadError::unsupported(unknown));
    }
    let all = |name: &'static str| {
        constraints.iter().filter(move |parts| parts[0] == name).map(|parts| &parts[1..])
    };

    let side = match all("Shape").collect::<Vec<_>>()[..] {
        [] => 9,
        [[size]] => size
            .split_once('x')
            .filter(|(height, width)| height == width)
            .and_then(|(side, _)| side.parse().ok())
            .ok_or_else(|| ReadError::unsupported([format!("Shape~{size}")]))?,
        _ => return Err(ReadError::unsupported(["Shape with a range of values"])),
    };
    let shape = Shape::squarest(side)?;
    let mut boxes =
        if all("NoBoxes").next().is_some() { Boxes::None } else { Boxes::Regular(shape) };
    let cells = |names: &[&str]| names.iter().map(|name| cell(name, side)).collect();
    let mut groups = all("AllDifferent").map(cells).collect::<Result<Vec<_>, _>>()?;
    for arguments in all("Diagonal") {
        let direction = ["1", "-1"].iter().position(|direction| arguments == [*direction]);
        groups.push(units::diagonal(
            side,
            direction.ok_or_else(|| ReadError::new("`Diagonal` takes 1 or -1"))? == 1,
        ));
    }
    for arguments in all("Jigsaw") {
        let labels: Vec<char> = arguments.last().unwrap_or(&"").chars().collect();
        if boxes != Boxes::None || labels.len() != side * side {
            return Err(ReadError::unsupported(["Jigsaw beside other boxes"]));
        }
        boxes = units::boxes(&labels, side)?;
    }
    let mut rules = units::name_groups(groups, &boxes, side);
    rules.extend(
        SWITCHES.into_iter().filter(|(name, _)| all(name).next().is_some()).map(|(_, rule)| rule),
    );

    let mut draft = context.draft(side, boxes, rules)?;
    if (10..=26).contains(&side) && context.options.symbols.is_none() {
        draft.symbols = context.share(Symbols::new(('A'..='Z').take(side).map(String::from))?);
    }
    let mut allowed = vec![ValueSet::first(side); side * side];
    for given in all("").chain(all("Given")).flatten().filter(|given| !given.is_empty()) {
        let mut parts = given.split('_');
        let cell = cell(parts.next().unwrap_or(""), side)?;
        let numbers = parts.map(str::parse).collect::<Result<Vec<u64>, _>>();
        allowed[cell.index()] &= set_of(
            numbers.map_err(|_| ReadError::new(format!("`{given}` is not a given")))?,
            side,
        )?;
    }
    for (cell, set) in (0..).map(Cell::new).zip(allowed) {
        draft.givens.set(cell, set.single());
        mark(&mut draft, cell, Some(set).filter(|set| set.len() != 1 && set.len() < side));
    }
    draft.marks_are_givens = true;
    Ok(draft.finish()?)
}

/// Rows and columns from 10 are letters: `R1Ca`.
fn cell(name: &str, side: usize) -> Result<Cell, ReadError> {
    let place = |byte: u8| {
        (char::from(byte).to_digit(36)? as usize).checked_sub(1).filter(|&place| place < side)
    };
    let index = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => place(row).zip(place(column)),
        _ => None,
    };
    let missing = || kagiru_model::ModelError::NoSuchCell(name.to_owned()).into();
    index.map(|(row, column)| Cell::new(row * side + column)).ok_or_else(missing)
}
