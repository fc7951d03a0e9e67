//! What the two solvers with conflict-driven clause learning (CDCL) share: the search driver, the
//! reduction of the clause database, and the decay of activities.
//!
//! The driver starts with chronological backtracking, which is the cheapest way through an easy
//! puzzle and through many solutions. After too many conflicts in a row, the part of the tree that
//! it has searched becomes a few clauses, and CDCL finds the next solution. Backtracking goes on
//! from there. So a hard puzzle has no heavy tail, and a long count needs no blocking clause for
//! each solution.

use std::ops::Not;

use crate::{Effort, Interruption, Settings, propagator::Contradiction};

/// How a piece of search has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Solved,
    Exhausted,
    Paused,
}

/// A trail of decisions with propagation, as the [`Driver`] needs it.
pub(crate) trait Solver {
    type Literal: Copy + Not<Output = Self::Literal>;

    /// The number of decisions on the trail.
    fn level(&self) -> usize;

    /// The decision that was made at a level, counted from 0.
    fn decision(&self, level: usize) -> Self::Literal;

    fn holds(&self, literal: Self::Literal) -> bool;

    /// The next decision. There is none in a solution.
    fn choose(&mut self) -> Option<Self::Literal>;

    /// Assumes a literal at a new level, and propagates.
    fn decide(&mut self, literal: Self::Literal) -> Result<(), Contradiction>;

    /// Undoes all levels above `level`.
    fn backtrack(&mut self, level: usize);

    /// Adds a literal to a clause that is being built.
    fn extend_clause(clause: &mut Vec<Self::Literal>, literal: Self::Literal) {
        clause.push(literal);
    }

    /// At level 0, makes an open literal hold, and propagates.
    fn add_unit(&mut self, literal: Self::Literal) -> Result<(), Contradiction>;

    /// At level 0, adds an [`IRREDUNDANT`] clause of two or more open literals.
    fn add_clause(&mut self, clause: &[Self::Literal]);

    /// Runs CDCL for a while, after so many `solutions`.
    fn learn(&mut self, solutions: u64, effort: &mut Effort<'_>) -> Result<Outcome, Interruption>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// At a propagated node of the backtracking search.
    Branching,
    /// At a conflict or a solution.
    Backtracking,
    Learning,
}

/// Lists the solutions of a [`Solver`], and switches between backtracking and CDCL.
#[derive(Clone)]
pub(crate) struct Driver {
    mode: Mode,
    /// For each level, whether its decision is the negation of one whose subtree is finished.
    is_flipped: Vec<bool>,
    conflicts_before_learning: u64,
    conflicts_since_solution: u64,
    solutions: u64,
}

impl Driver {
    pub fn new(settings: Settings) -> Self {
        Self {
            mode: Mode::Branching,
            is_flipped: Vec::new(),
            conflicts_before_learning: settings.conflicts_before_learning,
            conflicts_since_solution: 0,
            solutions: 0,
        }
    }

    pub fn has_solved(&self) -> bool {
        self.solutions > 0
    }

    /// Makes one decision of backtracking, or runs CDCL for a while.
    #[inline]
    pub fn step(
        &mut self,
        solver: &mut impl Solver,
        effort: &mut Effort<'_>,
    ) -> Result<Outcome, Interruption> {
        effort.step()?;
        let outcome = match self.mode {
            Mode::Learning => solver.learn(self.solutions, effort)?,
            _ => self.branch(solver, effort),
        };
        if outcome == Outcome::Solved {
            self.record_solution(solver);
        }
        Ok(outcome)
    }

    /// Prepares to search on from a solution. Decisions that it has not made count as unflipped.
    pub fn record_solution(&mut self, solver: &impl Solver) {
        self.is_flipped.resize(solver.level(), false);
        self.mode = Mode::Backtracking;
        self.conflicts_since_solution = 0;
        self.solutions += 1;
    }

    /// Gives part of the search to a copy. Backtracking gives its oldest pending branch. CDCL goes
    /// back to level 0, and gives one side of the open literal that `pivot` chooses there.
    pub fn split<S: Solver + Clone>(
        &mut self,
        solver: &mut S,
        pivot: impl FnOnce(&mut S) -> Option<S::Literal>,
    ) -> Option<(Self, S)> {
        if self.mode != Mode::Learning {
            let level = self.is_flipped.iter().position(|&is_flipped| !is_flipped)?;
            let is_flipped = self.is_flipped[..=level].to_vec();
            self.is_flipped[level] = true;
            return Some((Self { mode: Mode::Backtracking, is_flipped, ..*self }, solver.clone()));
        }
        solver.backtrack(0);
        let literal = pivot(solver)?;
        let (mut driver, mut copy) = (self.clone(), solver.clone());
        self.assume(solver, literal);
        driver.assume(&mut copy, !literal);
        Some((driver, copy))
    }

    fn assume<S: Solver>(&mut self, solver: &mut S, literal: S::Literal) {
        if solver.add_unit(literal).is_err() {
            // With no decision to flip, the next step ends the search.
            self.mode = Mode::Backtracking;
        }
    }

    #[inline]
    fn branch(&mut self, solver: &mut impl Solver, effort: &mut Effort<'_>) -> Outcome {
        /// Each solution, up to this many, makes it likelier that backtracking will find another.
        const MAX_FACTOR: u64 = 100;
        let flips = self.mode == Mode::Backtracking;
        let Some(literal) = (if flips { self.flip_last(solver) } else { solver.choose() }) else {
            return if flips { Outcome::Exhausted } else { Outcome::Solved };
        };
        self.is_flipped.push(flips);
        let factor = self.solutions.clamp(1, MAX_FACTOR);
        let limit = self.conflicts_before_learning.saturating_mul(factor);
        self.mode = if solver.decide(literal).is_err() {
            effort.count_conflict();
            self.conflicts_since_solution += 1;
            Mode::Backtracking
        } else if self.conflicts_since_solution < limit {
            Mode::Branching
        } else if self.block_finished_subtrees(solver).is_ok() {
            Mode::Learning
        } else {
            return Outcome::Exhausted;
        };
        Outcome::Paused
    }

    /// Undoes the last decision that is not flipped, and returns its negation.
    fn flip_last<S: Solver>(&mut self, solver: &mut S) -> Option<S::Literal> {
        let level = self.is_flipped.iter().rposition(|&is_flipped| !is_flipped)?;
        let decision = solver.decision(level);
        solver.backtrack(level);
        self.is_flipped.truncate(level);
        Some(!decision)
    }

    /// Goes back to level 0, with a clause for each flipped decision: the unflipped ones above it
    /// imply it.
    fn block_finished_subtrees<S: Solver>(&mut self, solver: &mut S) -> Result<(), Contradiction> {
        let decisions = Vec::from_iter((0..solver.level()).map(|level| solver.decision(level)));
        solver.backtrack(0);
        let mut premises = Vec::new();
        for (decision, is_flipped) in decisions.into_iter().zip(self.is_flipped.drain(..)) {
            if !is_flipped {
                S::extend_clause(&mut premises, !decision);
                continue;
            }
            let mut clause = premises.clone();
            S::extend_clause(&mut clause, decision);
            clause.retain(|&literal| !solver.holds(!literal));
            clause.reverse();
            match clause[..] {
                _ if clause.iter().any(|&literal| solver.holds(literal)) => {}
                [] => return Err(Contradiction),
                [unit] => solver.add_unit(unit)?,
                _ => solver.add_clause(&clause),
            }
        }
        Ok(())
    }
}

/// What decides whether a clause survives a reduction.
#[derive(Clone, Copy)]
pub(crate) struct Quality {
    /// The literal block distance (LBD): the number of decision levels among its literals when it
    /// was learnt. A solver may give its length instead.
    pub lbd: u32,
    /// The number of the last conflict whose analysis used it.
    pub last_use: u32,
}

/// The quality of a clause that the others do not imply, and so must stay.
pub(crate) const IRREDUNDANT: Quality = Quality { lbd: 0, last_use: 0 };

/// At level 0, passes to `keep` the irredundant clauses and the `budget` best learnt ones, without
/// their false literals. Satisfied clauses are dropped. `now` is the number of conflicts so far.
pub(crate) fn reduce<'a, L: Copy + Not<Output = L> + 'a>(
    clauses: impl Iterator<Item = (&'a [L], Quality)>,
    budget: usize,
    now: u32,
    holds: impl Fn(L) -> bool,
    mut keep: impl FnMut(&[L], Quality),
) {
    /// Added to a clause's age, so that the LBD decides among those used lately.
    const BASE_AGE: u64 = 500;
    let unsatisfied = clauses.filter(|(clause, _)| !clause.iter().any(|&literal| holds(literal)));
    let mut clauses = Vec::from_iter(unsatisfied);
    clauses.sort_by_cached_key(|(_, Quality { lbd, last_use })| {
        u64::from(*lbd).pow(2) * (u64::from(now.wrapping_sub(*last_use)) + BASE_AGE)
    });
    let irredundant = clauses.partition_point(|(_, quality)| quality.lbd == IRREDUNDANT.lbd);
    let mut open = Vec::new();
    for (clause, quality) in clauses.into_iter().take(irredundant + budget) {
        open.clear();
        open.extend(clause.iter().filter(|&&literal| !holds(!literal)));
        keep(&open, quality);
    }
}

/// Makes all earlier bumps of `activities` count for less, by raising the `increment` of later
/// ones, as in EVSIDS.
#[inline]
pub(crate) fn decay<'a>(
    increment: &mut f32,
    factor: f32,
    activities: impl Iterator<Item = &'a mut f32>,
) {
    const RESCALE_AT: f32 = 1e20;
    /// Keeps clear of denormal numbers, which are slow.
    const MIN_ACTIVITY: f32 = 1e-10;
    *increment /= factor;
    if *increment > RESCALE_AT {
        activities.for_each(|activity| *activity = activity.max(MIN_ACTIVITY) / RESCALE_AT);
        *increment /= RESCALE_AT;
    }
}
