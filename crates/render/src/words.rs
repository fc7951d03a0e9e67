//! The rules of a puzzle as a book prints them.

use kagiru_model::Puzzle;

/// A sentence for the rows, columns and boxes, and one for each other kind of rule.
pub fn rules_in_words(puzzle: &Puzzle) -> Vec<String> {
    let mut names: Vec<_> = puzzle.layout().setup().rules.iter().map(|rule| rule.name()).collect();
    names.sort_unstable();
    names.dedup();
    let others = names.into_iter().map(|name| format!("The rule {name} applies."));
    ["No symbol repeats in a row, column or box.".to_owned()].into_iter().chain(others).collect()
}
