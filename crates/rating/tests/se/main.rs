//! The scale of Sudoku Explainer.

mod figures;
mod public;
#[path = "../puzzles/mod.rs"]
mod puzzles;
mod soundness;
mod variants;

use kagiru_logic::{Candidate, Markup, Path, Sketch, Wording};
use kagiru_model::{Control, Grid, Puzzle};
use kagiru_rating::{
    Score,
    se::{Ending, Rater, Rating},
};
use kagiru_search::Solutions;

fn only_solution(puzzle: &Puzzle) -> Option<Grid> {
    let found = Solutions::new(puzzle).tally(2, Control::NONE);
    found.first.filter(|_| found.count == 1)
}

/// Asserts that each step of a path holds, and that they lead to the solution.
fn replay(puzzle: &Puzzle, path: &Path) {
    let solution = only_solution(puzzle).unwrap();
    assert_eq!((follow(puzzle, path, &solution).grid(), &path.grid), (&solution, &solution));
}

/// Where a path ends, once each of its steps has been checked.
fn follow(puzzle: &Puzzle, path: &Path, solution: &Grid) -> Markup {
    let wording = Wording::new(puzzle);
    let is_true = |candidate: &Candidate| solution.get(candidate.cell) == Some(candidate.value);
    let mut markup = Markup::new(puzzle);
    for step in &path.steps {
        let text = wording.text(step);
        let is_right =
            step.placements.iter().all(is_true) && !step.eliminations.iter().any(is_true);
        assert!(is_right, "{text}\nin {puzzle:?}");
        assert_eq!(markup.verify(step), Ok(()), "{text}\nin {puzzle:?}");
        assert!(wording.outline(step).iter().all(|line| line.text.ends_with(['.', ':'])), "{text}");
        assert!(!Sketch::of(step, puzzle.layout()).cells.is_empty(), "{text}");
        markup.apply(step);
    }
    markup
}

/// The path and the rating, once the first has been checked and has given the second.
fn checked(rater: &mut Rater, puzzle: &Puzzle) -> (Path, Rating) {
    let mut path = rater.path(puzzle, Control::NONE).unwrap();
    replay(puzzle, &path);
    let hardest_of = |count: usize| {
        let scores = path.steps.iter().take(count).map(|step| step.scoring.unwrap().tenths);
        Score::from_tenths(scores.max().unwrap_or(0))
    };
    let unplaced = path.steps.iter().take_while(|step| step.placements.is_empty()).count();
    let [hardest, pearl, diamond] = [usize::MAX, unplaced + 1, 1].map(hardest_of);
    let rating = rater.rate(puzzle, Score::MAX, Control::NONE);
    let told = Rating { hardest, pearl, diamond, ending: Ending::Solved, blanks_left: 0 };
    assert_eq!(rating, told, "{puzzle:?}");

    let whole = path.clone();
    path.keep_essential(puzzle.layout());
    replay(puzzle, &path);
    (whole, rating)
}
