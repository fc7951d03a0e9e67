//! No step is wrong, on a seeded sample of sizes and variants.

mod common;

use std::sync::{Arc, LazyLock};

use common::assert_sound;
use kagiru_logic::{
    Markup, Method, Plan, Sketch, Step, Technique, TechniqueSet, Wording, all_steps,
};
use kagiru_model::{
    Board, Boxes, Cell, Control, Draft, Grid, Layout, Puzzle, Random, Rule, Setup, Shape, Value,
    ValueRange, ValueSet,
};

fn sudoku(rows: usize, columns: usize, rules: &[Rule]) -> Arc<Layout> {
    Layout::sudoku(Shape::new(rows, columns).unwrap(), rules.to_vec()).unwrap()
}

fn square(side: usize, boxes: Boxes) -> Arc<Layout> {
    Layout::new(Setup::square(side, boxes, Vec::new()).unwrap()).unwrap()
}

/// Each layout, with the number of puzzles to try on it.
fn layouts() -> Vec<(Arc<Layout>, u64)> {
    let cage = |cells: &[usize]| Rule::Group(cells.iter().copied().map(Cell::new).collect());
    // Its rows are houses, and its columns and boxes only groups.
    let (board, values) = (Board::new(4, 6).unwrap(), ValueRange::new(1, 6).unwrap());
    let strip = Setup {
        board,
        values,
        boxes: Boxes::Regular(Shape::new(2, 2).unwrap()),
        rules: Vec::new(),
    };
    let regions =
        ["aaabbbb", "aacccbb", "adcccbe", "adddcee", "fdddeee", "ffffgge", "ffggggg"].concat();
    vec![
        (sudoku(2, 2, &[]), 20),
        (sudoku(2, 3, &[]), 60),
        (sudoku(2, 4, &[]), 20),
        (sudoku(3, 3, &[]), 30),
        (sudoku(3, 4, &[]), 1),
        (sudoku(2, 3, &[Rule::Diagonal]), 30),
        (sudoku(2, 3, &[Rule::AntiKnight]), 30),
        (sudoku(3, 3, &[Rule::Diagonal]), 2),
        (sudoku(3, 3, &[Rule::Windoku]), 2),
        (sudoku(3, 3, &[Rule::AntiKing]), 2),
        (sudoku(3, 3, &[Rule::DisjointGroups]), 2),
        (sudoku(3, 3, &[Rule::ModularMagic]), 1),
        (sudoku(3, 3, &[Rule::SemiMagic]), 1),
        (sudoku(2, 2, &[Rule::DionCube]), 10),
        (sudoku(2, 2, &[Rule::DionCubeFaces]), 10),
        (sudoku(2, 3, &[cage(&[2, 3, 9, 14, 15]), cage(&[19, 25, 26, 27]), cage(&[22, 29])]), 40),
        (square(7, Boxes::None), 15),
        (square(7, Boxes::Irregular(regions.bytes().map(u16::from).collect())), 15),
        (Layout::new(strip).unwrap(), 60),
    ]
}

/// A minimal Sukaku: each of its clues says that a cell is not some value.
fn sukaku(layout: &Arc<Layout>, solution: &Grid, random: &mut Random) -> Puzzle {
    let with = |marks: &[ValueSet]| {
        let draft = Draft::new(layout.clone(), Grid::blank(marks.len()));
        let marks = Some(marks.iter().copied().map(Some).collect());
        Draft { marks, marks_are_givens: true, ..draft }.finish().unwrap()
    };
    let mut marks: Vec<_> = solution.filled().map(|(_, value)| ValueSet::only(value)).collect();
    for clue in random.permutation(marks.len() * layout.values().count()) {
        let mut looser = marks.clone();
        looser[clue % marks.len()].insert(Value::new(clue / marks.len()));
        if common::solution(&with(&looser)).is_some() {
            marks = looser;
        }
    }
    with(&marks)
}

/// Minimal puzzles, with their solutions.
static SAMPLE: LazyLock<Vec<(Puzzle, Grid)>> = LazyLock::new(|| {
    let mut sample = Vec::new();
    for (layout, count) in layouts() {
        for index in 0..count {
            let random = &mut Random::for_item(5, index);
            let grid = kagiru_generate::grid(&layout, random, Control::NONE).unwrap();
            let givens = kagiru_generate::givens(&layout, &grid, random, Control::NONE).unwrap();
            if grid.cell_count() <= 36 && index % 4 == 0 {
                sample.push((sukaku(&layout, &grid, random), grid.clone()));
            }
            sample.push((Puzzle::new(layout.clone(), givens).unwrap(), grid));
        }
    }
    sample
});

fn replay(plan: &Plan, puzzle: &Puzzle, solution: &Grid, is_pruned: bool) -> Markup {
    let mut path = plan.explain(puzzle, Some(solution), Control::NONE).unwrap();
    if is_pruned {
        path.keep_essential(puzzle.layout());
    }
    let mut markup = Markup::new(puzzle);
    for step in &path.steps {
        assert!(plan.techniques.contains(step.technique));
        assert_sound(puzzle, &markup, step, solution);
        markup.apply(step);
    }
    assert_eq!(markup.grid(), &path.grid);
    markup
}

#[test]
fn every_puzzle_gets_a_sound_path_to_its_solution_whole_or_pruned() {
    for (puzzle, solution) in &*SAMPLE {
        for is_pruned in [false, true] {
            assert_eq!(
                replay(&Plan::new(Method::Simplest), puzzle, solution, is_pruned).grid(),
                solution
            );
        }
    }
}

#[test]
fn skimming_changes_no_step_but_singles() {
    use Technique::{Eliminate, FullHouse, HiddenSingle, Locate, NakedSingle};
    let singles = TechniqueSet::of(&[FullHouse, HiddenSingle, NakedSingle, Locate, Eliminate]);
    let summary = |steps: Vec<Step>| {
        let hardest = steps.iter().map(|step| step.technique).max();
        let needs_naked = steps.iter().any(|step| step.technique == Eliminate);
        let placed: usize = steps.iter().map(|step| step.placements.len()).sum();
        let others = Vec::from_iter(steps.into_iter().filter(|s| !singles.contains(s.technique)));
        (hardest, needs_naked, placed, others)
    };
    for (puzzle, solution) in &*SAMPLE {
        for plan in [Method::Simplest, Method::Eppstein].map(Plan::new) {
            let path = plan.explain(puzzle, Some(solution), Control::NONE).unwrap();
            let mut steps = Vec::new();
            let end = plan.skim(puzzle, Some(solution), Control::NONE, &mut |s| steps.push(s));
            assert_eq!((end.unwrap(), summary(steps)), (path.grid, summary(path.steps)));
        }
    }
}

#[test]
fn nets_alone_finish_what_singles_cannot() {
    let techniques = "singles,rules,forcing-net,nested-forcing-net".parse().unwrap();
    let plan = Plan { techniques, ..Plan::new(Method::Simplest) };
    for (puzzle, solution) in SAMPLE.iter().filter(|(_, grid)| grid.cell_count() <= 64) {
        assert_eq!(replay(&plan, puzzle, solution, false).grid(), solution);
    }
}

#[test]
fn the_papers_methods_are_sound_and_crooks_always_finishes() {
    for (puzzle, solution) in &*SAMPLE {
        for method in [Method::Scan, Method::Muneta, Method::Eppstein] {
            replay(&Plan::new(method), puzzle, solution, false);
        }
        let crook = Plan::new(Method::Crook).explain(puzzle, None, Control::NONE).unwrap();
        assert_eq!(&crook.grid, solution);
    }
}

#[test]
fn every_step_on_offer_is_sound_and_has_words_and_a_picture() {
    use Technique::{
        FinnedMutantJellyfish, LargeFrankenFish, LargeMutantFish, NestedForcingNet,
        SiameseMutantFish,
    };
    let slow = [
        FinnedMutantJellyfish,
        SiameseMutantFish,
        LargeFrankenFish,
        LargeMutantFish,
        NestedForcingNet,
    ];
    let quick: TechniqueSet =
        Technique::ALL.iter().copied().filter(|each| !slow.contains(each)).collect();
    let mut seen = TechniqueSet::EMPTY;
    for (puzzle, solution) in &*SAMPLE {
        let singles = Plan {
            techniques: "singles,rules,intersections".parse().unwrap(),
            ..Plan::new(Method::Simplest)
        };
        let markup = replay(&singles, puzzle, solution, false);
        let is_small = solution.cell_count() <= 36;
        let techniques = if is_small { quick | TechniqueSet::of(&slow) } else { quick };
        let played = markup.played(puzzle);
        let markup = Markup::new(&played);
        for step in all_steps(&played, Some(solution), techniques, Control::NONE).unwrap() {
            assert_sound(puzzle, &markup, &step, solution);
            let wording = Wording::new(puzzle);
            assert!(wording.text(&step).ends_with('.') && wording.where_to_look(&step).len() > 12);
            assert!(!Sketch::of(&step, puzzle.layout()).values.is_empty());
            seen = seen.with(step.technique);
        }
    }
    assert!(seen.iter().count() >= 70, "the sample shows only {seen:?}");
}
