//! Cells that differ, by matching them to values (Régin, 1994). This finds every naked and hidden
//! set, and refutes "nine values in eight cells", which clause learning takes exponential time on.
//!
//! Given one full matching, a cell can take another value exactly when the cell that holds it can
//! move on in turn, until the chain ends at a free value or at the value that the first cell left.

use kagiru_model::{MAX_SIDE, Value, ValueSet};

use super::{Contradiction, Propagator, union};

#[derive(Clone)]
pub(crate) struct AllDifferent {
    /// The cell that each value in `matched` is matched to. It is kept as the next call's start.
    holders: [u8; MAX_SIDE],
    matched: ValueSet,
}

impl AllDifferent {
    pub fn new() -> Self {
        Self { holders: [0; MAX_SIDE], matched: ValueSet::EMPTY }
    }

    /// A value for each cell, by its place, if they can all differ.
    pub fn matching(
        mut self,
        domains: &[ValueSet],
    ) -> Option<impl Iterator<Item = (usize, Value)> + use<>> {
        self.match_all(domains).ok()?;
        Some(self.matched.into_iter().map(move |value| (self.holder(value), value)))
    }

    fn holder(&self, value: Value) -> usize {
        self.holders[value.index()].into()
    }

    /// Matches every cell, or returns one that cannot be matched and the values that it can reach.
    fn match_all(&mut self, domains: &[ValueSet]) -> Result<(), (usize, ValueSet)> {
        let mut is_matched = 0_u64;
        for value in self.matched {
            if domains[self.holder(value)].contains(value) {
                is_matched |= 1 << self.holder(value);
            } else {
                self.matched.remove(value);
            }
        }
        for cell in (0..domains.len()).filter(|cell| is_matched >> cell & 1 == 0) {
            let mut seen = ValueSet::EMPTY;
            if !self.augment(cell, domains, &mut seen) {
                return Err((cell, seen));
            }
        }
        Ok(())
    }

    fn augment(&mut self, cell: usize, domains: &[ValueSet], seen: &mut ValueSet) -> bool {
        let mut found = (domains[cell] - self.matched).lowest();
        while found.is_none() {
            let Some(value) = (domains[cell] - *seen).lowest() else { return false };
            seen.insert(value);
            found = self.augment(self.holder(value), domains, seen).then_some(value);
        }
        if let Some(value) = found {
            self.holders[value.index()] = cell as u8;
            self.matched.insert(value);
        }
        true
    }

    /// The matched values in `among` whose holders can start a chain that ends in `ends`.
    fn leading_to(&self, mut ends: ValueSet, among: ValueSet, domains: &[ValueSet]) -> ValueSet {
        loop {
            let before = ends;
            for value in among - ends {
                if !(domains[self.holder(value)] & ends).is_empty() {
                    ends.insert(value);
                }
            }
            if ends == before {
                return ends;
            }
        }
    }

    /// The values in `among` that a chain from `start` can reach.
    fn reached_from(&self, start: Value, among: ValueSet, domains: &[ValueSet]) -> ValueSet {
        let mut reached = ValueSet::only(start);
        let mut done = ValueSet::EMPTY;
        while let Some(value) = (reached - done).lowest() {
            done.insert(value);
            reached |= domains[self.holder(value)] & among;
        }
        reached
    }
}

impl Propagator for AllDifferent {
    fn propagate(&mut self, domains: &mut [ValueSet]) -> Result<(), Contradiction> {
        self.match_all(domains).map_err(|_| Contradiction)?;
        let free = union(domains) - self.matched;
        let loose = self.leading_to(free, self.matched, domains);
        for value in loose & self.matched {
            domains[self.holder(value)] &= loose;
        }
        // The rest falls into cycles, and a cell keeps only the values of its own.
        let mut rest = self.matched - loose;
        while let Some(start) = rest.lowest() {
            let reached = self.reached_from(start, rest, domains);
            let cycle = self.leading_to(ValueSet::only(start), reached, domains);
            for value in cycle {
                domains[self.holder(value)] &= cycle;
            }
            rest -= cycle;
        }
        Ok(())
    }

    fn is_domain_consistent(&self) -> bool {
        true
    }

    /// The reason is one cell more than the values that those cells are confined to.
    fn explain(&mut self, domains: &mut [ValueSet], widest: &[ValueSet]) {
        if let Err((unmatched, values)) = self.match_all(domains) {
            domains.copy_from_slice(widest);
            domains[unmatched] &= values;
            for value in values {
                domains[self.holder(value)] &= values;
            }
        }
    }
}
