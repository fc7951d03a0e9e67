//! A puzzle as clauses, and two SAT solvers on them. Only their solving is timed.

use std::{collections::BTreeSet, time::Instant};

use anyhow::Result;
use batsat::{SolverInterface, lbool};
use kagiru_model::{Cell, Grid, Puzzle, Value};
use rustsat::{
    solvers::{Solve, SolverResult},
    types::{Clause, Lit, TernaryVal},
};

use crate::large::Outcome;

/// A variable, and whether it is true.
type Literal = (u32, bool);

pub trait Solver: Default {
    fn add(&mut self, clause: &[Literal]) -> Result<()>;
    fn is_satisfiable(&mut self) -> Result<bool>;
    fn value(&self, variable: u32) -> Result<bool>;
}

pub type Cadical = rustsat_cadical::CaDiCaL<'static, 'static>;

impl Solver for Cadical {
    fn add(&mut self, clause: &[Literal]) -> Result<()> {
        self.add_clause(
            clause.iter().map(|&(variable, sign)| Lit::new(variable, !sign)).collect::<Clause>(),
        )
    }

    fn is_satisfiable(&mut self) -> Result<bool> {
        Ok(self.solve()? == SolverResult::Sat)
    }

    fn value(&self, variable: u32) -> Result<bool> {
        Ok(self.lit_val(Lit::positive(variable))? == TernaryVal::True)
    }
}

pub type Batsat = batsat::BasicSolver;

impl Solver for Batsat {
    fn add(&mut self, clause: &[Literal]) -> Result<()> {
        let mut clause =
            clause.iter().map(|&(v, sign)| batsat::Lit::new(self.var_of_int(v), sign)).collect();
        self.add_clause_reuse(&mut clause);
        Ok(())
    }

    fn is_satisfiable(&mut self) -> Result<bool> {
        Ok(self.solve_limited(&[]) == lbool::TRUE)
    }

    fn value(&self, variable: u32) -> Result<bool> {
        Ok(self.get_model()[variable as usize] == lbool::TRUE)
    }
}

/// The extended encoding: exactly one value in a cell and one place for a value in a house, with
/// each pair of rivals as one clause. Only candidates that no given rules out have a variable.
fn encode(puzzle: &Puzzle) -> (Vec<(Cell, Value)>, Vec<Vec<Literal>>) {
    let (layout, givens) = (puzzle.layout(), puzzle.givens());
    let mut candidates = Vec::new();
    let mut sets =
        vec![Vec::new(); givens.cell_count() + layout.houses().len() * layout.values().count()];
    for cell in puzzle.board().cells().filter(|&cell| givens.get(cell).is_none()) {
        for value in layout.values().all()
            - layout.peers(cell).iter().filter_map(|&p| givens.get(p)).collect()
        {
            let place = |&house: &u32| {
                givens.cell_count() + house as usize * layout.values().count() + value.index()
            };
            for set in layout.houses_of(cell).iter().map(place).chain([cell.index()]) {
                sets[set].push(candidates.len() as u32);
            }
            candidates.push((cell, value));
        }
    }
    let (mut clauses, mut rivals) = (Vec::new(), BTreeSet::new());
    for set in sets.iter().filter(|set| !set.is_empty()) {
        clauses.push(set.iter().map(|&variable| (variable, true)).collect());
        for (place, &a) in set.iter().enumerate() {
            let fresh = set[..place].iter().filter(|&&b| rivals.insert((b, a)));
            clauses.extend(fresh.map(|&b| vec![(b, false), (a, false)]));
        }
    }
    (candidates, clauses)
}

/// Finds up to `limit` solutions.
pub fn solve<S: Solver>(puzzle: &Puzzle, limit: u64) -> Result<Outcome> {
    let ((candidates, clauses), mut solver) = (encode(puzzle), S::default());
    clauses.iter().try_for_each(|clause| solver.add(clause))?;
    let mut outcome = Outcome { seconds: 0.0, count: 0, first: None };
    while outcome.count < limit {
        let start = Instant::now();
        let is_found = solver.is_satisfiable()?;
        outcome.seconds += start.elapsed().as_secs_f64();
        if !is_found {
            break;
        }
        let (mut grid, mut blocking): (Grid, _) = (puzzle.givens().clone(), Vec::new());
        for (variable, &(cell, value)) in (0..).zip(&candidates) {
            if solver.value(variable)? {
                grid.set(cell, Some(value));
                blocking.push((variable, false));
            }
        }
        solver.add(&blocking)?;
        outcome.count += 1;
        outcome.first.get_or_insert(grid);
    }
    Ok(outcome)
}
