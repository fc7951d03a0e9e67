//! The solutions of one puzzle.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use kagiru::{
    internal::Limits,
    report::{Verdict, caveat},
};
use kagiru_model::{Control, Grid, Stopped};
use kagiru_search::Solutions;
use pyo3::prelude::*;

use crate::{interrupt::interruptible, puzzle::Puzzle};

/// Starting a thread costs many times a usual solve, so a small puzzle first gets this long here.
const FIRST_TRY: Duration = Duration::from_millis(1);

fn filled(puzzle: &Puzzle, solution: Grid) -> Puzzle {
    Puzzle(puzzle.0.with_givens(solution).expect("a solution fits its puzzle"))
}

/// The status, the first solution and a warning.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    puzzle: &Puzzle,
    first: bool,
    timeout: Option<f64>,
) -> PyResult<(&'static str, Option<Puzzle>, Option<String>)> {
    let enough = if first { 1 } else { 2 };
    let search = |limits: &Limits| limits.run(|c| Solutions::new(&puzzle.0).tally(enough, c));
    let is_small = puzzle.0.board().cell_count() <= 81;
    let tried = is_small.then(|| search(&Limits { timeout: Some(FIRST_TRY), stop: None }));
    let found = match tried.filter(|found| !found.stopped) {
        Some(found) => found,
        None => interruptible(py, timeout, search)?,
    };
    let (verdict, warning) =
        (Verdict::new(found.count, enough, found.stopped), caveat(&puzzle.0, &found));
    Ok((verdict.name(), found.first.map(|grid| filled(puzzle, grid)), warning))
}

/// A search that is taken up again for each lot of solutions.
#[pyclass(frozen, module = "kagiru._native")]
pub struct Search {
    puzzle: Py<Puzzle>,
    solutions: Mutex<Option<Solutions>>,
}

#[pymethods]
impl Search {
    #[new]
    fn new(puzzle: Py<Puzzle>) -> Self {
        Self { puzzle, solutions: Mutex::default() }
    }

    /// Up to `most` further solutions, and whether the time ran out.
    fn take(
        &self,
        py: Python<'_>,
        most: usize,
        timeout: Option<f64>,
    ) -> PyResult<(Vec<Puzzle>, bool)> {
        let (puzzle, mut found) = (self.puzzle.get(), Vec::new());
        let gather = |control: Control<'_>| {
            let mut search = self.solutions.lock().unwrap_or_else(PoisonError::into_inner);
            let search = search.get_or_insert_with(|| Solutions::new(&puzzle.0));
            while found.len() < most && search.advance(control)? {
                found.push(filled(puzzle, search.solution()));
            }
            Ok::<(), Stopped>(())
        };
        let outcome = interruptible(py, timeout, |limits| limits.run(gather))?;
        Ok((found, outcome.is_err()))
    }
}
