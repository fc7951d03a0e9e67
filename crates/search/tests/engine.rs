//! The general engine and the plain method against the reference solver and the papers' figures.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use kagiru_model::{
    Board, Boxes, Cell, Control, Grid, Layout, Marks, Puzzle, Random, Rule, Setup, Shape, Value,
    ValueRange, ValueSet,
};
use kagiru_search::{
    Effort, Engine, Estimate, Interruption, Settings, Solutions, allowed_values, backtrack,
    estimate,
};
use kagiru_simd::{Backend, Outcome, Search};
use kagiru_symmetry::Transform;
use kagiru_testing::{random_classics, reference::Reference, stalling_puzzles, worked_examples};

const NEVER_LEARN: Settings = Settings { conflicts_before_learning: u64::MAX, seed: None };
const ALWAYS_LEARN: Settings = Settings { conflicts_before_learning: 0, seed: None };
const OFTEN_SWITCH: Settings = Settings { conflicts_before_learning: 1, seed: Some(7) };

/// Lists solutions in short bursts, so that the engine is interrupted everywhere.
fn list(puzzle: &Puzzle, settings: Settings, limit: usize) -> Vec<Grid> {
    let mut engine =
        Engine::with_settings(puzzle.layout().clone(), allowed_values(puzzle), settings);
    let mut found = Vec::new();
    while found.len() < limit {
        match engine.advance(&mut Effort::at_most(2, Control::NONE)) {
            Ok(true) => found.push(engine.solution()),
            Ok(false) => break,
            Err(interruption) => assert_eq!(interruption, Interruption::OutOfBudget),
        }
    }
    found.sort();
    found
}

/// The same, and splits each part after each burst and each solution.
fn list_in_parts(puzzle: &Puzzle, settings: Settings, limit: usize) -> Vec<Grid> {
    let mut parts =
        vec![Engine::with_settings(puzzle.layout().clone(), allowed_values(puzzle), settings)];
    let mut found = Vec::new();
    while let Some(mut part) = parts.pop().filter(|_| found.len() < limit) {
        match part.advance(&mut Effort::slice(2, Control::NONE)) {
            Ok(true) => found.push(part.solution()),
            Ok(false) => continue,
            Err(interruption) => assert_eq!(interruption, Interruption::OutOfBudget),
        }
        parts.extend(part.split());
        parts.push(part);
    }
    found.sort();
    found
}

/// Returns whether the puzzle had few enough solutions to compare them all.
fn assert_like_reference(puzzle: &Puzzle) -> bool {
    const LIMIT: usize = 300;
    let mut expected = Reference::new(puzzle.layout().setup()).solutions(puzzle, LIMIT);
    expected.sort();
    for settings in [NEVER_LEARN, ALWAYS_LEARN, OFTEN_SWITCH] {
        let mut found = list(puzzle, settings, LIMIT);
        found.dedup();
        assert!(found.iter().all(|grid| puzzle.accepts(grid)), "{puzzle:?}");
        assert_eq!(found.len(), expected.len(), "{settings:?} on {puzzle:?}");
        assert!(found == expected || found.len() == LIMIT);
    }
    if expected.len() < LIMIT {
        for settings in [ALWAYS_LEARN, OFTEN_SWITCH] {
            assert_eq!(list_in_parts(puzzle, settings, LIMIT), expected, "{puzzle:?}");
        }
    }
    let plain = backtrack::search(puzzle, LIMIT as u64, Control::NONE).found;
    assert_eq!(plain.count, expected.len() as u64, "{puzzle:?}");
    (1..LIMIT).contains(&expected.len())
}

fn random_layout(random: &mut Random) -> Option<Arc<Layout>> {
    let (rows, columns) = [(2, 2), (2, 3), (3, 2), (1, 5), (1, 3)][random.below(5)];
    let shape = Shape::new(rows, columns).ok()?;
    let side = rows * columns;
    let height = if random.below(5) == 0 { side - rows } else { side };
    let board = Board::new(height, side).ok()?;
    let boxes = match random.below(4) {
        0 => Boxes::None,
        1 => {
            let mut labels: Vec<u16> =
                (0..board.cell_count()).map(|cell| (cell / side) as u16).collect();
            (0..3).for_each(|_| {
                labels.swap(random.below(height * side), random.below(height * side))
            });
            Boxes::Irregular(labels)
        }
        _ => Boxes::Regular(shape),
    };
    let cells = random.permutation(board.cell_count()).into_iter().map(Cell::new);
    let group = Rule::Group(cells.take(2 + random.below(side - 1)).collect());
    let rules =
        Rule::NAMED[..5].iter().cloned().chain([group]).filter(|_| random.below(4) == 0).collect();
    let values = ValueRange::new(random.below(2), side + usize::from(random.below(5) == 0)).ok()?;
    Layout::new(Setup { board, values, boxes, rules }).ok()
}

/// Some clues of one of the layout's grids, and at times pencil marks that may rule that grid out.
fn random_puzzle(layout: &Arc<Layout>, percent: usize, random: &mut Random) -> Puzzle {
    let empty = Puzzle::empty(layout.clone());
    let full = list(&empty, Settings { seed: Some(random.bits()), ..Settings::default() }, 1).pop();
    let mut draft = empty.into_draft();
    if let Some(full) = full {
        draft.givens =
            full.iter().map(|value| value.filter(|_| random.below(100) < percent)).collect();
    } else {
        // No rule here cares for labels, and plain search would try every order of the first row.
        let first_row = layout.board().cells().take(layout.board().width());
        first_row.for_each(|cell| draft.givens.set(cell, Some(Value::new(cell.index()))));
    }
    if random.below(3) == 0 {
        let mut marks = Marks::blank(draft.givens.cell_count());
        for _ in 0..4 {
            let set = layout.values().all() & ValueSet::from_bits(random.bits() | random.bits());
            marks.set(Cell::new(random.below(draft.givens.cell_count())), Some(set));
        }
        draft.marks = Some(marks);
        draft.marks_are_givens = true;
    }
    draft.finish().unwrap()
}

#[test]
fn tiny_boards_under_random_rules() {
    let mut random = Random::new(1);
    let mut compared = 0;
    for _ in 0..500 {
        if let Some(layout) = random_layout(&mut random) {
            compared +=
                usize::from(assert_like_reference(&random_puzzle(&layout, 25, &mut random)));
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn larger_boards_under_each_rule() {
    let mut random = Random::new(2);
    for (side, rules, percent) in [
        (3, vec![], 33),
        (3, vec![Rule::Windoku, Rule::Diagonal], 30),
        (3, vec![Rule::AntiKnight, Rule::AntiKing], 28),
        (3, vec![Rule::DisjointGroups], 32),
        (3, vec![Rule::ModularMagic], 10),
        (3, vec![Rule::SemiMagic], 14),
        (2, vec![Rule::DionCube], 4),
        (2, vec![Rule::DionCubeFaces], 6),
        (3, vec![Rule::DionCubeFaces], 55),
    ] {
        let layout = Layout::sudoku(Shape::new(side, side).unwrap(), rules.clone()).unwrap();
        let puzzles = (0..4).map(|_| random_puzzle(&layout, percent, &mut random));
        assert!(puzzles.filter(assert_like_reference).count() > 0, "{rules:?}");
    }
}

#[test]
fn the_papers_counts() {
    for example in worked_examples() {
        let limit = example.count.map_or(1000, |_| u64::MAX);
        let found = Solutions::new(&example.puzzle).tally(limit, Control::NONE);
        assert_eq!(found.count, example.count.unwrap_or(limit), "{}", example.name);
        assert_eq!(found.first.is_some_and(|grid| example.puzzle.accepts(&grid)), found.count > 0);
    }
    let latin = Layout::new(Setup::square(4, Boxes::None, vec![]).unwrap()).unwrap();
    assert_eq!(Solutions::new(&Puzzle::empty(latin)).tally(u64::MAX, Control::NONE).count, 576);
}

#[test]
fn clause_learning_counts_the_sixteen_by_sixteen_example() {
    let example = worked_examples().into_iter().find(|e| e.count == Some(2304)).unwrap();
    let found = list(&example.puzzle, ALWAYS_LEARN, usize::MAX);
    assert_eq!(found.len(), 2304);
    assert_eq!(found, list_in_parts(&example.puzzle, ALWAYS_LEARN, usize::MAX));
    assert_eq!(found, list(&example.puzzle, NEVER_LEARN, usize::MAX));
}

#[test]
fn the_engine_agrees_with_the_kernels() {
    for givens in random_classics(500, 3).iter().chain(&stalling_puzzles()) {
        let puzzle = Puzzle::classic(givens).unwrap();
        let count = Solutions::new(&puzzle).tally(5, Control::NONE).count;
        assert_eq!(list(&puzzle, Settings::default(), 5).len() as u64, count);
    }
}

/// Work is measured in polls, which come at least once in a few thousand guesses.
fn within_polls<T>(most: u32, work: impl FnOnce(Control<'_>) -> T) -> T {
    let polls = AtomicU32::new(0);
    work(Control::stop_when(&|| polls.fetch_add(1, Ordering::Relaxed) >= most))
}

#[test]
fn puzzles_that_stall_plain_search_are_refuted_at_once() {
    let mut random = Random::new(4);
    let stalling = stalling_puzzles();
    let stalls =
        |givens: &&_| Search::new(Backend::current(), givens).advance(100_000) == Outcome::Paused;
    assert!(stalling.iter().filter(stalls).count() >= 5);
    for givens in stalling {
        let images = (0..10).map(|_| {
            Transform::random(Shape::CLASSIC, &mut random).apply(&Grid::from_codes(&givens))
        });
        for image in images.chain([Grid::from_codes(&givens)]) {
            let puzzle = Puzzle::new(Layout::classic(), image).unwrap();
            let found = within_polls(3000, |control| Solutions::new(&puzzle).tally(2, control));
            assert_eq!((found.count, found.stopped), (0, false));
        }
    }
}

#[test]
fn too_many_values_for_their_cells_are_refuted_without_trying_each_order() {
    // Thirteen cells of one row share twelve values.
    let layout = Layout::sudoku(Shape::new(5, 5).unwrap(), vec![]).unwrap();
    let mut domains = vec![layout.values().all(); 625];
    domains[..13].fill(ValueSet::first(12));
    assert_eq!(
        Engine::new(layout, domains).advance(&mut Effort::at_most(1000, Control::NONE)),
        Ok(false)
    );
}

#[test]
fn an_empty_grid_of_each_side_is_filled() {
    let plain = (1..=64)
        .filter(|side| side % 7 < 2 || *side < 13)
        .map(|side| (Shape::squarest(side).unwrap(), vec![]));
    let others = [
        (9, 7, vec![]),
        (2, 32, vec![]),
        (3, 3, vec![Rule::DionCube]),
        (6, 6, vec![Rule::Diagonal]),
    ];
    for (shape, rules) in
        plain.chain(others.map(|(r, c, rules)| (Shape::new(r, c).unwrap(), rules)))
    {
        let puzzle = Puzzle::empty(Layout::sudoku(shape, rules).unwrap());
        let mut engine = Engine::new(puzzle.layout().clone(), allowed_values(&puzzle));
        assert_eq!(engine.advance(&mut Effort::at_most(1000, Control::NONE)), Ok(true), "{shape}");
        assert!(puzzle.accepts(&engine.solution()));
    }
}

#[test]
fn every_search_obeys_the_stop_handle() {
    for layout in [Layout::classic(), Layout::sudoku(Shape::new(4, 4).unwrap(), vec![]).unwrap()] {
        let puzzle = Puzzle::empty(layout);
        assert!(
            within_polls(50, |control| Solutions::new(&puzzle).tally(u64::MAX, control)).stopped
        );
        assert!(
            within_polls(50, |control| backtrack::search(&puzzle, u64::MAX, control)).found.stopped
        );
        assert!(within_polls(5, |control| estimate(&puzzle, u64::MAX, 1, control)).is_err());
    }
}

#[test]
fn the_interval_of_an_estimate_mostly_holds_the_true_count() {
    let layout =
        |rows, columns, rules| Layout::sudoku(Shape::new(rows, columns).unwrap(), rules).unwrap();
    for (layout, count) in [
        (layout(3, 3, vec![]), 6.670_903_752e21_f64),
        (layout(2, 3, vec![]), 28_200_960.0),
        (layout(3, 3, vec![Rule::SemiMagic]), 5_971_968.0),
    ] {
        let puzzle = Puzzle::empty(layout);
        let covers = |&seed: &u64| match estimate(&puzzle, 1000, seed, Control::NONE) {
            Ok(Estimate::Sampled(found)) => {
                assert!(found.high.log10 - found.low.log10 < 0.3, "{found:?}");
                (found.low.log10 - 1e-9..found.high.log10 + 1e-9).contains(&count.log10())
            }
            other => panic!("{other:?}"),
        };
        assert!((0..5).filter(covers).count() >= 4, "{count}");
    }
    let small = Puzzle::empty(layout(2, 2, vec![]));
    assert_eq!(estimate(&small, 1000, 1, Control::NONE), Ok(Estimate::Exact(288)));
}

#[test]
fn the_plain_method_draws_its_tree() {
    let example = |name| worked_examples().into_iter().find(|e| e.name == name).unwrap().puzzle;
    let puzzle = example("herzberg-murty-two-solutions");
    let trace = backtrack::search(&puzzle, 2, Control::NONE);
    assert_eq!((trace.nodes, trace.dead_ends, trace.found.count), (3, 0, 2));
    assert_eq!(trace.tree[2].guess, Some((0, puzzle.board().cell(5, 4), Value::new(8))));
    assert!(trace.to_dot(&puzzle).contains("n0 -> n1 [label=\"r6c5=4\"];"));

    let trace = backtrack::search(&example("inkala-2012"), 2, Control::NONE);
    let is_leaf = |&index: &usize| {
        trace.tree.iter().all(|node| node.guess.is_none_or(|guess| guess.0 != index))
    };
    assert_eq!((0..trace.tree.len()).filter(is_leaf).count() as u64, trace.dead_ends + 1);
}
