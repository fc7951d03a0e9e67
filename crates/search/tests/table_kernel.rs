//! The table kernel on every back end, and the searches that use it, against the plain reference.

use std::sync::Arc;

use kagiru_model::{
    Board, Boxes, Cell, Control, Figure, Grid, Kind, Layout, Puzzle, Random, Rule, Setup, Shape,
    Stopped, Value, ValueRange, ValueSet,
};
use kagiru_search::{Effort, Engine, Settings, Solutions, allowed_values};
use kagiru_simd::{Backend, Goal, Nodes, TableBatch};
use kagiru_testing::{random_clue, reference::Reference};

const LIMIT: u64 = 100;
const PATIENT: Goal = Goal { limit: LIMIT, guesses: u64::MAX };

/// Any boxes or regions, with groups, chess moves and clues on one or two cells.
fn random_layout(random: &mut Random) -> Option<Arc<Layout>> {
    let shapes = [(1, 2), (2, 2), (1, 5), (2, 3), (3, 2), (1, 7), (2, 4), (3, 3)];
    let (rows, columns) = shapes[random.below(shapes.len())];
    let side = rows * columns;
    let height = if random.below(6) == 0 { side - rows } else { side };
    let board = Board::new(height, side).ok()?;
    let values = ValueRange::new(random.below(2), side + usize::from(random.below(6) == 0)).ok()?;
    let boxes = Boxes::Regular(Shape::new(rows, columns).ok()?);
    let mut setup = Setup { board, values, boxes, rules: Vec::new() };
    if random.below(3) == 0 {
        let label = |cell| setup.box_of(cell).map(|label| label as u16);
        let mut labels = board.cells().map(label).collect::<Option<Vec<_>>>()?;
        for _ in 0..3 {
            labels.swap(random.below(height * side), random.below(height * side));
        }
        setup.boxes = Boxes::Irregular(labels);
    }
    let cells = random.permutation(board.cell_count()).into_iter().map(Cell::new);
    let group = Rule::Group(cells.take(2 + random.below(side - 1)).collect());
    let rules = Rule::NAMED[..5].iter().cloned().chain([group, Rule::NonConsecutive]);
    setup.rules = rules.filter(|_| random.below(7) == 0).collect();
    Layout::new(setup.clone()).ok()?;
    let is_pairwise = |kind: &&Kind| {
        kind.figure == Figure::Edge || ["thermometer", "whisper", "odd"].contains(&kind.name)
    };
    let kinds = Vec::from_iter(Rule::KINDS.iter().filter(is_pairwise));
    for _ in 0..random.below(2) * 3 {
        setup.rules.extend(random_clue(kinds[random.below(kinds.len())], &setup, random));
    }
    Layout::new(setup).ok().filter(|layout| TableBatch::takes(layout))
}

/// Parts of a grid of the layout, some with a wrong digit. There are none if no grid turns up.
fn random_puzzles(layout: &Arc<Layout>, percent: usize, random: &mut Random) -> Vec<Puzzle> {
    let cells = layout.board().cell_count();
    let settings = Settings { seed: Some(random.bits()), ..Settings::default() };
    let mut engine =
        Engine::with_settings(layout.clone(), vec![layout.values().all(); cells], settings);
    if engine.advance(&mut Effort::at_most(300, Control::NONE)) != Ok(true) {
        return Vec::new();
    }
    let puzzle = |index: usize| {
        let keep = |value: Option<Value>| value.filter(|_| random.below(100) < percent + 3 * index);
        let mut givens: Grid = engine.solution().iter().map(keep).collect();
        if index.is_multiple_of(3) {
            let value = Value::new(random.below(layout.values().count()));
            givens.set(Cell::new(random.below(cells)), Some(value));
        }
        Puzzle::new(layout.clone(), givens).unwrap()
    };
    (0..8).map(puzzle).collect()
}

fn codes_of(puzzles: &[Puzzle]) -> Vec<u8> {
    puzzles.iter().flat_map(|puzzle| puzzle.givens().codes()).copied().collect()
}

/// Returns the count of each puzzle.
fn assert_like_reference(layout: &Arc<Layout>, puzzles: &[Puzzle]) -> Vec<u64> {
    let reference = Reference::new(layout.setup());
    let count = |puzzle| reference.solutions(puzzle, LIMIT as usize).len() as u64;
    let expected = Vec::from_iter(puzzles.iter().map(count));
    for backend in Backend::available() {
        let mut batch = TableBatch::new(backend, layout.with_implied_houses());
        batch.run(Nodes::Givens(&codes_of(puzzles)), PATIENT, Control::NONE).unwrap();
        for (index, puzzle) in puzzles.iter().enumerate() {
            let found = batch.counts()[index].decided();
            assert_eq!(found, Some(expected[index]), "{backend} on {puzzle:?}");
            if expected[index] > 0 {
                let mut codes = Vec::new();
                batch.write_solution(index, &mut codes);
                assert!(puzzle.accepts(&Grid::from_codes(&codes)), "{backend} on {puzzle:?}");
            }
        }
    }
    for (puzzle, &expected) in puzzles.iter().zip(&expected) {
        let mut listing = Solutions::new(puzzle);
        let first = listing.advance(Control::NONE).unwrap().then(|| listing.solution());
        for limit in [1, 2, LIMIT] {
            let found = Solutions::new(puzzle).tally(limit, Control::NONE);
            assert_eq!((found.count, &found.first), (expected.min(limit), &first), "{puzzle:?}");
        }
    }
    expected
}

#[test]
fn random_layouts() {
    let random = &mut Random::new(1);
    let mut counts = Vec::new();
    let mut with_relations = 0;
    for _ in 0..260 {
        let Some(layout) = random_layout(random) else { continue };
        let puzzles = random_puzzles(&layout, 3 * layout.values().count() + 6, random);
        with_relations += usize::from(!puzzles.is_empty() && !layout.constraints().is_empty());
        counts.extend(assert_like_reference(&layout, &puzzles));
    }
    for range in [0..1, 1..2, 2..LIMIT, LIMIT..LIMIT + 1] {
        assert!(counts.iter().filter(|count| range.contains(count)).count() > 20, "{range:?}");
    }
    assert!(with_relations > 10, "{with_relations}");
}

#[test]
fn each_width_and_overlapping_grids() {
    let random = &mut Random::new(2);
    for (rows, columns, rules, percent) in [
        (3, 3, vec![Rule::Windoku], 22),
        (3, 3, vec![Rule::AntiKnight], 20),
        (2, 2, vec![Rule::DionCube], 4),
        (3, 3, vec![Rule::Samurai], 50),
        (2, 5, vec![], 45),
        (3, 4, vec![Rule::Diagonal], 45),
    ] {
        let layout = Layout::sudoku(Shape::new(rows, columns).unwrap(), rules).unwrap();
        let puzzles =
            (0..20).map(|_| random_puzzles(&layout, percent, random)).find(|p| !p.is_empty());
        assert!(assert_like_reference(&layout, &puzzles.unwrap()).iter().any(|&count| count > 0));
    }
}

#[test]
fn implied_houses_fill_a_large_windoku_in_few_conflicts() {
    let layout = Layout::sudoku(Shape::new(5, 5).unwrap(), vec![Rule::Windoku]).unwrap();
    let empty = Puzzle::empty(layout.clone());
    let mut engine = Engine::new(layout.with_implied_houses().clone(), allowed_values(&empty));
    assert_eq!(engine.advance(&mut Effort::at_most(5000, Control::NONE)), Ok(true));
    assert!(empty.accepts(&engine.solution()));
}

#[test]
fn lanes_are_refilled_and_all_kinds_of_node_agree() {
    let random = &mut Random::new(3);
    let layout = Layout::sudoku(Shape::new(2, 3).unwrap(), vec![Rule::Diagonal]).unwrap();
    let puzzles = Vec::from_iter((0..90).flat_map(|_| random_puzzles(&layout, 15, random)));
    let mut exclusions = Vec::new();
    let mut candidates: Vec<ValueSet> = Vec::new();
    let mut expected = Vec::new();
    for puzzle in &puzzles {
        let (cell, value) = (Cell::new(random.below(36)), Value::new(random.below(6)));
        let mut domains = allowed_values(puzzle);
        domains[cell.index()].remove(value);
        exclusions.push((cell, value));
        candidates.extend(&domains);
        expected.push(
            Engine::new(layout.clone(), domains).count(LIMIT, 1 << 30, Control::NONE).unwrap(),
        );
    }
    let codes = codes_of(&puzzles);
    for backend in Backend::available() {
        let mut batch = TableBatch::new(backend, &layout);
        for nodes in [Nodes::Exclusions(&codes, &exclusions), Nodes::Candidates(&candidates)] {
            batch.run(nodes, PATIENT, Control::NONE).unwrap();
            assert!(
                batch.counts().iter().map(|count| count.decided()).eq(expected.iter().copied())
            );
        }
    }
}

#[test]
fn a_search_that_gives_up_or_is_stopped_leaves_nothing_behind() {
    let layout = Layout::new(Setup::square(5, Boxes::None, Vec::new()).unwrap()).unwrap();
    let mut batch = TableBatch::new(Backend::current(), &layout);
    let empty = Nodes::Givens(&[0; 25]);
    batch.run(empty, Goal { limit: 1, guesses: 3 }, Control::NONE).unwrap();
    assert_eq!(batch.counts()[0].decided(), None);

    let all = Goal { limit: u64::MAX, guesses: u64::MAX };
    let polls = std::sync::atomic::AtomicU32::new(0);
    let is_stopped = || polls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 40;
    assert_eq!(batch.run(empty, all, Control::stop_when(&is_stopped)), Err(Stopped));
    batch.run(empty, all, Control::NONE).unwrap();
    // The Latin squares of order 5.
    assert_eq!(batch.counts()[0].decided(), Some(161_280));
}
