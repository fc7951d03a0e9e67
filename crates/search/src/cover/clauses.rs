//! The clause database, with two watched literals for each clause.

use super::{
    literal::Literal,
    matrix::Cover,
    trail::{Conflict, Reason, Trail},
};
use crate::cdcl::{self, Quality};

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// The blocking literal, which is another of the clause. While it holds, the clause need not be
    /// read.
    blocker: Literal,
}

/// The words before a clause's literals.
const LENGTH: usize = 0;
/// This and the next are its [`Quality`].
const LBD: usize = 1;
const LAST_USE: usize = 2;
/// Where the last search for a watch ended, so that a long clause is not read from its start.
const SEARCH_START: usize = 3;
const HEADER: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Clauses {
    words: Vec<Literal>,
    /// For each literal, the clauses that watch its negation. Empty until the first clause comes.
    watches: Vec<Vec<Watch>>,
    /// The first position on the trail that is not propagated yet.
    head: usize,
    /// Room for the new literals that have watches.
    watched: Vec<Literal>,
}

impl Clauses {
    /// Adds a clause of two or more literals, watched at the first two.
    pub fn add(&mut self, literals: &[Literal], quality: Quality, trail: &Trail) -> Reason {
        if self.watches.is_empty() {
            self.watches.resize(2 * trail.info.len(), Vec::new());
            self.watched.resize(trail.info.len(), Literal(0));
        }
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u32, quality.lbd, quality.last_use, 2].map(Literal));
        self.words.extend(literals);
        self.watches[(!literals[0]).index()].push(Watch { clause, blocker: literals[1] });
        self.watches[(!literals[1]).index()].push(Watch { clause, blocker: literals[0] });
        Reason::Clause(clause)
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        let clause = clause as usize;
        &self.words[clause + HEADER..][..self.words[clause + LENGTH].index()]
    }

    pub fn mark_used(&mut self, clause: u32, now: u32) {
        self.words[clause as usize + LAST_USE] = Literal(now);
    }

    pub fn rewind(&mut self, trail: &Trail) {
        self.head = self.head.min(trail.literals.len());
    }

    /// Applies singles and clauses until neither has anything to add.
    pub fn propagate(&mut self, cover: &Cover, trail: &mut Trail) -> Result<(), Conflict> {
        loop {
            trail.propagate(cover)?;
            let unvisited =
                std::mem::replace(&mut self.head, trail.literals.len())..trail.literals.len();
            if unvisited.is_empty() || self.words.is_empty() {
                return Ok(());
            }
            // Most literals have no watch, and a branch on that would be mispredicted.
            let mut count = 0;
            for &literal in &trail.literals[unvisited] {
                self.watched[count] = literal;
                count += usize::from(!self.watches[literal.index()].is_empty());
            }
            for index in 0..count {
                self.visit_watches(self.watched[index], cover, trail)?;
            }
        }
    }

    fn visit_watches(
        &mut self,
        literal: Literal,
        cover: &Cover,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[literal.index()]);
        let mut kept = 0;
        let mut next = 0;
        let mut outcome = Ok(());
        while let Some(&watch) = watches.get(next) {
            watches[kept] = watch;
            kept += 1;
            next += 1;
            if trail.holds(watch.blocker) {
                continue;
            }
            let (header, rest) = self.words[watch.clause as usize..].split_at_mut(HEADER);
            let literals = &mut rest[..header[LENGTH].index()];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ (!literal).0);
            watches[kept - 1].blocker = other;
            if trail.holds(other) {
                continue;
            }
            let start = header[SEARCH_START].index();
            let is_possible = |&candidate: &Literal| !trail.holds(!candidate);
            let later = literals[start..].iter().position(is_possible).map(|found| start + found);
            match later.or_else(|| Some(2 + literals[2..start].iter().position(is_possible)?)) {
                Some(found) => {
                    header[SEARCH_START] = Literal(found as u32);
                    let replacement = literals[found];
                    if trail.holds(replacement) {
                        watches[kept - 1].blocker = replacement;
                        continue;
                    }
                    literals[0] = other;
                    literals[1] = replacement;
                    literals[found] = !literal;
                    let moved = Watch { clause: watch.clause, blocker: other };
                    self.watches[(!replacement).index()].push(moved);
                    kept -= 1;
                }
                None => {
                    outcome = trail.imply(cover, other, Reason::Clause(watch.clause));
                    if outcome.is_err() {
                        break;
                    }
                }
            }
        }
        if kept < next {
            watches.drain(kept..next);
        }
        self.watches[literal.index()] = watches;
        outcome
    }

    /// At level 0, keeps the `budget` most promising learnt clauses, and drops what is settled.
    pub fn reduce(&mut self, budget: usize, now: u32, trail: &Trail) {
        let words = std::mem::take(&mut self.words);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut rest = &words[..];
        let clauses = std::iter::from_fn(|| {
            let clause = rest.split_off(..HEADER + rest.get(LENGTH)?.index())?;
            Some((&clause[HEADER..], Quality { lbd: clause[LBD].0, last_use: clause[LAST_USE].0 }))
        });
        let keep = |clause: &[Literal], quality| _ = self.add(clause, quality, trail);
        cdcl::reduce(clauses, budget, now, |literal| trail.holds(literal), keep);
    }
}
