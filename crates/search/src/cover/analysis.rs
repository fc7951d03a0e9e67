//! Conflict analysis: learns the first-UIP clause, and minimises it recursively as MiniSat does.

use super::{
    literal::{Literal, Variable},
    state::State,
    trail::{Conflict, Reason, VariableInfo},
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
    /// For each placement, the removals in the clause that it implied, and how many it replaces.
    removals: Vec<u8>,
    removals_replaced: u8,
    /// So many literals of level 0 are marked for good.
    roots: usize,
    /// Room for a [`Resolution`].
    room: Vec<Variable>,
}

impl Analysis {
    pub fn new(variables: usize, removals_replaced: u8) -> Self {
        Self {
            clause: Vec::new(),
            involved: Vec::new(),
            marks: vec![Mark::None; variables],
            marked: Vec::new(),
            earliest: vec![u32::MAX; variables + 1],
            levels: Vec::new(),
            antecedents: Vec::new(),
            roots: 0,
            room: vec![0; variables + 1],
            removals: vec![0; variables],
            removals_replaced,
        }
    }

    /// Starts from a conflict, and returns the highest level among its antecedents. That is below
    /// the current one if a propagator could have seen the conflict sooner.
    pub fn start(&mut self, conflict: Conflict, now: u32, state: &mut State) -> usize {
        self.antecedents.clear();
        self.antecedents.extend(conflict.literal.map(|literal| !literal));
        if let Reason::Clause(clause) = conflict.reason {
            state.clauses.mark_used(clause, now);
        }
        let position = state.trail.literals.len() as u32;
        state.add_antecedents(conflict.reason, conflict.literal, position, &mut self.antecedents);
        let levels =
            self.antecedents.iter().map(|antecedent| state.trail.info[antecedent.variable()].level);
        levels.max().unwrap_or(0) as usize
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
        let trail = &state.trail;
        for literal in &trail.literals[self.roots..trail.level_starts[0]] {
            self.marks[literal.variable()] = Mark::Implied;
        }
        self.roots = trail.level_starts[0];
        let mut position = trail.literals.len();
        let mut resolution = Resolution {
            marks: &mut self.marks,
            involved: &mut self.room,
            count: 0,
            unresolved: 0,
            level: trail.level() as u32,
        };
        self.antecedents.iter().for_each(|literal| resolution.add(literal.variable(), &trail.info));
        let last = loop {
            let (trail, info) = (&state.trail.literals[..position], &state.trail.info[..]);
            let is_marked = |literal: &Literal| resolution.marks[literal.variable()] != Mark::None;
            position = trail.iter().rposition(is_marked).expect("a marked literal is left");
            let latest = trail[position];
            resolution.unresolved -= 1;
            if resolution.unresolved == 0 {
                break latest;
            }
            // Its own variable is marked already, so it need not be left out.
            match info[latest.variable()].reason {
                Reason::Rival(rival) => resolution.add(rival as usize, info),
                Reason::LastInSet(set) => {
                    state
                        .cover
                        .members(set as usize)
                        .for_each(|member| resolution.add(member, info));
                }
                Reason::Clause(clause) => {
                    state.clauses.mark_used(clause, now);
                    let literals = state.clauses.literals(clause).iter();
                    literals.for_each(|literal| resolution.add(literal.variable(), info));
                }
                reason => {
                    self.antecedents.clear();
                    state.add_antecedents(
                        reason,
                        Some(latest),
                        position as u32,
                        &mut self.antecedents,
                    );
                    let info = &state.trail.info;
                    self.antecedents
                        .iter()
                        .for_each(|literal| resolution.add(literal.variable(), info));
                }
            }
        };
        let (count, level) = (resolution.count, resolution.level);
        self.involved.clear();
        self.involved.extend(&self.room[..count]);
        self.clause.clear();
        self.clause.resize(count + 1, !last);
        let mut len = 1;
        for &variable in &self.involved {
            self.clause[len] = !state.trail.literal(variable);
            len += usize::from(state.trail.info[variable].level < level);
        }
        self.clause.truncate(len);
    }

    /// Drops the literals that follow from the others.
    fn minimise(&mut self, state: &mut State) {
        // Removals are replaced by the placement that implied them.
        for index in 1..self.clause.len() {
            if let Reason::Rival(rival) = state.trail.info[self.clause[index].variable()].reason
                && self.marks[rival as usize] == Mark::None
            {
                self.removals[rival as usize] += 1;
                if self.removals[rival as usize] == self.removals_replaced {
                    self.marks[rival as usize] = Mark::Implied;
                    self.involved.push(rival as usize);
                    self.clause.push(Literal::removed(rival as usize));
                }
            }
        }
        for literal in &self.clause[1..] {
            let own = state.trail.info[literal.variable()];
            if let Reason::Rival(rival) = own.reason {
                self.removals[rival as usize] = 0;
            }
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
            let is_redundant = self.is_redundant(variable, depth, state);
            self.marks[variable] = if is_redundant { Mark::Implied } else { Mark::NotImplied };
            self.marked.push(variable);
        }
        self.marks[variable] == Mark::Implied
    }
}

/// The variables that a resolution has met.
struct Resolution<'a> {
    marks: &'a mut [Mark],
    involved: &'a mut [Variable],
    count: usize,
    /// Those of the conflict's `level` that are not replaced yet.
    unresolved: usize,
    level: u32,
}

impl Resolution<'_> {
    /// It has no branch, as a variable is new about half of the time.
    #[inline(always)]
    fn add(&mut self, variable: Variable, info: &[VariableInfo]) {
        let is_new = std::mem::replace(&mut self.marks[variable], Mark::Implied) == Mark::None;
        self.involved[self.count] = variable;
        self.count += usize::from(is_new);
        self.unresolved += usize::from(is_new & (info[variable].level == self.level));
    }
}
