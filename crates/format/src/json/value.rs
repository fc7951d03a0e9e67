//! Reads one JSON value: by the format that claims it, or else as cells under a usual key.

use kagiru_model::Puzzle;
use serde_json::Value;

use super::{is_set, text};
use crate::{
    ReadError, ReadOptions,
    context::Context,
    formats::{Reading, readings},
    parse,
};

/// The keys under which programs keep a puzzle's cells, likeliest first.
const CELL_KEYS: [&str; 11] = [
    "puzzle", "givens", "quiz", "quizzes", "question", "mission", "clues", "board", "grid",
    "sudoku", "value",
];

/// Keys that say that a puzzle is more than its cells.
const RULE_KEYS: [&str; 12] = [
    "rules",
    "rule",
    "constraints",
    "variant",
    "variants",
    "cages",
    "killer",
    "regions",
    "diagonal",
    "diagonals",
    "thermos",
    "arrows",
];

pub(super) enum Found {
    Puzzle(Box<Result<Puzzle, ReadError>>),
    List(Vec<Value>),
}

pub(super) fn read(value: Value, context: &mut Context) -> Found {
    let found = |puzzle| Found::Puzzle(Box::new(puzzle));
    let Value::Object(mut object) = value else { return found(read_cells(&value, context)) };
    let claim = readings(context.options.format).find_map(|reading| match reading {
        Reading::Json(read) => read(&object, context),
        _ => None,
    });
    if let Some(puzzle) = claim {
        return found(puzzle);
    }
    let rules: Vec<&String> =
        object.iter().filter(|(key, value)| states_rule(key, value)).map(|(key, _)| key).collect();
    if !rules.is_empty() {
        return found(Err(ReadError::unsupported(rules)));
    }
    let get = |wanted: &str| {
        object.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    };
    let cells =
        CELL_KEYS.into_iter().filter_map(get).find(|value| value.is_string() || value.is_array());
    if let Some(cells) = cells {
        let named = read_cells(cells, context).and_then(|puzzle| {
            let mut draft = puzzle.into_draft();
            draft.title = text(&object, "title").or(draft.title);
            draft.author = text(&object, "author").or(draft.author);
            Ok(draft.finish()?)
        });
        return found(named);
    }
    // A wrapper, such as {"puzzles": [...]}.
    let is_inner = |value: &Value| match value {
        Value::Array(values) => values.first().is_some_and(|first| {
            first.is_object()
                || first.as_str().is_some_and(|text| text.len() >= 64)
                || first[0].is_array()
        }),
        _ => value.is_object(),
    };
    let mut inner: Vec<Value> =
        object.values_mut().filter(|value| is_inner(value)).map(Value::take).collect();
    if inner.iter().any(Value::is_array) {
        inner.retain(Value::is_array);
    }
    match inner.pop().filter(|_| inner.is_empty()) {
        Some(Value::Array(values)) => Found::List(values),
        Some(value) => Found::List(vec![value]),
        None => {
            found(Err(ReadError::new("the JSON is of no known format, and has no key `puzzle`")))
        }
    }
}

fn states_rule(key: &str, value: &Value) -> bool {
    let is_classic =
        |name: &str| ["classic", "standard", "normal", "none"].contains(&&*name.to_lowercase());
    RULE_KEYS.contains(&&*key.to_lowercase())
        && is_set(value)
        && !value.as_str().is_some_and(is_classic)
}

/// Reads a string, a flat array or an array of rows as the same would be read in a text file.
fn read_cells(value: &Value, context: &Context) -> Result<Puzzle, ReadError> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Array(rows)
            if rows.iter().all(|row| {
                row.is_array() || row.as_str().is_some_and(|row| row.len() >= rows.len())
            }) =>
        {
            rows.iter().map(|row| format!("{row}\n")).collect()
        }
        _ => value.to_string(),
    };
    // JSON inside a string could nest without end, and no program writes that.
    if text.trim_start().starts_with('{') || text.contains("\":") || text.contains("[[[") {
        return Err(ReadError::new("the cells are not a text, an array or an array of rows"));
    }
    parse(&text, &ReadOptions { format: None, ..context.options.clone() })
        .map_err(ReadError::unplaced)
}
