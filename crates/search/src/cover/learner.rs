//! The CDCL loop: decisions by activity, phase saving, backjumping and Luby restarts.

use kagiru_model::Layout;

use super::{
    activity::Activity,
    analysis::Analysis,
    literal::{Literal, Variable},
    matchings::Matchings,
    state::State,
    trail::{Conflict, Reason},
};
use crate::{
    Effort, Interruption,
    cdcl::{Outcome, Quality},
    propagator::Contradiction,
};

/// The conflicts in the shortest run between restarts.
const LUBY_UNIT: u32 = 100;

/// The learnt clauses that are kept, as a multiple of the square root of the conflicts so far.
const CLAUSES_KEPT: usize = 25;
/// That root counts as at least this.
const MIN_ROOT: usize = 40;

/// Clauses are dropped only at restarts, so the runs must not grow without end.
const LUBY_PERIOD: u32 = 1023;

#[derive(Clone)]
pub(super) struct Learner {
    activity: Activity,
    analysis: Analysis,
    /// The saved phases: whether each variable was placed when it last had a value.
    phases: Vec<bool>,
    /// Run at the root only. In the search they halve the conflicts, but more than double their cost.
    matchings: Matchings,
    conflicts: u32,
    restarts: u32,
    conflicts_until_restart: u32,
    conflicts_until_reduction: usize,
}

impl Learner {
    pub fn new(layout: &Layout, state: &State) -> Self {
        let cover = &state.cover;
        let initial_activities = cover
            .candidates
            .iter()
            .map(|&(cell, _)| 0.01 / cover.domains[cell.index()].len() as f32);
        Self {
            activity: Activity::new(initial_activities.collect()),
            analysis: Analysis::new(cover.candidates.len()),
            phases: vec![false; cover.candidates.len()],
            matchings: Matchings::new(layout.houses(), layout.values().all(), cover),
            conflicts: 0,
            restarts: 0,
            conflicts_until_restart: 0,
            conflicts_until_reduction: 0,
        }
    }

    pub fn conflicts(&self) -> u32 {
        self.conflicts
    }

    /// The most active open variable. There is none in a solution.
    pub fn most_active(&mut self, state: &State) -> Option<Variable> {
        self.activity.best(|variable| state.trail.is_open(variable))
    }

    /// Searches on from a propagated position, and pauses at the next restart.
    pub fn run(
        &mut self,
        state: &mut State,
        effort: &mut Effort<'_>,
    ) -> Result<Outcome, Interruption> {
        while self.conflicts_until_restart > 0 {
            effort.step()?;
            let Some(variable) = self.most_active(state) else {
                return Ok(Outcome::Solved);
            };
            let placed = Literal::placed(variable);
            let mut outcome = state.decide(if self.phases[variable] { placed } else { !placed });
            while let Err(conflict) = outcome {
                effort.count_conflict();
                let level = self.analysis.start(conflict, self.conflicts, state);
                if level == 0 {
                    return Ok(Outcome::Exhausted);
                }
                self.backtrack(state, level);
                outcome = self.learn(state);
            }
        }
        Ok(self.restart(state).map_or(Outcome::Exhausted, |()| Outcome::Paused))
    }

    pub fn backtrack(&mut self, state: &mut State, level: usize) {
        let phases = &mut self.phases[..];
        state.backtrack(level, |literal| phases[literal.variable()] = literal.is_placement());
        self.activity.rewind();
    }

    fn learn(&mut self, state: &mut State) -> Result<(), Conflict> {
        self.conflicts = self.conflicts.wrapping_add(1);
        self.conflicts_until_restart = self.conflicts_until_restart.saturating_sub(1);
        self.conflicts_until_reduction = self.conflicts_until_reduction.saturating_sub(1);
        let (level, lbd) = self.analysis.learn(self.conflicts, state);
        for &variable in &self.analysis.involved {
            self.activity.bump(variable, 1.0 / lbd as f32);
        }
        self.activity.end_conflict();
        self.backtrack(state, level);
        let clause = &self.analysis.clause;
        let reason = match clause[..] {
            [_] => Reason::None,
            _ => state.clauses.add(clause, Quality { lbd, last_use: self.conflicts }, &state.trail),
        };
        state.assert(clause[0], reason)
    }

    fn restart(&mut self, state: &mut State) -> Result<(), Contradiction> {
        self.backtrack(state, 0);
        self.restarts = self.restarts % LUBY_PERIOD + 1;
        self.conflicts_until_restart = LUBY_UNIT * luby(self.restarts);
        while self.matchings.propagate(&state.cover, &mut state.trail).map_err(|_| Contradiction)? {
            state.propagate().map_err(|_| Contradiction)?;
        }
        if self.conflicts_until_reduction == 0 {
            let kept = CLAUSES_KEPT * (self.conflicts as usize).isqrt().max(MIN_ROOT);
            state.clauses.reduce(kept, self.conflicts, &state.trail);
            self.conflicts_until_reduction = kept;
        }
        Ok(())
    }
}

/// 1 1 2 1 1 2 4 1 1 2 ..., from an index of 1 (Luby, Sinclair and Zuckerman, 1993).
fn luby(mut index: u32) -> u32 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
