//! The CDCL loop: decisions by activity, phase saving, backjumping and Luby restarts.

use kagiru_model::Layout;

use super::{
    activity::Activity,
    analysis::Analysis,
    literal::{Literal, Variable},
    matchings::Matchings,
    state::State,
    trail::{Conflict, Reason},
    tuning::Tuning,
};
use crate::{
    Effort, Interruption,
    cdcl::{Outcome, Quality},
    propagator::Contradiction,
};

/// In the number of clauses to keep, the root of the conflicts counts as at least this.
const MIN_ROOT: usize = 40;

/// So many of the most active variables are compared.
const COMPARED_FOR_DECISION: usize = 16;
const COMPARED_FOR_SPLIT: usize = 128;

/// What a set with so many live members makes of a variable's activity.
const SIZE_WEIGHTS: [f32; 12] =
    [1.0, 1.0, 1.1, 0.9, 0.85, 0.81, 0.79, 0.76, 0.75, 0.73, 0.72, 0.71];

/// Clauses are dropped only at restarts, so the runs must not grow without end.
const LUBY_PERIOD: u32 = 1023;

#[derive(Clone)]
pub(super) struct Learner {
    tuning: Tuning,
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
    pub fn new(layout: &Layout, state: &mut State, tuning: Tuning) -> Self {
        state.cover.mask_rivals();
        let cover = &state.cover;
        let initial_activities = cover
            .candidates
            .iter()
            .map(|&(cell, _)| 0.01 / cover.domains[cell.index()].len() as f32);
        Self {
            tuning,
            activity: Activity::new(initial_activities.collect()),
            analysis: Analysis::new(cover.candidates.len(), tuning.removals_replaced),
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

    /// The variable of the next decision. There is none in a solution.
    fn choose(&mut self, state: &State) -> Option<Variable> {
        let is_open = |variable| state.trail.is_open(variable);
        if !self.tuning.prefers_small_sets {
            return self.activity.best(is_open);
        }
        let mut room = [0; COMPARED_FOR_DECISION];
        let keys = self.activity.few_best(is_open, &mut room).iter().map(|&variable| {
            let sizes =
                state.cover.usual_sets[variable].map(|of| state.trail.live_members(of.set()));
            let weights =
                sizes.map(|size| SIZE_WEIGHTS[usize::from(size).min(SIZE_WEIGHTS.len() - 1)]);
            let merit =
                weights.iter().fold(self.activity.of(variable), |merit, weight| merit * weight);
            // Positive floats are ordered like their bits.
            u64::from(merit.to_bits()) << 32 | variable as u64
        });
        keys.max().map(|key| key as u32 as Variable)
    }

    /// At level 0, the variable to split the search on. It looks ahead from the most active ones,
    /// for one whose two sides both settle much of the activity.
    pub fn pivot(&mut self, state: &mut State) -> Option<Variable> {
        let mut room = [0; COMPARED_FOR_SPLIT];
        let variables = self.activity.few_best(|variable| state.trail.is_open(variable), &mut room);
        let mut settled = |literal| {
            let (is_possible, mut sum) = (state.decide(literal).is_ok(), 0.0);
            state.backtrack(0, |undone| sum += f64::from(self.activity.of(undone.variable())));
            // A side that fails at once would give its thread nothing to do.
            if is_possible { sum } else { 0.0 }
        };
        variables.iter().copied().max_by_key(|&variable| {
            (settled(Literal::placed(variable)) * settled(Literal::removed(variable))).to_bits()
        })
    }

    /// Searches on from a propagated position, and pauses at the next restart.
    pub fn run(
        &mut self,
        state: &mut State,
        effort: &mut Effort<'_>,
    ) -> Result<Outcome, Interruption> {
        while self.conflicts_until_restart > 0 {
            effort.step()?;
            let Some(variable) = self.choose(state) else {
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
        let lbd =
            if self.tuning.judges_by_length { self.analysis.clause.len() as u32 } else { lbd };
        for &variable in &self.analysis.involved {
            self.activity.bump(variable, 1.0 / lbd as f32);
        }
        self.activity.end_conflict(&self.tuning);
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
        self.conflicts_until_restart = self.tuning.luby_unit * luby(self.restarts);
        while self.matchings.propagate(&state.cover, &mut state.trail).map_err(|_| Contradiction)? {
            state.propagate().map_err(|_| Contradiction)?;
        }
        if self.conflicts_until_reduction == 0 {
            let kept = self.tuning.clauses_kept * (self.conflicts as usize).isqrt().max(MIN_ROOT);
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
