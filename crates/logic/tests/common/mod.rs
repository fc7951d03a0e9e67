//! Checks of steps that owe nothing to the techniques.

use kagiru_logic::{Candidate, Markup, Pattern, Premise, Step, Wording};
use kagiru_model::{Control, Grid, Puzzle};
use kagiru_search::Solutions;

/// The solution of a puzzle, if it has exactly one.
pub fn solution(puzzle: &Puzzle) -> Option<Grid> {
    let found = Solutions::new(puzzle).tally(2, Control::NONE);
    found.first.filter(|_| found.count == 1)
}

/// Asserts that a step agrees with the solution, that its links hold, and that its premises alone
/// prove it.
pub fn assert_sound(puzzle: &Puzzle, markup: &Markup, step: &Step, solution: &Grid) {
    let case = || {
        format!(
            "{}\nin {:?} {:?}",
            Wording::new(puzzle).text(step),
            puzzle.layout().setup(),
            puzzle.givens()
        )
    };
    let is_true = |candidate: &Candidate| solution.get(candidate.cell) == Some(candidate.value);
    assert!(
        step.placements.iter().all(is_true) && !step.eliminations.iter().any(is_true),
        "{}",
        case()
    );
    assert_eq!(markup.verify(step), Ok(()), "{}", case());
    let rests_on_more = matches!(step.pattern, Pattern::Net(_) | Pattern::Rule(_));
    if step.technique.assumes_uniqueness() || rests_on_more {
        return;
    }
    let premises: Vec<_> =
        step.premises(markup.layout()).into_iter().filter_map(|p| options(markup, p)).collect();
    for &victim in &step.eliminations {
        assert!(!can_satisfy(markup, after(markup, &premises, victim)), "{}", case());
    }
    for placement in &step.placements {
        let without =
            |options: &Vec<_>| options.iter().copied().filter(|c| c != placement).collect();
        assert!(!can_satisfy(markup, premises.iter().map(without).collect()), "{}", case());
    }
}

/// The candidates of a premise, unless a filled cell has settled it.
fn options(markup: &Markup, premise: Premise) -> Option<Vec<Candidate>> {
    let layout = markup.layout();
    let mut all: Vec<_> = match premise {
        Premise::Cell(cell) => {
            layout.values().all().into_iter().map(|v| Candidate::new(cell, v)).collect()
        }
        Premise::House(house, v) => {
            layout.houses()[house].cells.iter().map(|&c| Candidate::new(c, v)).collect()
        }
    };
    let is_open = all.iter().all(|c| markup.grid().get(c.cell) != Some(c.value));
    all.retain(|&candidate| markup.has(candidate));
    is_open.then_some(all)
}

/// What is left of the premises once `chosen` is true.
fn after(markup: &Markup, premises: &[Vec<Candidate>], chosen: Candidate) -> Vec<Vec<Candidate>> {
    let peers = markup.layout().peers(chosen.cell);
    let survives = |c: &Candidate| {
        c.cell != chosen.cell && !(c.value == chosen.value && peers.contains(&c.cell))
    };
    let open = premises.iter().filter(|options| !options.contains(&chosen));
    open.map(|options| options.iter().copied().filter(survives).collect()).collect()
}

fn can_satisfy(markup: &Markup, premises: Vec<Vec<Candidate>>) -> bool {
    let tightest = premises.iter().min_by_key(|options| options.len());
    tightest.is_none_or(|options| {
        options.iter().any(|&c| can_satisfy(markup, after(markup, &premises, c)))
    })
}
