//! Conflict analysis: learns the first-UIP clause, and minimises it recursively as MiniSat does.

use super::{
    literal::{Literal, Variable},
    state::State,
    trail::{Conflict, Reason},
};

/// Bounds the recursion that shows a literal to be redundant.
const MAX_MINIMISATION_DEPTH: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, or follows from what is.
    Implied,
    /// It does not follow from the clause.
    NotImplied,
}

#[derive(Clone)]
pub(super) struct Analysis {
    /// The learnt clause. Its first literal is the only one of the conflict's level, and its
    /// second has the highest level of the rest.
    pub clause: Vec<Literal>,
    /// The variables that took part.
    pub involved: Vec<Variable>,
    marks: Vec<Mark>,
    marked: Vec<Variable>,
    /// For each level, the earliest place on the trail of a literal in the clause.
    earliest: Vec<u32>,
    levels: Vec<usize>,
    antecedents: Vec<Literal>,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            involved: Vec::new(),
            marks: vec![Mark::None; variables],
            marked: Vec::new(),
            earliest: vec![u32::MAX; variables + 1],
            levels: Vec::new(),
            antecedents: Vec::new(),
        }
    }

    /// Starts from a conflict, and returns the highest level among its antecedents. That is below
    /// the current one if a propagator could have seen the conflict sooner.
    pub fn start(&mut self, conflict: Conflict, now: u32, state: &mut State) -> usize {
        self.antecedents.clear();
        self.antecedents.extend(conflict.literal.map(|literal| !literal));
        self.add_antecedents(
            conflict.reason,
            conflict.literal,
            state.trail.literals.len(),
            now,
            state,
        );
        let levels =
            self.antecedents.iter().map(|antecedent| state.trail.info[antecedent.variable()].level);
        levels.max().unwrap_or(0) as usize
    }

    #[inline]
    fn add_antecedents(
        &mut self,
        reason: Reason,
        literal: Option<Literal>,
        position: usize,
        now: u32,
        state: &mut State,
    ) {
        if let Reason::Clause(clause) = reason {
            state.clauses.mark_used(clause, now);
        }
        state.add_antecedents(reason, literal, position as u32, &mut self.antecedents);
    }

    /// Learns from that conflict, at its level, which is above 0. Returns the level to backjump to,
    /// and the clause's LBD.
    pub fn learn(&mut self, now: u32, state: &mut State) -> (usize, u32) {
        self.resolve(now, state);
        self.minimise(state);
        let lbd = self.levels.len() as u32 + 1;
        for variable in self.involved.iter().copied().chain(self.marked.drain(..)) {
            self.marks[variable] = Mark::None;
        }
        for level in self.levels.drain(..) {
            self.earliest[level] = u32::MAX;
        }
        let level = |index: usize| state.trail.info[self.clause[index].variable()].level;
        let Some(second) = (1..self.clause.len()).max_by_key(|&index| level(index)) else {
            return (0, lbd);
        };
        let target = level(second) as usize;
        self.clause.swap(1, second);
        (target, lbd)
    }

    /// Replaces literals of the last level by their antecedents until one is left.
    fn resolve(&mut self, now: u32, state: &mut State) {
        self.involved.clear();
        self.clause.clear();
        self.clause.push(Literal(0));
        let mut position = state.trail.literals.len();
        let mut unresolved = 0;
        loop {
            let trail = &state.trail;
            for antecedent in self.antecedents.drain(..) {
                let variable = antecedent.variable();
                if self.marks[variable] == Mark::None && trail.info[variable].level > 0 {
                    self.marks[variable] = Mark::Implied;
                    self.involved.push(variable);
                    if trail.info[variable].level as usize == trail.level() {
                        unresolved += 1;
                    } else {
                        self.clause.push(!antecedent);
                    }
                }
            }
            position -= 1;
            while self.marks[trail.literals[position].variable()] == Mark::None {
                position -= 1;
            }
            let latest = trail.literals[position];
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !latest;
                return;
            }
            self.add_antecedents(
                trail.info[latest.variable()].reason,
                Some(latest),
                position,
                now,
                state,
            );
        }
    }

    /// Drops the literals that follow from the others.
    fn minimise(&mut self, state: &mut State) {
        // A removal is replaced by the placement that implied it, which often implied others too.
        for index in 1..self.clause.len() {
            if let Reason::Rival(rival) = state.trail.info[self.clause[index].variable()].reason
                && self.marks[rival as usize] == Mark::None
            {
                self.marks[rival as usize] = Mark::Implied;
                self.involved.push(rival as usize);
                self.clause.push(Literal::removed(rival as usize));
            }
        }
        for literal in &self.clause[1..] {
            let own = state.trail.info[literal.variable()];
            let earliest = &mut self.earliest[own.level as usize];
            if *earliest == u32::MAX {
                self.levels.push(own.level as usize);
            }
            *earliest = own.position.min(*earliest);
        }
        let mut kept = 1;
        for index in 1..self.clause.len() {
            let literal = self.clause[index];
            self.clause[kept] = literal;
            kept +=
                usize::from(!self.is_redundant(literal.variable(), MAX_MINIMISATION_DEPTH, state));
        }
        self.clause.truncate(kept);
    }

    /// Whether the antecedents of a variable's literal are all implied by the clause, within
    /// `depth` steps.
    fn is_redundant(&mut self, variable: Variable, depth: usize, state: &State) -> bool {
        let own = state.trail.info[variable];
        // A deduction needs an earlier literal of its own level.
        if depth == 0 || own.position <= self.earliest[own.level as usize] {
            return false;
        }
        let mut is_implied = |antecedent: Variable| {
            antecedent == variable || self.is_implied(antecedent, depth - 1, state)
        };
        match own.reason {
            Reason::None | Reason::Matching(_) => false,
            Reason::Rival(rival) => is_implied(rival as usize),
            Reason::LastInSet(set) => state.cover.members(set as usize).all(is_implied),
            Reason::Clause(clause) => state
                .clauses
                .literals(clause)
                .iter()
                .all(|antecedent| is_implied(antecedent.variable())),
        }
    }

    #[inline]
    fn is_implied(&mut self, variable: Variable, depth: usize, state: &State) -> bool {
        if self.marks[variable] == Mark::None {
            let is_redundant =
                state.trail.info[variable].level == 0 || self.is_redundant(variable, depth, state);
            self.marks[variable] = if is_redundant { Mark::Implied } else { Mark::NotImplied };
            self.marked.push(variable);
        }
        self.marks[variable] == Mark::Implied
    }
}
