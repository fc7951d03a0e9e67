//! The steps that a search for chains has found, and the order among them.

use std::ops::Range;

use kagiru_logic::Technique;

use super::{
    Filter,
    graph::{Graph, Literal},
};
use crate::se::board::refill;

/// The most nodes that cost `tenths` on top of a rung's score: 6, 8, 10, 14, 18, 26, 34, 50...
pub(super) fn most_nodes(tenths: u8) -> u32 {
    if tenths > 56 { u32::MAX } else { ((4 + 2 * u32::from(tenths % 2)) << (tenths / 2)) + 2 }
}

/// What length adds to a score, in tenths.
#[inline]
pub(super) fn surcharge(nodes: u32) -> u8 {
    if nodes <= 6 {
        return 0;
    }
    let excess = nodes - 3;
    let power = excess.ilog2();
    (2 * power - 3 + (excess >> (power - 1) & 1)) as u8
}

/// Lower keys are taken first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub score: u8,
    pub nodes: u32,
    /// The rank of its form.
    pub rank: u8,
    /// Its place in the search.
    pub order: u64,
}

impl Key {
    const LAST: Self = Self { score: u8::MAX, nodes: u32::MAX, rank: u8::MAX, order: u64::MAX };

    #[inline]
    pub fn new(base: u8, nodes: u32, rank: u8, order: u64) -> Self {
        Self { score: base.saturating_add(surcharge(nodes)), nodes, rank, order }
    }

    /// The most nodes with which a form that scores `base` can come before this.
    #[inline]
    fn most_nodes(self, base: u8) -> u32 {
        let Some(spare) = self.score.checked_sub(base) else { return 0 };
        let easier = spare.checked_sub(1).map_or(0, most_nodes);
        most_nodes(spare).min(self.nodes).max(easier)
    }
}

/// What a hint is offered as.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub key: Key,
    pub technique: Technique,
}

/// How a step is argued.
#[derive(Clone, Debug)]
pub(super) enum Form {
    /// These literals of the pool's `trail` imply each other in turn, and the first its opposite.
    Chain(Range<usize>),
    /// The same, but the last implies the first.
    Cycle(Range<usize>),
    /// This leads to a literal and to its opposite.
    Contradiction(Literal),
    /// The literal follows whether the candidate is true or false.
    Either(u32, Literal),
    /// The literal follows from each member of the group.
    Cases(u32, Literal),
}

#[derive(Clone, Debug)]
pub(super) struct Hint {
    pub key: Key,
    pub technique: Technique,
    pub form: Form,
    pub placed: Option<u32>,
    eliminations: Range<usize>,
}

/// Keeps either the best hint, last, or every hint that is the best against some candidate.
#[derive(Default)]
pub(super) struct Pool {
    pub hints: Vec<Hint>,
    pub trail: Vec<Literal>,
    eliminations: Vec<u32>,
    /// The key to beat.
    best: Key,
    /// If all are wanted, the key to beat for each candidate.
    best_against: Vec<Key>,
    wants_all: bool,
}

impl Pool {
    pub fn want_best(&mut self, most: u8) {
        self.wants_all = false;
        self.best = Key { score: most, ..Key::LAST };
    }

    pub fn want_all(&mut self) {
        self.wants_all = true;
        self.best = Key::LAST;
    }

    pub fn wants_all(&self) -> bool {
        self.wants_all
    }

    /// Whether any hint with this key would be kept.
    pub fn could_win(&self, key: Key) -> bool {
        key < self.best
    }

    /// Whether a hint with this key and conclusion would be kept.
    #[inline]
    pub fn wants(&self, graph: &Graph, key: Key, conclusion: Literal) -> bool {
        let beats = |id: u32| key < self.best_against[id as usize];
        match (self.wants_all, conclusion.is_on()) {
            (false, _) => self.could_win(key),
            (true, false) => beats(conclusion.id()),
            (true, true) => graph.cell_mates(conclusion.id()).any(beats),
        }
    }

    pub fn fit(&mut self, graph: &Graph) {
        self.hints.clear();
        self.trail.clear();
        self.eliminations.clear();
        if self.wants_all {
            refill(&mut self.best_against, graph.len() as usize, Key::LAST);
        }
    }

    pub fn eliminations(&self, hint: &Hint) -> &[u32] {
        &self.eliminations[hint.eliminations.clone()]
    }

    /// The most nodes that a wanted hint can have, if its shortest form scores `base`.
    pub fn most_nodes(&self, base: u8) -> u32 {
        self.best.most_nodes(base)
    }

    /// The same for one that is wanted for eliminating `id`.
    pub fn most_nodes_against(&self, id: u32, base: u8) -> u32 {
        if self.wants_all { self.best_against[id as usize] } else { self.best }.most_nodes(base)
    }

    /// The most nodes that a wanted hint with this conclusion can have, if all have one base.
    #[inline]
    pub fn most_nodes_for(&self, graph: &Graph, conclusion: Literal) -> u32 {
        let nodes = |id: u32| self.best_against[id as usize].nodes;
        match (self.wants_all, conclusion.is_on()) {
            (false, _) => u32::MAX,
            (true, false) => nodes(conclusion.id()),
            (true, true) => graph.cell_mates(conclusion.id()).map(nodes).max().unwrap_or(0),
        }
    }

    /// Offers a hint with one conclusion. `form` may add to the trail.
    #[inline]
    pub fn conclude(
        &mut self,
        graph: &Graph,
        filter: Filter<'_>,
        label: Label,
        conclusion: Literal,
        form: impl FnOnce(&mut Vec<Literal>) -> Form,
    ) {
        let id = conclusion.id();
        if conclusion.is_on() {
            self.offer(graph, filter, label, Some(id), graph.cell_mates(id), form);
        } else {
            self.offer(graph, filter, label, None, [id], form);
        }
    }

    pub fn offer(
        &mut self,
        graph: &Graph,
        filter: Filter<'_>,
        Label { key, technique }: Label,
        placed: Option<u32>,
        eliminations: impl IntoIterator<Item = u32>,
        form: impl FnOnce(&mut Vec<Literal>) -> Form,
    ) {
        if key >= self.best {
            return;
        }
        let start = self.eliminations.len();
        self.eliminations.extend(eliminations);
        let mut is_wanted = !self.wants_all && self.eliminations.len() > start;
        for &elimination in self.eliminations[start..].iter().filter(|_| self.wants_all) {
            let best = &mut self.best_against[elimination as usize];
            is_wanted |= key < *best;
            *best = key.min(*best);
        }
        if is_wanted {
            let form = form(&mut self.trail);
            let eliminations = start..self.eliminations.len();
            let hint = Hint { key, technique, form, placed, eliminations };
            if filter(graph, &hint, &self.eliminations[start..]) {
                self.best = if self.wants_all { self.best } else { key };
                return self.hints.push(hint);
            }
        }
        self.eliminations.truncate(start);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tenth_ends_where_the_scale_says() {
        let ends = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770];
        for (tenths, nodes) in (0..).zip(ends) {
            assert_eq!(most_nodes(tenths), nodes);
            assert_eq!((surcharge(nodes), surcharge(nodes + 1)), (tenths, tenths + 1));
        }
    }
}
