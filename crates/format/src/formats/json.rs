//! Kagiru's own format. `puzzle.schema.json` describes it, and must change with it.

use std::collections::BTreeMap;

use kagiru_model::{Board, Boxes, Draft, Grid, Puzzle, Rule, Setup, Shape, Symbols, ValueRange};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Claim, Codec, Reading, Writing, line::to_line};
use crate::{
    ReadError,
    capacity::Capacity,
    context::Context,
    json::{Object, structure},
    progress::mark,
};

pub(super) const CODEC: Codec = Codec {
    names: &["json", "jsonl"],
    read: &[Reading::Json(read)],
    write: Some(Writing::lines(Capacity::ALL, write)),
};

const NAME: &str = "kagiru";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "$schema", skip_serializing)]
    _schema: Option<String>,
    format: String,
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    board: Option<Size>,
    values: Option<Values>,
    symbols: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boxes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<u16>>,
    #[serde(default)]
    rules: Vec<Value>,
    givens: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    marks_are_givens: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Size {
    height: usize,
    width: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Values {
    first: usize,
    count: usize,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
enum RuleWithCells {
    Group { cells: Vec<String> },
}

fn read(object: &Object, context: &mut Context) -> Claim {
    object.get("format").filter(|&name| name == NAME)?;
    // A newer version may have keys that this one does not know, so look at the version first.
    Some(match object.get("version").and_then(Value::as_u64) {
        Some(1..=VERSION) => {
            structure(object, "Kagiru JSON").and_then(|file| read_file(file, context))
        }
        Some(newer @ 1..) => Err(ReadError::new(format!(
            "the puzzle is in version {newer} of the JSON format, and this Kagiru reads up to \
             version {VERSION}"
        ))),
        _ => Err(ReadError::new("the `version` must be a whole number from 1")),
    })
}

fn read_file(file: File, context: &mut Context) -> Result<Puzzle, ReadError> {
    let setup = read_setup(&file)?;
    let board = setup.board;
    let written = match &file.symbols {
        Some(symbols) => Symbols::new(symbols)?,
        None => Symbols::standard(setup.values),
    };
    let value = |symbol: &str, key: &str| {
        let cause = || format!("`{symbol}` in the {key} is not one of the symbols");
        written.value(symbol).ok_or_else(|| ReadError::new(cause()))
    };
    let grid = |text: &str, key| {
        let cell = |symbol| (symbol != ".").then(|| value(symbol, key)).transpose();
        let words = text.split_whitespace();
        match written.are_characters() {
            true => words.flat_map(|word| word.split_inclusive(|_| true)).map(cell).collect(),
            false => words.map(cell).collect::<Result<Grid, _>>(),
        }
    };

    let givens =
        file.givens.map_or(Ok(Grid::blank(board.cell_count())), |text| grid(&text, "givens"))?;
    let layout = context.layout(setup)?;
    let mut draft =
        Draft::with_symbols(layout, context.share(written.clone()), givens).finish()?.into_draft();
    draft.entries = file.entries.map(|text| grid(&text, "entries")).transpose()?;
    for (name, symbols) in &file.marks {
        let set = symbols.iter().map(|symbol| value(symbol, "marks")).collect::<Result<_, _>>()?;
        mark(&mut draft, board.parse_cell(name)?, Some(set));
    }
    (draft.marks_are_givens, draft.title, draft.author) =
        (file.marks_are_givens, file.title, file.author);
    Ok(draft.finish()?)
}

fn read_setup(file: &File) -> Result<Setup, ReadError> {
    let board = match file.board {
        None => Board::CLASSIC,
        Some(Size { height, width, layers: None | Some(1) }) => Board::new(height, width)?,
        Some(Size { height, width, layers: Some(side) }) if [height, width] == [side; 2] => {
            Board::cube(side)?
        }
        Some(_) => return Err(ReadError::new("a board with layers must be a cube")),
    };
    let rules =
        file.rules.iter().map(|rule| read_rule(rule, board)).collect::<Result<Vec<_>, _>>()?;
    let side = board.layer_height().max(board.width());
    let values = match file.values {
        Some(Values { first, count }) => ValueRange::new(first, count)?,
        None => {
            ValueRange::new(usize::from(!rules.iter().any(Rule::needs_values_from_zero)), side)?
        }
    };
    let boxes = match (file.boxes.as_deref(), &file.regions) {
        (Some(_), Some(_)) => {
            return Err(ReadError::new("a puzzle has `boxes` or `regions`, not both"));
        }
        (None, Some(labels)) => Boxes::Irregular(labels.clone()),
        (Some("none"), None) => Boxes::None,
        (Some(shape), None) => Boxes::Regular(shape.parse()?),
        (None, None) => Boxes::Regular(Shape::squarest(side)?),
    };
    Ok(Setup { board, values, boxes, rules })
}

fn read_rule(rule: &Value, board: Board) -> Result<Rule, ReadError> {
    let name = rule.as_str().or(rule["type"].as_str());
    match (name, rule.as_object()) {
        (Some("group"), Some(object)) => {
            let RuleWithCells::Group { cells } = structure(object, "Kagiru JSON")?;
            Ok(Rule::Group(
                cells.iter().map(|name| board.parse_cell(name)).collect::<Result<_, _>>()?,
            ))
        }
        (Some("latin"), _) => {
            Err(ReadError::new("for the rule `latin`, write `\"boxes\": \"none\"`"))
        }
        (Some(name), object) => {
            let rule: Rule = name.parse()?;
            let cause = || ReadError::new(format!("the rule `{name}` has no settings"));
            if object.is_some_and(|object| object.len() > 1) { Err(cause()) } else { Ok(rule) }
        }
        (None, _) => {
            Err(ReadError::new(format!("the rule `{rule}` is not a name and has no `type`")))
        }
    }
}

fn write(puzzle: &Puzzle) -> Result<String, String> {
    let (Setup { board, values, boxes, rules }, symbols) =
        (puzzle.layout().setup(), puzzle.symbols());
    let name = |&cell: &_| board.name(cell).to_string();
    let rule = |rule: &Rule| match rule {
        Rule::Group(cells) => {
            json!({"type": rule.name(), "cells": cells.iter().map(name).collect::<Vec<_>>()})
        }
        _ => json!(rule.name()),
    };
    let marks = board.cells().filter_map(|cell| {
        let marks = puzzle.marks()?.get(cell)?.into_iter();
        Some((name(&cell), marks.map(|value| symbols.symbol(value).to_owned()).collect()))
    });
    let (boxes, regions) = match boxes {
        Boxes::None => (Some("none".to_owned()), None),
        Boxes::Regular(shape) => (Some(shape.to_string()), None),
        Boxes::Irregular(labels) => (None, Some(labels.clone())),
    };
    let layers = Some(board.layers()).filter(|&layers| layers > 1);
    let file = File {
        _schema: None,
        format: NAME.to_owned(),
        version: VERSION,
        title: puzzle.title().map(str::to_owned),
        author: puzzle.author().map(str::to_owned),
        board: Some(Size { height: board.layer_height(), width: board.width(), layers }),
        values: Some(Values { first: values.first(), count: values.count() }),
        symbols: Some(symbols.iter().map(str::to_owned).collect()),
        boxes,
        regions,
        rules: rules.iter().map(rule).collect(),
        givens: Some(to_line(puzzle.givens(), symbols)),
        entries: puzzle.entries().map(|entries| to_line(entries, symbols)),
        marks: marks.collect(),
        marks_are_givens: puzzle.marks_are_givens(),
    };
    serde_json::to_string(&file).map_err(|error| error.to_string())
}
