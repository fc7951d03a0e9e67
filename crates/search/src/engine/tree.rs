//! Backtracking on the exact cover, and the changes between it and clause learning.

use std::sync::Arc;

use kagiru_model::{Cell, Grid, Layout, Random};

use super::{
    Effort, Interruption, Settings,
    clauses::PERMANENT,
    learning::{Ending, Learner},
    literal::Literal,
    state::State,
    trail::{Conflict, Reason},
};
use crate::{proposal::Proposer, singles::Position};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// At a propagated position of the backtracking search.
    Descending,
    /// At a dead end or a solution.
    Retreating,
    Learning,
}

pub(super) struct Search {
    layout: Arc<Layout>,
    settings: Settings,
    random: Random,
    pub state: State,
    mode: Mode,
    /// For each level, whether it is the second branch of its decision.
    is_second: Vec<bool>,
    learner: Option<Box<Learner>>,
    proposer: Proposer,
    dead_ends: u64,
    found: u64,
}

impl Search {
    pub fn new(layout: Arc<Layout>, root: Position, settings: Settings) -> Option<Box<Self>> {
        Some(Box::new(Self {
            state: State::new(&layout, root).ok()?,
            layout,
            settings,
            random: Random::new(settings.seed.unwrap_or(0)),
            mode: Mode::Descending,
            is_second: Vec::new(),
            learner: None,
            proposer: Proposer::default(),
            dead_ends: 0,
            found: 0,
        }))
    }

    /// Goes down to a solution that is known already, deciding `guesses` first.
    pub fn retrace(&mut self, solution: &Grid, guesses: Vec<Cell>) {
        let placements = guesses.into_iter().filter_map(|cell| Some((cell, solution.get(cell)?)));
        let outcome = self.state.follow(placements.chain(solution.filled()));
        assert!(outcome.is_ok(), "propagation never rules out a solution");
        self.is_second = vec![false; self.state.trail.level()];
        self.note_solution();
    }

    pub fn note_solution(&mut self) {
        (self.mode, self.dead_ends, self.found) = (Mode::Retreating, 0, self.found + 1);
    }

    pub fn advance(&mut self, effort: &mut Effort<'_>) -> Result<bool, Interruption> {
        loop {
            effort.step()?;
            let literal = match self.mode {
                Mode::Descending => match self.first_branch() {
                    Some(literal) => literal,
                    None => return Ok(true),
                },
                Mode::Retreating => match self.second_branch() {
                    Some(literal) => literal,
                    None => return Ok(false),
                },
                Mode::Learning => return self.learn(effort),
            };
            if self.state.decide(literal).is_err() {
                effort.count_conflict();
                (self.mode, self.dead_ends) = (Mode::Retreating, self.dead_ends + 1);
            } else if self.dead_ends
                < self.settings.patience.saturating_mul(self.found.clamp(1, 100))
            {
                self.mode = Mode::Descending;
            } else if self.forbid_covered().is_ok() {
                self.mode = Mode::Learning;
            } else {
                return Ok(false);
            }
        }
    }

    fn first_branch(&mut self) -> Option<Literal> {
        let set = self.state.trail.narrowest_set()?;
        let members = self.state.trail.live_members(set) as usize;
        let chosen = self.settings.seed.map_or(0, |_| self.random.below(members));
        self.is_second.push(false);
        self.state.open_members(set).nth(chosen).map(Literal::placed)
    }

    fn second_branch(&mut self) -> Option<Literal> {
        let level = self.is_second.iter().rposition(|&is_second| !is_second)?;
        let decision = self.state.trail.decision(level);
        self.backtrack(level);
        self.is_second.truncate(level);
        self.is_second.push(true);
        Some(!decision)
    }

    fn backtrack(&mut self, level: usize) {
        match &mut self.learner {
            Some(learner) => learner.backtrack(&mut self.state, level),
            None => self.state.backtrack(level, |_| {}),
        }
    }

    /// Goes back to the root, with a clause for each first branch that has been searched through:
    /// the first branches above it imply its second.
    fn forbid_covered(&mut self) -> Result<(), Conflict> {
        let trail = &self.state.trail;
        let path: Vec<Literal> = (0..trail.level()).map(|level| trail.decision(level)).collect();
        self.backtrack(0);
        let (state, mut premises) = (&mut self.state, Vec::new());
        for (decision, is_second) in path.into_iter().zip(self.is_second.drain(..)) {
            if !is_second {
                premises.push(!decision);
                continue;
            }
            let whole = premises.iter().chain([&decision]).rev().copied();
            let clause: Vec<Literal> =
                whole.filter(|&literal| !state.trail.holds(!literal)).collect();
            match clause[..] {
                _ if clause.iter().any(|&literal| state.trail.holds(literal)) => {}
                [] => state.assert(decision, Reason::None)?,
                [only] => state.assert(only, Reason::None)?,
                _ => _ = state.clauses.add(&clause, PERMANENT, 0, &state.trail),
            }
        }
        Ok(())
    }

    fn learn(&mut self, effort: &mut Effort<'_>) -> Result<bool, Interruption> {
        let (layout, state) = (&self.layout, &mut self.state);
        let learner = self.learner.get_or_insert_with(|| Box::new(Learner::new(layout, state)));
        loop {
            match learner.run(state, effort)? {
                Ending::Refuted => return Ok(false),
                Ending::Solved => break,
                Ending::Restarted
                    if self.found == 0 && self.proposer.is_due(learner.conflicts()) =>
                {
                    let domains = state.domains();
                    if let Some(grid) =
                        self.proposer.propose(layout, &domains, &mut self.random, effort.control)?
                    {
                        if state.follow(grid.filled()).is_ok() {
                            break;
                        }
                        learner.backtrack(state, 0);
                    }
                }
                Ending::Restarted => {}
            }
        }
        self.is_second = vec![false; state.trail.level()];
        Ok(true)
    }
}
