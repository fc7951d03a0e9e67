//! The exact cover under the search driver.

use std::sync::Arc;

use kagiru_model::{Cell, Grid, Layout, Random};

use super::{learner::Learner, literal::Literal, state::State, trail::Reason, tuning::Tuning};
use crate::{
    Effort, Interruption, Settings,
    cdcl::{Driver, IRREDUNDANT, Outcome, Solver},
    incomplete::{IncompleteSearch, is_sparse},
    propagator::Contradiction,
    singles::Position,
};

pub(crate) struct Search {
    driver: Driver,
    solver: CoverSolver,
}

#[derive(Clone)]
struct CoverSolver {
    layout: Arc<Layout>,
    state: State,
    is_randomised: bool,
    random: Random,
    /// It is set up when CDCL first takes over.
    learner: Option<Box<Learner>>,
    incomplete: IncompleteSearch,
}

impl Search {
    /// There is none if propagation alone refutes the root.
    pub fn new(layout: Arc<Layout>, root: Position, settings: Settings) -> Option<Box<Self>> {
        let solver = CoverSolver {
            state: State::new(&layout, root).ok()?,
            layout,
            is_randomised: settings.seed.is_some(),
            random: Random::new(settings.seed.unwrap_or(0)),
            learner: None,
            incomplete: IncompleteSearch::default(),
        };
        Some(Box::new(Self { driver: Driver::new(settings), solver }))
    }

    /// Goes down to a solution that is known already, deciding the cells of `decisions` first.
    pub fn replay(&mut self, solution: &Grid, decisions: Vec<Cell>) {
        let placements = decisions.into_iter().filter_map(|cell| Some((cell, solution.get(cell)?)));
        let outcome = self.solver.state.follow(placements.chain(solution.filled()));
        assert!(outcome.is_ok(), "propagation never rules out a solution");
        self.driver.record_solution(&self.solver);
    }

    /// Searches on, and returns whether there was another solution.
    pub fn advance(&mut self, effort: &mut Effort<'_>) -> Result<bool, Interruption> {
        loop {
            match self.driver.step(&mut self.solver, effort)? {
                Outcome::Paused => {}
                outcome => return Ok(outcome == Outcome::Solved),
            }
        }
    }

    /// Gives away about half of what is left.
    pub fn split(&mut self) -> Option<Box<Self>> {
        // Each part would repeat the incomplete methods, which are the best hope in such a grid.
        if !self.driver.has_solved() && is_sparse(&self.solver.state.cover.domains) {
            return None;
        }
        let (driver, solver) = self.driver.split(&mut self.solver, |solver| {
            solver.learner.as_mut()?.pivot(&mut solver.state).map(Literal::placed)
        })?;
        Some(Box::new(Self { driver, solver }))
    }

    pub fn solution(&self) -> Grid {
        self.solver.state.solution()
    }
}

impl Solver for CoverSolver {
    type Literal = Literal;

    fn level(&self) -> usize {
        self.state.trail.level()
    }

    fn decision(&self, level: usize) -> Literal {
        self.state.trail.decision(level)
    }

    fn holds(&self, literal: Literal) -> bool {
        self.state.trail.holds(literal)
    }

    fn choose(&mut self) -> Option<Literal> {
        let set = self.state.trail.smallest_set()?;
        let members = self.state.trail.live_members(set) as usize;
        let chosen = if self.is_randomised { self.random.below(members) } else { 0 };
        self.state.open_members(set).nth(chosen).map(Literal::placed)
    }

    fn decide(&mut self, literal: Literal) -> Result<(), Contradiction> {
        self.state.decide(literal).map_err(|_| Contradiction)
    }

    fn backtrack(&mut self, level: usize) {
        match &mut self.learner {
            Some(learner) => learner.backtrack(&mut self.state, level),
            None => self.state.backtrack(level, |_| {}),
        }
    }

    fn add_unit(&mut self, literal: Literal) -> Result<(), Contradiction> {
        self.state.assert(literal, Reason::None).map_err(|_| Contradiction)
    }

    fn add_clause(&mut self, clause: &[Literal]) {
        self.state.clauses.add(clause, IRREDUNDANT, &self.state.trail);
    }

    /// Until the first solution, the incomplete methods get a turn at some restarts.
    fn learn(&mut self, solutions: u64, effort: &mut Effort<'_>) -> Result<Outcome, Interruption> {
        let tuning =
            if self.is_randomised || effort.is_budget { Tuning::FROZEN } else { Tuning::FASTEST };
        let Self { layout, state, random, learner, incomplete, .. } = self;
        let learner = learner.get_or_insert_with(|| Box::new(Learner::new(layout, state, tuning)));
        loop {
            let outcome = learner.run(state, effort)?;
            if outcome != Outcome::Paused {
                return Ok(outcome);
            }
            if solutions == 0
                && incomplete.is_due(learner.conflicts())
                && let Some(grid) =
                    incomplete.propose(layout, &state.domains(), random, effort.control)?
            {
                if state.follow(grid.filled()).is_ok() {
                    return Ok(Outcome::Solved);
                }
                learner.backtrack(state, 0);
            }
        }
    }
}
