//! A non-deterministic automaton, laid out along the cells that it reads.

use std::sync::Arc;

use crate::{Value, ValueRange, ValueSet};

/// The most states that an automaton or a regular expression can have.
pub const MAX_STATES: usize = 1 << 16;

/// It reads one value a step, and has no empty moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    /// The states are numbered from 0 up to this.
    pub states: usize,
    /// The states before the first cell.
    pub starts: Vec<u32>,
    /// The accepting states after the last cell.
    pub ends: Vec<u32>,
    /// The moves at each cell, sorted, and one for each pair of states. Most cells share one list.
    pub steps: Vec<Arc<[Move]>>,
}

/// A way from one state to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The state before the cell.
    pub from: u32,
    /// The state after it.
    pub to: u32,
    /// The values that lead there.
    pub values: ValueSet,
}

impl Move {
    pub(crate) fn new(from: usize, to: usize, values: ValueSet) -> Self {
        Self { from: from as u32, to: to as u32, values }
    }

    /// Sorts moves, joins those between the same states, and drops those that no value takes.
    pub(crate) fn tidy(mut moves: Vec<Self>) -> Arc<[Self]> {
        moves.retain(|each| !each.values.is_empty());
        moves.sort_unstable_by_key(|each| (each.from, each.to));
        moves.dedup_by(|later, earlier| {
            let is_parallel = (later.from, later.to) == (earlier.from, earlier.to);
            if is_parallel {
                earlier.values |= later.values;
            }
            is_parallel
        });
        moves.into()
    }

    /// The moves of a deterministic automaton, from its next state after a state and a number.
    pub(crate) fn all(
        states: usize,
        range: ValueRange,
        next: impl Fn(usize, usize) -> Option<usize>,
    ) -> Arc<[Self]> {
        let mut moves = Vec::new();
        for (from, value) in (0..states).flat_map(|s| range.all().into_iter().map(move |v| (s, v)))
        {
            let to = next(from, range.number(value));
            moves.extend(to.map(|to| Self::new(from, to, ValueSet::only(value))));
        }
        Self::tidy(moves)
    }
}

impl Automaton {
    /// Whether some path from a start to an end reads these values.
    pub fn accepts(&self, values: impl Iterator<Item = Value>) -> bool {
        let mut reached = self.starts.clone();
        for (moves, value) in self.steps.iter().zip(values) {
            let leaving = |&state: &u32| {
                let first = moves.partition_point(|each| each.from < state);
                moves[first..].iter().take_while(move |each| each.from == state)
            };
            let taken = reached.iter().flat_map(leaving).filter(|each| each.values.contains(value));
            reached = taken.map(|each| each.to).collect();
            reached.sort_unstable();
            reached.dedup();
        }
        self.ends.iter().any(|end| reached.contains(end))
    }
}
