//! Tells the user about the parts of a puzzle that a command cannot take into account.

use kagiru_model::Puzzle;
use kagiru_search::Found;

/// The warning if what a search has `found` is not the one solution that the setter meant.
pub fn caveat(puzzle: &Puzzle, found: &Found) -> Option<String> {
    let remarks = puzzle.remarks()?;
    let differs =
        || found.first.as_ref().zip(remarks.solution.as_ref()).is_some_and(|(a, b)| a != b);
    let unread = match (remarks.prose.is_some(), remarks.has_drawings) {
        (true, true) => Some("rules in prose and drawings"),
        (true, false) => Some("rules in prose"),
        (false, true) => Some("drawings"),
        (false, false) => None,
    };
    let result = match found.count {
        0 if found.stopped => return None,
        0 => "no solution fits the rules that were read",
        1 if differs() => "the solution differs from the one embedded in the puzzle",
        1 => return None,
        _ => "the rules that were read leave several solutions",
    };
    let reason = match unread {
        Some(unread) => format!("; the puzzle also has {unread}, which are not read"),
        None if found.count == 1 => String::new(),
        None => {
            "; the puzzle has an embedded solution, so a rule may be missing or wrong".to_owned()
        }
    };
    Some(format!("{result}{reason}"))
}
