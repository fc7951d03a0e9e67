//! The public library, as a program uses it.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use kagiru::{Answer, Generator, Options, Order, Puzzle, Solver};
use kagiru_testing::{random_classics, stalling_puzzles};

#[test]
fn a_slice_gets_the_answers_of_its_puzzles() {
    let grids = [random_classics(700, 1), stalling_puzzles()].concat();
    let mut puzzles: Vec<Puzzle> =
        grids.iter().map(|grid| Puzzle::from_digits(grid).unwrap()).collect();
    let singly = |puzzles: &[Puzzle]| puzzles.iter().map(Puzzle::solve).collect::<Vec<_>>();
    let expected = singly(&puzzles);
    assert_eq!(kagiru::solve_all(&puzzles), expected);

    let answers = Solver::new().threads(3).solve_digits(&grids.repeat(25)).unwrap();
    assert_eq!(answers.len(), 25 * grids.len());
    for (answer, expected) in answers.iter().zip(expected.iter().cycle()) {
        let line =
            answer.unwrap().solution().map(|grid| Puzzle::from_digits(grid).unwrap().to_string());
        assert_eq!(line, expected.solution().map(ToString::to_string));
        assert_eq!(matches!(answer, Ok(Answer::Unique(_))), matches!(expected, Answer::Unique(_)));
    }

    let small = Generator::new(&Options::new().shape("2x2").unwrap(), &Order::new(), 1).unwrap();
    (0..20).for_each(|index| puzzles.insert(30 * index, small.puzzle(index as u64).unwrap()));
    assert_eq!(kagiru::solve_all(&puzzles), singly(&puzzles));
    assert_eq!(kagiru::solve_all(&[]), []);
}

#[test]
fn a_grid_gives_numbers_and_symbols() {
    let options = Options::new().symbols("red,green,blue,gold").unwrap();
    let puzzle = Puzzle::parse_with("gold . . . . . . . . . . . . . . red", &options).unwrap();
    let givens = puzzle.givens();
    assert_eq!((givens.number(0, 0), givens.symbol(3, 3)), (Some(4), Some("red")));
    assert_eq!([givens.number(0, 1), givens.number(0, 15), givens.number(9, 0)], [None; 3]);
    assert_eq!(puzzle.solutions().count() as u64, puzzle.count_up_to(u64::MAX));
}

#[test]
fn bad_input_is_an_error_with_its_place() {
    let error = format!("{}%{}", "1".repeat(40), ".".repeat(40)).parse::<Puzzle>().unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(1), Some(41)));
    let mut digits = [0; 81];
    digits[10] = 17;
    assert!(Puzzle::from_digits(&digits).unwrap_err().to_string().contains("r2c2"));
    assert!(
        Solver::new().solve_digits(&[[0; 81], digits]).unwrap_err().to_string().contains("grid 1")
    );
    assert!(Options::new().rules("diagonal,killer").is_err());
}

#[test]
fn limits_stop_the_work() {
    let empty = Puzzle::from_digits(&[0; 81]).unwrap();
    assert!(Solver::new().timeout(Duration::from_millis(1)).count_up_to(&empty, u64::MAX).is_err());
    assert!(Solver::new().timeout(Duration::MAX).solve(&empty).is_ok());
    let stopped = Solver::new().stop_flag(Arc::new(AtomicBool::new(true)));
    assert!(stopped.solve(&empty).is_err());
    assert!(stopped.solve_all(&vec![empty; 300]).iter().all(Result::is_err));
}
