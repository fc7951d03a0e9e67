//! The general engine: any board and any rules.
//!
//! It starts with plain backtracking, which is the cheapest way through an easy puzzle and through
//! many solutions. When that meets too many dead ends in a row, the part of the tree that it has
//! covered becomes clauses, and clause learning looks for the next solution. Backtracking goes on
//! from there. So a hard puzzle has no heavy tail, and a long count needs no clause a solution.

mod activity;
mod analysis;
mod clauses;
mod cover;
mod effort;
mod learning;
mod literal;
mod probe;
mod rules;
mod state;
mod trail;

use std::sync::Arc;

use kagiru_model::{Grid, Layout, Random, ValueSet};

pub use self::effort::{Effort, Interruption};
pub(crate) use self::probe::Prober;
use self::{
    clauses::PERMANENT,
    learning::{Ending, Learner},
    literal::Literal,
    state::State,
    trail::{Conflict, Reason},
};
use crate::proposal::Proposer;

/// How an [`Engine`] searches. The solutions are the same under any settings, but not their order.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The dead ends in a row after which clause learning takes over. It grows as solutions come.
    pub patience: u64,
    /// With a seed, each guess takes a random candidate, and otherwise the first.
    pub seed: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { patience: 20, seed: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// At a propagated position of the backtracking search.
    Descending,
    /// At a dead end or a solution.
    Retreating,
    Learning,
}

/// A search that goes on from one solution to the next.
pub struct Engine {
    /// `None` once there are no more solutions.
    search: Option<Search>,
}

struct Search {
    layout: Arc<Layout>,
    settings: Settings,
    random: Random,
    state: State,
    mode: Mode,
    /// For each level, whether it is the second branch of its decision.
    is_second: Vec<bool>,
    learner: Option<Box<Learner>>,
    proposer: Proposer,
    dead_ends: u64,
    found: u64,
}

impl Engine {
    /// Starts from the candidates of each cell.
    pub fn new(layout: Arc<Layout>, domains: Vec<ValueSet>) -> Self {
        Self::with_settings(layout, domains, Settings::default())
    }

    /// The same, with other settings.
    pub fn with_settings(layout: Arc<Layout>, domains: Vec<ValueSet>, settings: Settings) -> Self {
        let search = State::new(&layout, domains).ok().map(|state| Search {
            layout,
            settings,
            random: Random::new(settings.seed.unwrap_or(0)),
            state,
            mode: Mode::Descending,
            is_second: Vec::new(),
            learner: None,
            proposer: Proposer::default(),
            dead_ends: 0,
            found: 0,
        });
        Self { search }
    }

    /// Searches on, and returns whether there was another solution.
    pub fn advance(&mut self, effort: &mut Effort<'_>) -> Result<bool, Interruption> {
        let Some(search) = &mut self.search else { return Ok(false) };
        let is_found = search.advance(effort)?;
        if is_found {
            (search.mode, search.dead_ends) = (Mode::Retreating, 0);
            search.found += 1;
        } else {
            self.search = None;
        }
        Ok(is_found)
    }

    /// The solution that [`Self::advance`] has just found.
    pub fn solution(&self) -> Grid {
        self.search.as_ref().map_or_else(|| Grid::blank(0), |search| search.state.solution())
    }
}

impl Search {
    fn advance(&mut self, effort: &mut Effort<'_>) -> Result<bool, Interruption> {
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
                        if state.follow(&grid).is_ok() {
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
