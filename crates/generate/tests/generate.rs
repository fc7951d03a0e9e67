//! Generated puzzles, judged by the plain reference solver.

use kagiru_generate::{GenerateError, givens, grid};
use kagiru_model::{Boxes, Control, Layout, Puzzle, Random, Rule, Setup, Shape};
use kagiru_testing::reference::Reference;

#[test]
fn puzzles_are_unique_and_minimal() {
    let boxes = |rows, columns| Boxes::Regular(Shape::new(rows, columns).unwrap());
    for (side, boxes, rules) in [
        (1, Boxes::None, vec![]),
        (4, boxes(2, 2), vec![]),
        (4, boxes(2, 2), vec![Rule::DionCube]),
        (5, Boxes::None, vec![Rule::Diagonal]),
        (6, boxes(3, 2), vec![Rule::AntiKing]),
        (9, boxes(3, 3), vec![]),
        (9, boxes(3, 3), vec![Rule::ModularMagic]),
    ] {
        let layout = Layout::new(Setup::square(side, boxes, rules).unwrap()).unwrap();
        let reference = Reference::new(layout.setup());
        for seed in 0..3 {
            let mut random = Random::new(seed);
            let solution = grid(&layout, &mut random, Control::NONE).unwrap();
            let clues = givens(&layout, &solution, &mut random, Control::NONE).unwrap();
            let made = Puzzle::new(layout.clone(), clues).unwrap();
            assert_eq!(reference.solutions(&made, 2), [solution]);
            for (cell, _) in made.givens().filled() {
                let mut fewer = made.givens().clone();
                fewer.set(cell, None);
                assert_eq!(reference.solutions(&made.with_givens(fewer).unwrap(), 2).len(), 2);
            }
        }
    }
}

#[test]
fn every_small_grid_can_come() {
    let layout = Layout::sudoku(Shape::new(2, 2).unwrap(), vec![]).unwrap();
    let grids = (0..6000)
        .map(|index| grid(&layout, &mut Random::for_item(1, index), Control::NONE).unwrap());
    assert_eq!(grids.collect::<std::collections::HashSet<_>>().len(), 288);
}

#[test]
fn contradictory_rules_are_reported() {
    let layout = Layout::sudoku(Shape::new(2, 2).unwrap(), vec![Rule::AntiKing]).unwrap();
    assert_eq!(grid(&layout, &mut Random::new(1), Control::NONE), Err(GenerateError::Impossible));
}
