//! Backtracking, and the changes between it and clause learning.

use kagiru_model::Grid;

use super::{
    analysis::Analysis,
    branching::Branching,
    clauses::PERMANENT,
    plan::Plan,
    race::Outcome,
    state::State,
    store::{Claim, Conflict, Reason},
};
use crate::{Effort, Interruption, Settings, propagator::Contradiction};

const CONFLICTS_BETWEEN_REVIEWS: u32 = 32;

/// The conflicts between restarts. Clauses are dropped only then, so runs must not grow without end.
const SHORTEST_RUN: u32 = 64;
const LONGEST_RUN: u32 = 512;

/// The learnt clauses that are kept, as a multiple of the square root of the conflicts so far.
const CLAUSES_KEPT: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// At a propagated position of the backtracking search.
    Descending,
    /// At a dead end or a solution.
    Retreating,
    Learning,
}

pub(super) struct Search {
    state: State,
    branching: Branching,
    analysis: Analysis,
    mode: Mode,
    /// For each level, whether it is the second branch of its decision.
    is_second: Vec<bool>,
    patience: u64,
    dead_ends: u64,
    found: u64,
    conflicts: u32,
    glue_in_run: u32,
    conflicts_in_run: u32,
    /// The number of clauses after the last reduction.
    kept: usize,
}

impl Search {
    pub fn new(plan: &Plan, settings: Settings) -> Option<Box<Self>> {
        let state = State::new(plan).ok()?;
        Some(Box::new(Self {
            branching: Branching::new(&state, settings.seed),
            analysis: Analysis::new(state.store.domains.len()),
            state,
            mode: Mode::Descending,
            is_second: Vec::new(),
            patience: settings.patience,
            dead_ends: 0,
            found: 0,
            conflicts: 0,
            glue_in_run: 0,
            conflicts_in_run: 0,
            kept: 0,
        }))
    }

    pub fn solution(&self) -> Grid {
        self.state.solution()
    }

    /// Searches on, and takes each conflict and each solution off `allowance`.
    pub fn advance(
        &mut self,
        allowance: &mut u64,
        effort: &mut Effort<'_>,
    ) -> Result<Outcome, Interruption> {
        while *allowance > 0 {
            effort.step()?;
            let claim = match self.mode {
                Mode::Retreating => self.second_branch(),
                _ => self.branching.choose(&self.state.store.domains),
            };
            let Some(claim) = claim else {
                let is_solved = self.mode != Mode::Retreating;
                // The decisions of clause learning count as first branches.
                self.is_second.resize(self.state.store.level(), false);
                (self.mode, self.dead_ends, self.found) = (Mode::Retreating, 0, self.found + 1);
                *allowance -= 1;
                return Ok(if is_solved { Outcome::Solved } else { Outcome::Exhausted });
            };
            let outcome = self.state.decide(claim);
            let (before, is_dead_end) = (self.conflicts, outcome.is_err());
            let going_on = match self.mode {
                Mode::Learning => self.learn(outcome, effort),
                _ => self.note(outcome, effort),
            };
            if going_on.is_err() {
                return Ok(Outcome::Exhausted);
            }
            let spent = self.conflicts.wrapping_sub(before).max(is_dead_end.into());
            *allowance = allowance.saturating_sub(spent.into());
        }
        Ok(Outcome::Paused)
    }

    fn second_branch(&mut self) -> Option<Claim> {
        let level = self.is_second.iter().rposition(|&is_second| !is_second)?;
        let decision = self.state.store.levels[level].1;
        self.state.backtrack(level);
        self.is_second.truncate(level);
        Some(!decision)
    }

    /// Takes in what came of a guess in plain backtracking.
    fn note(
        &mut self,
        outcome: Result<(), Conflict>,
        effort: &mut Effort<'_>,
    ) -> Result<(), Contradiction> {
        self.is_second.push(self.mode == Mode::Retreating);
        if outcome.is_err() {
            effort.count_conflict();
            (self.mode, self.dead_ends) = (Mode::Retreating, self.dead_ends + 1);
            let claim = self.state.store.levels[self.state.store.level() - 1].1;
            self.branching.bump(
                claim.variable,
                (!claim).values,
                self.state.store.roots[claim.variable],
                1.0,
            );
            self.branching.end_conflict();
        } else if self.dead_ends < self.patience.saturating_mul(self.found.clamp(1, 100)) {
            self.mode = Mode::Descending;
        } else {
            self.mode = Mode::Learning;
            return self.forbid_covered();
        }
        Ok(())
    }

    /// Goes back to the root, with a clause for each first branch that has been searched through:
    /// the first branches above it imply its second.
    fn forbid_covered(&mut self) -> Result<(), Contradiction> {
        let (state, mut premises) = (&mut self.state, Vec::<Claim>::new());
        let path = state.store.levels.clone();
        state.backtrack(0);
        for ((_, decision), is_second) in path.into_iter().zip(self.is_second.drain(..)) {
            let or = |claims: &mut Vec<Claim>, new: Claim| match claims
                .iter_mut()
                .find(|old| old.variable == new.variable)
            {
                Some(old) => old.values |= new.values,
                None => claims.push(new),
            };
            if !is_second {
                or(&mut premises, !decision);
                continue;
            }
            let mut clause = premises.clone();
            or(&mut clause, decision);
            clause.retain(|&claim| !state.store.holds(!claim));
            clause.reverse();
            match clause[..] {
                _ if clause.iter().any(|&claim| state.store.holds(claim)) => {}
                [] => return Err(Contradiction),
                [only] => state.assert(only, Reason::None).map_err(|_| Contradiction)?,
                _ => _ = state.clauses.add(&clause, PERMANENT, 0, &state.store),
            }
        }
        Ok(())
    }

    /// Learns from what came of a guess, until the position is propagated again.
    fn learn(
        &mut self,
        mut outcome: Result<(), Conflict>,
        effort: &mut Effort<'_>,
    ) -> Result<(), Contradiction> {
        while let Err(conflict) = outcome {
            effort.count_conflict();
            self.conflicts = self.conflicts.wrapping_add(1);
            self.conflicts_in_run += 1;
            let state = &mut self.state;
            let (level, glue) =
                self.analysis.learn(conflict, self.conflicts, state).ok_or(Contradiction)?;
            self.glue_in_run += glue;
            for (variable, lost) in self.analysis.involved() {
                self.branching.bump(variable, lost, state.store.roots[variable], 1.0 / glue as f32);
            }
            if self.conflicts.is_multiple_of(CONFLICTS_BETWEEN_REVIEWS) {
                state.review_rules();
            }
            self.branching.end_conflict();
            state.backtrack(level);
            let clause = &self.analysis.clause;
            let reason = match clause[..] {
                [_] => Reason::None,
                _ => state.clauses.add(clause, glue, self.conflicts, &state.store),
            };
            outcome = state.assert(clause[0], reason);
        }
        if self.conflicts_in_run >= (self.conflicts / 16).clamp(SHORTEST_RUN, LONGEST_RUN) {
            self.restart();
        }
        Ok(())
    }

    fn restart(&mut self) {
        self.state.backtrack(0);
        self.branching.end_run(self.glue_in_run as f32 / self.conflicts_in_run as f32);
        (self.conflicts_in_run, self.glue_in_run) = (0, 0);
        let budget = CLAUSES_KEPT * (self.conflicts as usize).isqrt().max(30);
        if self.state.clauses.len() > self.kept + budget / 2 {
            self.state.clauses.reduce(budget, self.conflicts, &self.state.store);
            self.kept = self.state.clauses.len().max(budget);
        }
    }
}
