//! What a puzzle has besides its rules: prose, drawings and a solution.

use kagiru_model::{Draft, Grid, Remarks};
use serde_json::Value;

use super::{
    clues::{list, number},
    names::{CLUES, DRAWINGS},
};
use crate::{
    ReadError,
    json::{Object, is_set, text},
};

/// The keys by which an extension marks the picture of a rule that is also stated.
const ECHOES: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];

pub(super) fn read(object: &Object, draft: &Draft, is_shaded: bool) -> Result<Remarks, ReadError> {
    let setup = draft.layout.setup();
    let has_clues = CLUES.iter().any(|(key, ..)| object.get(*key).is_some_and(is_set));
    let mut drawn = Vec::new();
    for key in DRAWINGS {
        // Setters keep notes for SudokuPad in cages without cells.
        let is_own = |entry: &Value| {
            (key != "cage" || is_set(&entry["cells"]))
                && !(has_clues && ECHOES.iter().any(|mark| is_set(&entry[mark])))
        };
        drawn.extend(list(object.get(key))?.iter().any(is_own).then_some(key));
    }
    let cages = list(object.get("cage"))?.iter().filter_map(|cage| cage["value"].as_str());
    if cages
        .clone()
        .any(|value| value.strip_prefix("DR").is_some_and(|root| root.parse::<u8>().is_ok()))
    {
        return Err(ReadError::unsupported(["digital root cage"]));
    }
    let is_bare =
        setup.rules.is_empty() && draft.givens.filled().next().is_none() && !draft.marks_are_givens;
    if is_bare && !drawn.is_empty() {
        let keys = drawn.join("`, `");
        return Err(ReadError::new(format!(
            "the puzzle is only drawings (`{keys}`), which are not supported as rules"
        )));
    }

    let note = |name: &str| cages.clone().find_map(|value| Some(value.strip_prefix(name)?.trim()));
    // Setters also put placeholders here, so what is no full grid is no solution.
    let listed =
        list(object.get("solution")).ok().map(|all| all.iter().map(|n| number(n).ok()?).collect());
    let written = object.get("solution").and_then(Value::as_str).or_else(|| note("solution:"));
    let written =
        written.map(|text| text.chars().map(|c| Some(c.to_digit(10)? as usize)).collect());
    let solution =
        [listed, written].into_iter().flatten().find_map(|numbers: Vec<Option<usize>>| {
            let grid =
                Grid::from_iter(numbers.into_iter().map(|number| setup.values.value(number?)));
            (grid.is_full() && grid.cell_count() == setup.board.cell_count()).then_some(grid)
        });
    let prose = text(object, "ruleset").or_else(|| note("rules:").map(str::to_owned));
    Ok(Remarks { prose, has_drawings: is_shaded || !drawn.is_empty(), solution })
}
