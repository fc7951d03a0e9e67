//! One position of the search, with everything that propagates in it.

use kagiru_model::{Cell, Grid, Layout, Value, ValueSet};

use super::{
    clauses::Clauses,
    literal::{Literal, Variable},
    matchings::Matchings,
    matrix::Cover,
    trail::{Conflict, Reason, Trail},
};
use crate::{propagator::Contradiction, singles::Position};

#[derive(Clone)]
pub(super) struct State {
    pub cover: Cover,
    pub trail: Trail,
    pub clauses: Clauses,
    pub matchings: Matchings,
}

impl State {
    /// The root of the search, fully propagated.
    pub fn new(layout: &Layout, root: Position) -> Result<Self, Contradiction> {
        let cover = Cover::new(layout, root.domains);
        let matchings = Matchings::new(layout.groups(), layout.values().all(), &cover);
        let mut state =
            Self { trail: Trail::new(&cover), clauses: Clauses::default(), matchings, cover };
        state.propagate().map_err(|_| Contradiction)?;
        Ok(state)
    }

    pub fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.clauses.propagate(&self.cover, &mut self.trail)?;
            if !self.matchings.propagate(&self.cover, &mut self.trail)? {
                return Ok(());
            }
        }
    }

    /// Makes a literal hold at this level, and propagates.
    pub fn assert(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        self.trail.imply(&self.cover, literal, reason)?;
        self.propagate()
    }

    /// Assumes an open literal at a new level, and propagates.
    pub fn decide(&mut self, literal: Literal) -> Result<(), Conflict> {
        self.trail.open_level();
        self.assert(literal, Reason::None)
    }

    /// Takes back all levels above `level`, and shows each literal that goes to `undone`.
    pub fn backtrack(&mut self, level: usize, undone: impl FnMut(Literal)) {
        self.trail.backtrack(&self.cover, level, undone);
        self.clauses.rewind(&self.trail);
        self.matchings.rewind(&self.trail);
    }

    /// Decides those of some placements that are open. This fails if they break a rule.
    pub fn follow(
        &mut self,
        placements: impl Iterator<Item = (Cell, Value)>,
    ) -> Result<(), Contradiction> {
        for (cell, value) in placements {
            if !self.trail.domain(&self.cover, cell).contains(value) {
                return Err(Contradiction);
            }
            let variable = self.cover.variable(cell, value);
            if self.cover.open_values(cell).contains(value) && self.trail.is_open(variable) {
                self.decide(Literal::placed(variable)).map_err(|_| Contradiction)?;
            }
        }
        Ok(())
    }

    /// The candidates of each cell.
    pub fn domains(&self) -> Vec<ValueSet> {
        let cells = (0..self.cover.domains.len()).map(Cell::new);
        cells.map(|cell| self.trail.domain(&self.cover, cell)).collect()
    }

    /// The grid, once every variable is assigned.
    pub fn solution(&self) -> Grid {
        let code = |value: Option<Value>| value.map_or(0, |value| value.index() as u8 + 1);
        let mut codes: Vec<u8> = self.cover.domains.iter().map(|set| code(set.lowest())).collect();
        for (variable, &(cell, value)) in self.cover.candidates.iter().enumerate() {
            let is_placed = self.trail.holds(Literal::placed(variable));
            let slot = &mut codes[cell.index()];
            *slot = std::hint::select_unpredictable(is_placed, code(Some(value)), *slot);
        }
        Grid::from_codes(&codes)
    }

    /// The members of a set that are neither placed nor removed.
    pub fn open_members(&self, set: usize) -> impl Iterator<Item = Variable> {
        self.cover.members(set).filter(|&variable| self.trail.is_open(variable))
    }

    /// Adds the literals that made `reason` imply `literal` at `position` on the trail. With no
    /// literal, those that make it contradictory.
    #[inline]
    pub fn add_antecedents(
        &mut self,
        reason: Reason,
        literal: Option<Literal>,
        position: u32,
        antecedents: &mut Vec<Literal>,
    ) {
        match reason {
            Reason::None => {}
            Reason::Rival(rival) => antecedents.push(Literal::placed(rival as usize)),
            Reason::LastInSet(set) => {
                let members = self.cover.members(set as usize);
                antecedents.extend(
                    members
                        .map(Literal::removed)
                        .filter(|&antecedent| Some(!antecedent) != literal),
                );
            }
            Reason::Clause(clause) => {
                let others = self.clauses.literals(clause).iter().filter(|&&l| Some(l) != literal);
                antecedents.extend(others.map(|&other| !other));
            }
            Reason::Matching(matching) => {
                self.matchings.explain(
                    matching,
                    literal,
                    position,
                    &self.cover,
                    &self.trail,
                    antecedents,
                );
            }
        }
    }
}
