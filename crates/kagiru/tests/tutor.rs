//! Hints and explanations through the public library.

use std::time::Duration;

use kagiru::{Method, Puzzle, Refusal, Solver, Tutor};

/// Michael Mepham's puzzle, from Crook (2009).
const MEPHAM: &str =
    ".9.7..86..31..5.2.8.6........7.5...6...3.7...5...1.7........1.9.2.6..35..54..8.7.";

fn mepham() -> Puzzle {
    MEPHAM.parse().unwrap()
}

#[test]
fn an_explanation_places_each_blank_of_the_solution_once() {
    let (explanation, answer) = (Tutor::new().explain(&mepham()).unwrap(), mepham().solve());
    assert_eq!(Some(&explanation.grid), answer.solution());
    let placements: Vec<_> = explanation.steps.iter().flat_map(|step| step.placements()).collect();
    assert_eq!(placements.len(), 53);
    assert!(placements.iter().all(|p| explanation.grid.number(p.row, p.column) == Some(p.number)));
}

#[test]
fn uniqueness_can_be_switched_off() {
    let uses_it = |tutor: Tutor| {
        let steps = tutor.method(Method::Eppstein).explain(&mepham()).unwrap().steps;
        steps.iter().any(|step| step.technique() == "rectangle")
    };
    assert_eq!(
        [true, false].map(|allowed| uses_it(Tutor::new().uniqueness(allowed))),
        [true, false]
    );
}

#[test]
fn mistakes_come_before_any_step() {
    // r1c1 is entered as 1 and is 2, and r1c3 has lost its 5.
    let played: Puzzle = format!(":0000:x:+1{}:513:::", &MEPHAM[1..]).parse().unwrap();
    let Err(Refusal::Mistakes { wrong_entries, wrong_marks, .. }) = Tutor::new().hint(&played)
    else {
        panic!("there are mistakes");
    };
    let found: Vec<_> =
        wrong_entries.iter().chain(&wrong_marks).map(|c| (c.row, c.column, c.number)).collect();
    assert_eq!((wrong_entries.len(), found), (1, vec![(0, 0, 1), (0, 2, 5)]));
}

#[test]
fn each_refusal_has_its_cause() {
    let explain = |tutor: Tutor, text: &str| tutor.explain(&text.parse().unwrap()).unwrap_err();
    assert_eq!(explain(Tutor::new(), &".".repeat(81)), Refusal::Multiple);
    assert_eq!(explain(Tutor::new(), &MEPHAM.replacen('.', "9", 1)), Refusal::NoSolution);
    assert_eq!(
        explain(Tutor::new().solver(Solver::new().timeout(Duration::ZERO)), MEPHAM),
        Refusal::Stopped
    );
    for guess in ["r2c1", "r0c1=4", "r2c1=x", "r2c1=5"] {
        let refusal = explain(Tutor::new().method(Method::Crook).choose(guess), MEPHAM);
        assert!(refusal.to_string().starts_with(&format!("cannot choose {guess}: ")), "{refusal}");
    }
}
