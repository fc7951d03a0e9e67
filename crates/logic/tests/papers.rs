//! The papers' methods, against the worked examples of Silventoinen (2012, after Crook 2009),
//! Batar (2021) and a set of German lecture slides.

use kagiru_logic::{
    Candidate, LogicError, Markup, Method, Path, Pattern, Plan, Step, Technique, Wording,
};
use kagiru_model::{Control, Grid, Puzzle, Value};
use kagiru_testing::worked_examples;

const SHORTZ: &str = "crook-shortz-301";
const MEPHAM: &str = "crook-mepham-diabolical";
const SEVENTEEN: &str = "seventeen-clues";
const INKALA: &str = "inkala-2012";
const ESCARGOT: &str = "ai-escargot";
const OPENING: &str = "slides-opening-puzzle";
const HALF_INTEGRAL: &str = "slides-half-integral";
const BATAR: &str = "batar-walkthrough";
const ALL: [&str; 8] = [SHORTZ, MEPHAM, SEVENTEEN, INKALA, ESCARGOT, OPENING, HALF_INTEGRAL, BATAR];

fn puzzle(name: &str) -> Puzzle {
    worked_examples().into_iter().find(|example| example.name == name).unwrap().puzzle
}

fn path(name: &str, method: Method) -> Path {
    Plan::new(method).explain(&puzzle(name), None, Control::NONE).unwrap()
}

fn blanks(grid: &Grid) -> usize {
    grid.iter().filter(Option::is_none).count()
}

fn conclusions<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Vec<String> {
    let any = puzzle(MEPHAM);
    steps.into_iter().map(|step| Wording::new(&any).conclusions(step)).collect()
}

fn choosing(choices: &[(&str, usize)]) -> Result<Path, LogicError> {
    let mepham = puzzle(MEPHAM);
    let choice = |&(cell, digit): &(&str, usize)| {
        Candidate::new(mepham.board().parse_cell(cell).unwrap(), Value::new(digit - 1))
    };
    let plan = Plan { choices: choices.iter().map(choice).collect(), ..Plan::new(Method::Crook) };
    plan.explain(&mepham, None, Control::NONE)
}

fn is_turn(step: &&Step) -> bool {
    matches!(step.technique, Technique::Choice | Technique::DeadEnd)
}

#[test]
fn the_incomplete_methods_stop_where_the_papers_do() {
    let left_by = |method| ALL.map(|name| blanks(&path(name, method).grid));
    assert_eq!(left_by(Method::Scan), [51, 43, 43, 60, 57, 0, 30, 0]);
    assert_eq!(left_by(Method::Muneta), [0, 43, 0, 60, 57, 0, 30, 0]);
    assert_eq!(
        left_by(Method::Eppstein).map(|left| left == 0),
        ALL.map(|name| name != INKALA && name != ESCARGOT)
    );
}

#[test]
fn cross_hatching_alone_finishes_batars_puzzle() {
    let steps = path(BATAR, Method::Scan).steps;
    assert!(steps.iter().map(|step| step.technique).eq([Technique::CrossHatch; 49]));
}

#[test]
fn the_complete_methods_finish_every_puzzle() {
    for name in ALL {
        assert!(puzzle(name).accepts(&path(name, Method::Crook).grid));
        let mut markup = Markup::new(&puzzle(name));
        for step in path(name, Method::Simplest).steps {
            markup.verify(&step).unwrap();
            markup.apply(&step);
        }
        assert!(puzzle(name).accepts(markup.grid()));
    }
}

#[test]
fn crook_finds_the_forced_numbers_before_the_markup() {
    let forced = |name| {
        let steps = path(name, Method::Crook).steps;
        let mut found =
            conclusions(steps.iter().take_while(|step| step.pattern != Pattern::Markup));
        found.sort();
        found.join(" ")
    };
    assert_eq!(forced(SHORTZ), "r2c3=1 r2c6=9");
    assert_eq!(forced(MEPHAM), "r1c1=2 r1c3=5 r2c4=8 r2c5=6 r5c5=8 r6c6=6 r7c4=5 r9c7=6 r9c9=2");
    assert_eq!(path(SHORTZ, Method::Crook).steps.iter().filter(is_turn).count(), 0);
}

#[test]
fn crook_replays_the_choices_of_the_thesis() {
    let path = choosing(&[("r2c1", 4), ("r7c8", 4)]).unwrap();
    let turns: Vec<_> = path.steps.iter().filter(is_turn).collect();
    assert_eq!(conclusions(turns.iter().copied()), ["r2c1=4", "r7c8=4", "r7c8<>4"]);
    let trails: Vec<_> =
        turns.iter().filter_map(|step| step.trail).map(|t| (t.path, t.number)).collect();
    // 53 cells are blank at the start, 43 at the first choice and 40 at the second.
    assert_eq!(trails, [(1, Some(11)), (2, Some(14)), (1, None)]);
    assert_eq!(path.steps.last().unwrap().trail.unwrap().number, Some(53));
    assert!(puzzle(MEPHAM).accepts(&path.grid));
}

#[test]
fn other_choices_go_as_the_thesis_says() {
    let turns = |choices| conclusions(choosing(choices).unwrap().steps.iter().filter(is_turn));
    assert_eq!(turns(&[("r2c1", 7)])[..2], ["r2c1=7", "r2c1<>7"]);
    for enough in [&[("r4c2", 8)], &[("r7c8", 8)], &[("r8c3", 8)], &[("r8c9", 4)], &[("r9c4", 9)]] {
        assert_eq!(turns(enough).len(), 1);
    }
}

#[test]
fn a_choice_that_cannot_be_made_is_named() {
    let message = |choices| choosing(choices).unwrap_err().to_string();
    assert!(message(&[("r2c1", 5)]).starts_with("cannot choose r2c1=5: it is not a candidate"));
    assert!(message(&[("r7c8", 8), ("r2c1", 4)]).ends_with("solved without it"));
}

#[test]
fn eppsteins_solver_uses_the_rules_that_his_program_does() {
    let rules = |name| {
        let mut used: Vec<_> =
            path(name, Method::Eppstein).steps.iter().map(|step| step.technique).collect();
        used.sort();
        used.dedup();
        used.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(" ")
    };
    let expected = [
        "locate eliminate align pair subproblem",
        "locate eliminate align pair subproblem nishio repeat",
        "locate eliminate align pair",
        "locate",
        "locate pair nishio",
        "locate",
    ];
    assert_eq!([SHORTZ, MEPHAM, SEVENTEEN, OPENING, HALF_INTEGRAL, BATAR].map(rules), expected);
}

#[test]
fn a_path_that_is_stopped_keeps_its_steps() {
    let polls = std::sync::atomic::AtomicUsize::new(0);
    let is_late = || polls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 200;
    let plan = Plan::new(Method::Simplest);
    let Err(LogicError::CutShort(part)) =
        plan.explain(&puzzle(ESCARGOT), None, Control::stop_when(&is_late))
    else {
        panic!("the path takes more polls than that");
    };
    assert!(
        !part.steps.is_empty() && path(ESCARGOT, Method::Simplest).steps.starts_with(&part.steps)
    );
}

#[test]
fn the_novel_steps_are_few_and_conclude_all_that_the_others_do() {
    let puzzle = puzzle(SHORTZ);
    let techniques = "singles,intersections,subsets,chains".parse().unwrap();
    let all = kagiru_logic::all_steps(&puzzle, None, techniques, Control::NONE).unwrap();
    let novel = kagiru_logic::novel_steps(&all, puzzle.layout());
    let [mut after_all, mut after_novel] = [Markup::new(&puzzle), Markup::new(&puzzle)];
    all.iter().for_each(|step| after_all.apply(step));
    novel.iter().for_each(|step| after_novel.apply(step));
    assert!(novel.len() * 2 < all.len(), "{} of {}", novel.len(), all.len());
    assert_eq!(after_all, after_novel);
}
