//! The papers' measures on the papers' puzzles.

use kagiru_logic::{Method, Plan, Technique};
use kagiru_model::{Control, Grid, Layout, Puzzle, Shape};
use kagiru_rating::measures::{ClueBand, Eppstein, blanks, clues, clustering, inkala};
use kagiru_search::Solutions;
use kagiru_testing::{classic_line, worked_examples};

fn example(name: &str) -> Puzzle {
    worked_examples().into_iter().find(|example| example.name == name).unwrap().puzzle
}

fn solution(puzzle: &Puzzle) -> Grid {
    Solutions::new(puzzle).tally(1, Control::NONE).first.unwrap()
}

#[test]
fn eppsteins_score_and_batars_band_are_those_of_the_worked_examples() {
    for (name, score, level, band) in [
        ("crook-shortz-301", Some(5), "moderate", Some("hard")),
        ("crook-mepham-diabolical", Some(15), "difficult", Some("medium")),
        ("seventeen-clues", Some(2), "moderate", None),
        ("inkala-2012", None, "impossible", Some("hard")),
        ("ai-escargot", None, "impossible", Some("hard")),
        ("slides-opening-puzzle", Some(0), "easy", Some("medium")),
        ("slides-half-integral", Some(4), "moderate", Some("easy")),
        ("batar-walkthrough", Some(0), "easy", Some("medium")),
    ] {
        let puzzle = example(name);
        let found = Eppstein::of(&puzzle, None, Control::NONE).unwrap();
        assert_eq!((found.score(), found.level().name()), (score, level), "{name}");
        assert_eq!(ClueBand::of(&puzzle).map(ClueBand::name), band, "{name}");
    }
    assert_eq!(ClueBand::of(&example("muneta-16x16-1")), None);
}

/// Each line is a puzzle and the rules that PADS uses on it, without and with uniqueness.
#[test]
fn the_rules_used_are_those_of_his_program() {
    for line in include_str!("measures-eppstein.txt").lines().filter(|line| !line.starts_with('#'))
    {
        let puzzle = Puzzle::classic(&classic_line(line)).unwrap();
        let rules = [None, Some(&solution(&puzzle))].map(|known| {
            let found = Eppstein::of(&puzzle, known, Control::NONE).unwrap();
            let names = found.rules.iter().map(Technique::name);
            Vec::from_iter(names.chain((!found.is_finished).then_some("stuck"))).join(",")
        });
        assert_eq!(rules.join(" "), line[82..], "{line}");
    }
}

#[test]
fn inkalas_sum_counts_a_single_as_one_and_grows_with_the_links() {
    let sum = |puzzle: &Puzzle| inkala(puzzle, &solution(puzzle), Control::NONE).unwrap();
    assert_eq!(sum(&example("batar-walkthrough")), 49.0);

    let puzzle = example("seventeen-clues");
    let path = Plan::new(Method::Simplest).explain(&puzzle, None, Control::NONE).unwrap();
    let weight = |name: &str| match name {
        "full-house" | "hidden-single" | "naked-single" => 1.0,
        "pointing" | "claiming" => 2.3,
        "naked-pair" | "hidden-pair" | "locked-pair" => 2.3 * 2.3,
        other => panic!("{other}"),
    };
    let expected: f64 = path.steps.iter().map(|step| weight(step.technique.name())).sum();
    assert!(expected > 64.0 && (sum(&puzzle) - expected).abs() < 1e-9);

    let sums =
        ["batar-walkthrough", "crook-mepham-diabolical", "ai-escargot"].map(|n| sum(&example(n)));
    assert!(sums.is_sorted() && sums[2] > 1000.0, "{sums:?}");
}

#[test]
fn clustering_compares_touching_clues_with_chance() {
    let layout = Layout::sudoku(Shape::new(2, 2).unwrap(), vec![]).unwrap();
    let with = |cells: &[usize]| {
        let codes: Vec<u8> = (0..16).map(|cell| cells.contains(&cell).into()).collect();
        Puzzle::new(layout.clone(), Grid::from_codes(&codes)).unwrap()
    };
    // 24 of the 120 pairs of cells touch, and the end of a row does not touch the next.
    assert_eq!(clustering(&with(&[0, 1])), Some(5.0));
    assert_eq!(clustering(&with(&[3, 4])), Some(0.0));
    assert_eq!(clustering(&with(&Vec::from_iter(0..16))), Some(1.0));
    assert_eq!(clustering(&with(&[7])), None);
    assert_eq!((clues(&with(&[3, 4])), blanks(&with(&[3, 4]))), (2, 14));
}
