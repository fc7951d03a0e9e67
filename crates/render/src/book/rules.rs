//! Says each rule once, in the widest part of the book that it holds for.

use std::collections::BTreeMap;

/// The rules of a run of puzzles: that of the board that most have, and the others that all have.
pub fn shared(puzzles: &[Vec<String>]) -> Vec<String> {
    let mut boards = BTreeMap::<_, usize>::new();
    for board in puzzles.iter().filter_map(|rules| rules.first()) {
        *boards.entry(board).or_default() += 1;
    }
    let usual = boards.into_iter().max_by_key(|&(_, count)| count).map(|(board, _)| board);
    let others = puzzles.first().into_iter().flat_map(|rules| rules.iter().skip(1));
    let common = others.filter(|rule| puzzles.iter().all(|rules| rules.contains(rule)));
    usual.into_iter().chain(common).cloned().collect()
}

/// What must be printed with a puzzle, where its section has stated the `shared` rules.
pub fn own(rules: &[String], shared: &[String]) -> Vec<String> {
    rules.iter().filter(|rule| !shared.contains(rule)).cloned().collect()
}
