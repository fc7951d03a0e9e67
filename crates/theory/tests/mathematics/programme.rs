use kagiru_model::{Control, Puzzle};
use kagiru_testing::{random_classics, worked_examples};
use kagiru_theory::lp::*;

use crate::{empty, example, small_puzzles, solutions, variant_puzzles};

const HALVES: &str = "
    8 6 2/5 7 2/5 1 4 3 9
    3 2/4 4/9 9/6 6/2 8 5 1 7
    9/7 7/5 1 5/9 3/4 4/3 8 2 6
    6 9/7 8 3 1 5/4 7/9 5/4 2
    7/4 3 5/9 2 4/5 6 9/7 8 1
    1 5/2 2/4 8 7 9 3 6 4/5
    4/9 8 3 5/6 9/6 2 1 7 5/4
    2 9/4 7 1 3/9 5/3 6 4/5 8
    5 1 6 4 8 7 2 9 3";

fn relax(puzzle: &Puzzle, seed: Option<u64>) -> Relaxation {
    Programme::new(puzzle).unwrap().relax(seed, Control::NONE).unwrap()
}

fn locate(puzzle: &Puzzle, text: &str) -> Membership {
    Programme::new(puzzle)
        .unwrap()
        .locate(&Point::parse(puzzle, text).unwrap(), Control::NONE)
        .unwrap()
}

#[test]
fn the_classic_programme_has_the_size_and_rank_of_the_slides() {
    let programme = Programme::new(&example("slides-opening-puzzle")).unwrap();
    assert_eq!((programme.variable_count(), programme.equation_count()), (729, 324));
    assert_eq!(programme.rank(Control::NONE), Ok(249));
    // That of a Latin square of side n is 3n^2 - 3n + 1.
    assert_eq!(Programme::new(&example("latin-not-sudoku")).unwrap().rank(Control::NONE), Ok(217));
}

#[test]
fn the_half_integral_point_is_a_vertex_that_rounding_cannot_mend() {
    let puzzle = example("slides-half-integral");
    assert_eq!(locate(&puzzle, HALVES), Membership::Vertex);
    let Point(cells) = Point::parse(&puzzle, HALVES).unwrap();
    assert_eq!(
        cells.iter().flatten().filter(|(_, weight)| weight.to_string() == "1/2").count(),
        60
    );
    let solution = solutions(&puzzle, 2).remove(0);
    let misses = solution
        .filled()
        .filter(|(cell, value)| cells[cell.index()].iter().all(|(v, _)| v != value));
    let names: Vec<String> =
        misses.map(|(cell, _)| puzzle.board().name(cell).to_string()).collect();
    assert_eq!(names, ["r2c5", "r3c2", "r3c5", "r5c1", "r5c3", "r7c4"]);

    for (right, wrong) in
        [("2/5", "2/4"), ("2/5", "2:0.5+5:0.499999999999999999999"), ("8 6", "6 8")]
    {
        let found = locate(&puzzle, &HALVES.replacen(right, wrong, 1));
        assert!(matches!(found, Membership::Outside(_)), "{wrong}");
    }
    assert_eq!(locate(&empty("2x2", &[]), &"1/2/3/4 ".repeat(16)), Membership::Mixture);
    for damaged in ["2/2", "2/0", "2:1/0", "2:", "2 5"] {
        assert!(Point::parse(&puzzle, &HALVES.replacen("2/5", damaged, 1)).is_err(), "{damaged}");
    }
}

#[test]
fn that_relaxation_also_has_a_vertex_with_thirds() {
    let puzzle = example("slides-half-integral");
    let has_thirds = |seed| {
        let Relaxation::Open(point) = relax(&puzzle, Some(seed)) else {
            panic!("it has many points")
        };
        let entries: Vec<String> =
            puzzle.board().cells().map(|c| point.entry(&puzzle, c)).collect();
        assert_eq!(locate(&puzzle, &entries.join(" ")), Membership::Vertex);
        point.0.iter().flatten().any(|(_, weight)| *weight.denom() == 3.into())
    };
    assert!((0..100).any(has_thirds));
}

#[test]
fn the_relaxation_fixes_the_puzzles_that_the_corrections_say() {
    for name in
        ["crook-shortz-301", "seventeen-clues", "slides-opening-puzzle", "batar-walkthrough"]
    {
        let Relaxation::Fixed(point) = relax(&example(name), None) else { panic!("{name}") };
        assert!(example(name).accepts(&point.grid()));
    }
    for name in ["crook-mepham-diabolical", "inkala-2012", "ai-escargot", "slides-half-integral"] {
        assert!(matches!(relax(&example(name), None), Relaxation::Open(p) if !p.grid().is_full()));
    }
    for name in ["herzberg-murty-two-solutions", "herzberg-murty-end-position"] {
        assert!(matches!(relax(&example(name), None), Relaxation::Open(p) if p.grid().is_full()));
    }
    assert_eq!(relax(&example("batar-walkthrough-unrepaired"), None), Relaxation::Infeasible);
}

#[test]
fn verdicts_agree_with_the_reference() {
    let classics = random_classics(100, 4).into_iter().map(|grid| Puzzle::classic(&grid).unwrap());
    let classics = classics.filter(|puzzle| puzzle.givens().filled().count() > 20);
    for puzzle in small_puzzles(300).into_iter().chain(classics) {
        let all = solutions(&puzzle, 2);
        let (found, _) = solve(&puzzle, true, Control::NONE).unwrap();
        assert_eq!(found.count, all.len() as u64);
        assert!(found.first.is_none_or(|grid| puzzle.accepts(&grid)));
        match relax(&puzzle, None) {
            Relaxation::Infeasible => assert_eq!(all, []),
            Relaxation::Fixed(point) => assert_eq!(all, [point.grid()]),
            Relaxation::Open(point) => {
                assert_eq!(
                    Programme::new(&puzzle).unwrap().locate(&point, Control::NONE),
                    Ok(Membership::Vertex)
                );
                assert!(!point.grid().is_full() || all.len() == 2);
            }
        }
    }
}

#[test]
fn branching_finishes_the_papers_puzzles() {
    for example in worked_examples().iter().filter(|e| e.puzzle.board().cell_count() <= 81) {
        let (found, _) = solve(&example.puzzle, true, Control::NONE).unwrap();
        assert_eq!(found.count, example.count.unwrap_or(2).min(2), "{}", example.name);
        assert!(found.first.is_none_or(|grid| example.puzzle.accepts(&grid)));
    }
    assert!(solve(&example("inkala-2012"), true, Control::stop_when(&|| true)).unwrap().0.stopped);
}

#[test]
fn no_rule_is_left_out_in_silence() {
    let mut answered = 0;
    for puzzle in variant_puzzles() {
        let Ok((found, _)) = solve(&puzzle, true, Control::NONE) else { continue };
        assert_eq!(found.count, solutions(&puzzle, 2).len() as u64);
        assert!(found.first.is_none_or(|grid| puzzle.accepts(&grid)));
        let Ok(programme) = Programme::new(&puzzle) else { continue };
        match programme.relax(None, Control::NONE).unwrap() {
            Relaxation::Infeasible => assert_eq!(found.count, 0),
            Relaxation::Fixed(point) | Relaxation::Open(point) => {
                assert!(!point.grid().is_full() || puzzle.accepts(&point.grid()));
            }
        }
        answered += 1;
    }
    assert!(answered > 3, "{answered}");
}
