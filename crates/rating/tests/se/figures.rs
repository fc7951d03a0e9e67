//! Figures that Sukaku Explainer gives, and ceilings, profiles and stops.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use kagiru_logic::{Family, LogicError, Technique, TechniqueSet};
use kagiru_model::{Cell, Control, Layout, Puzzle, Random};
use kagiru_rating::{
    Score,
    se::{Ending, Rater},
};
use kagiru_testing::{classic_line, random_classics, worked_examples};

use crate::{checked, only_solution};

/// Each puzzle, with its rating, pearl and diamond, and its number of steps.
fn cases() -> impl Iterator<Item = (Puzzle, [Score; 3], usize)> {
    include_str!("oracle.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let fields: Vec<_> = line.split(' ').collect();
        let scores = [1, 2, 3].map(|field| fields[field].parse().unwrap());
        (Puzzle::classic(&classic_line(line)).unwrap(), scores, fields[4].parse().unwrap())
    })
}

fn example(name: &str) -> Puzzle {
    worked_examples().into_iter().find(|example| example.name == name).unwrap().puzzle
}

fn rater() -> Rater {
    Rater::new(&Layout::classic())
}

#[test]
fn each_rung_gives_the_figures_of_the_oracle() {
    use Technique::*;
    let mut rater = rater();
    let mut used = TechniqueSet::EMPTY;
    for (puzzle, scores, steps) in cases() {
        let (path, rating) = checked(&mut rater, &puzzle);
        let figures = ([rating.hardest, rating.pearl, rating.diamond], path.steps.len());
        assert_eq!(figures, (scores, steps), "{:?}", puzzle.givens());
        used = used | path.steps.iter().map(|step| step.technique).collect();
    }
    // The oracle takes many minutes for this one, so only its first steps were compared.
    let (path, _) = checked(&mut rater, &example("ai-escargot"));
    let scores = Vec::from_iter(path.steps.iter().map(|step| step.scoring.unwrap().tenths));
    assert_eq!(scores[..9], [12, 78, 78, 78, 78, 100, 100, 100, 102]);
    used = used | path.steps.iter().map(|step| step.technique).collect();
    // On a 9x9 board, direct pointing always comes before direct claiming.
    let own =
        Technique::ALL.iter().filter(|t| t.family() == Family::Explainer && **t != DirectClaiming);
    let shared =
        [Swordfish, Jellyfish, HiddenTriple, NakedQuad, XyzWing, UniqueRectangle3, BugPlusOne];
    for &technique in own.chain(&shared) {
        assert!(used.contains(technique), "no case uses {technique}");
    }
}

#[test]
fn a_ceiling_gives_the_rating_or_a_true_bound_above_itself() {
    let mut rater = rater();
    for (puzzle, [hardest, pearl, _], _) in cases().filter(|case| case.1[0].tenths() < 90) {
        let mut blanks = usize::MAX;
        let near = [hardest.tenths() - 1, hardest.tenths()];
        let mut ceilings = Vec::from_iter((0..90).step_by(7).chain(near).map(Score::from_tenths));
        ceilings.sort();
        for ceiling in ceilings {
            let rating = rater.rate(&puzzle, ceiling, Control::NONE);
            if ceiling >= hardest {
                assert_eq!((rating.ending, rating.hardest), (Ending::Solved, hardest));
            } else {
                assert_eq!(rating.ending, Ending::AboveCeiling);
                assert!(ceiling < rating.hardest && rating.hardest <= hardest, "{rating:?}");
                assert!(rating.pearl <= pearl && (1..=blanks).contains(&rating.blanks_left));
                assert_eq!(rater.profile(&puzzle, ceiling, Control::NONE).rating, rating);
            }
            blanks = rating.blanks_left;
        }
    }
}

#[test]
fn the_shortcuts_change_no_figure_of_the_whole_path() {
    let mut rater = rater();
    let layout = Layout::classic();
    let mut with_chains = 0;
    for (seed, (puzzle, ..)) in (0..).zip(cases()) {
        // Each further clue gives another puzzle, of any rating below.
        let solution = only_solution(&puzzle).unwrap();
        let mut givens = puzzle.givens().clone();
        for cell in Random::new(seed).permutation(81).into_iter().take(5).map(Cell::new) {
            givens.set(cell, solution.get(cell));
            let puzzle = Puzzle::new(layout.clone(), givens.clone()).unwrap();
            let ceiling = Score::from_tenths(89);
            let rating = rater.rate(&puzzle, ceiling, Control::NONE);
            assert_eq!(rating, rater.profile(&puzzle, ceiling, Control::NONE).rating, "{givens:?}");
            with_chains += usize::from(rating.hardest.tenths() >= 70);
        }
    }
    assert!(with_chains >= 20, "only {with_chains} need chains");
}

#[test]
fn a_profile_counts_the_steps_and_the_bottlenecks() {
    let mut rater = rater();
    for (puzzle, _, steps) in cases().filter(|case| case.1[0].tenths() < 80) {
        let profile = rater.profile(&puzzle, Score::MAX, Control::NONE);
        assert_eq!(profile.steps as usize, steps);
        assert_eq!(profile.rating, rater.rate(&puzzle, Score::MAX, Control::NONE));
    }
    // With singles alone, a bottleneck is a position where they can fill just one cell.
    let singles = "singles".parse().unwrap();
    let mut total = 0;
    for givens in random_classics(400, 3) {
        let puzzle = Puzzle::classic(&givens).unwrap();
        let profile = only_solution(&puzzle)
            .map(|_| rater.profile(&puzzle, "1.5".parse().unwrap(), Control::NONE));
        total += profile.map_or(0, |profile| count_again(&mut rater, &puzzle, singles, &profile));
    }
    for (puzzle, ..) in cases().filter(|case| case.1[0].tenths() <= 15) {
        let profile = rater.profile(&puzzle, Score::MAX, Control::NONE);
        total += count_again(&mut rater, &puzzle, singles, &profile);
    }
    assert!(total > 0);
}

fn count_again(
    rater: &mut Rater,
    puzzle: &Puzzle,
    singles: TechniqueSet,
    profile: &kagiru_rating::se::Profile,
) -> u32 {
    let mut markup = kagiru_logic::Markup::new(puzzle);
    let mut count = 0;
    let steps = rater.path(puzzle, Control::NONE).unwrap().steps;
    for (index, step) in steps.iter().enumerate().take(profile.steps as usize) {
        let all = kagiru_logic::all_steps(&markup.played(puzzle), None, singles, Control::NONE);
        let is_only = all.unwrap().iter().all(|other| other.placements == step.placements);
        count += u32::from(is_only && index + 1 < steps.len());
        markup.apply(step);
    }
    assert_eq!(profile.bottlenecks, count);
    count
}

#[test]
fn a_stop_leaves_a_lower_bound_and_a_rater_that_still_works() {
    let mut rater = rater();
    let puzzle = example("ai-escargot");
    let polls = AtomicUsize::new(0);
    let should_stop = || polls.fetch_add(1, Relaxed) >= 400;
    let rating = rater.rate(&puzzle, Score::MAX, Control::stop_when(&should_stop));
    assert_eq!(rating.ending, Ending::Stopped);
    assert!((90..=105).contains(&rating.hardest.tenths()), "{rating:?}");

    polls.store(0, Relaxed);
    let cut = rater.path(&puzzle, Control::stop_when(&should_stop));
    assert!(matches!(cut, Err(LogicError::CutShort(path)) if !path.steps.is_empty()));
    let (other, [hardest, ..], _) = cases().find(|case| case.1[0].tenths() > 85).unwrap();
    assert_eq!(rater.rate(&other, Score::MAX, Control::NONE).hardest, hardest);
}

#[test]
fn a_puzzle_that_is_not_unique_ends_all_the_same() {
    let mut rater = rater();
    for givens in random_classics(82, 1) {
        let rating = rater.rate_givens(&givens, Score::MAX, Control::NONE);
        assert_eq!(rating.ending == Ending::Solved, rating.blanks_left == 0);
        if only_solution(&Puzzle::classic(&givens).unwrap()).is_some() {
            assert_eq!(rating.ending, Ending::Solved);
        }
    }
    // Missing and stray codes are blanks.
    for givens in [&[][..], &[200; 81], &[0; 81], &[0; 100]] {
        let rating = rater.rate_givens(givens, Score::MAX, Control::NONE);
        assert_eq!((rating.ending, rating.hardest), (Ending::AboveCeiling, Score::MAX));
    }
}
