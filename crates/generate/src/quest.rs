//! The state of the search for one puzzle.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use kagiru_model::{Control, Grid, Progress, Random, Stopped};

use crate::{carve::Clued, judge::Gap};

/// The most puzzles to keep, and the most to remember.
const MOST_OPEN: usize = 4096;
const MOST_SEEN: usize = 1 << 18;

pub(crate) struct Quest {
    pub random: Random,
    pub tries: u64,
    /// The grid that fresh puzzles are carved from, and how many have been.
    pub grid: Option<(Grid, u32)>,
    found: Option<Clued>,
    /// The puzzles whose neighbours are still to be tried, each with the number of its visits. The
    /// nearest to the order comes first, and of equals the latest, so that plateaus are crossed.
    open: BTreeMap<(Gap, Reverse<u64>), (Clued, usize)>,
    seen: HashSet<Grid>,
}

impl Quest {
    pub fn new(random: Random) -> Self {
        Self {
            random,
            tries: 0,
            grid: None,
            found: None,
            open: BTreeMap::new(),
            seen: HashSet::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.found.is_some()
    }

    pub fn into_puzzle(self) -> Option<Clued> {
        self.found
    }

    /// The gap of the puzzle that is to be visited next.
    pub fn gap(&self) -> Option<Gap> {
        self.open.first_key_value().map(|((gap, _), _)| *gap)
    }

    /// Counts a try that adds no puzzle.
    pub fn count_try(&mut self, control: Control<'_>) -> Result<(), Stopped> {
        self.tries += 1;
        control.report(Progress { done: self.tries, total: None });
        control.poll()
    }

    pub fn add(&mut self, puzzle: Clued, gap: Gap) {
        self.tries += 1;
        if gap == Gap::default() {
            self.found = Some(puzzle);
            self.forget();
        } else {
            self.open.insert((gap, Reverse(self.tries)), (puzzle, 0));
        }
        if self.open.len() > MOST_OPEN {
            self.open.pop_last();
        }
    }

    /// The best open puzzle. It is closed after `visits` of these.
    pub fn visit(&mut self, visits: usize) -> Option<Clued> {
        let mut best = self.open.first_entry()?;
        best.get_mut().1 += 1;
        Some(if best.get().1 < visits { best.get().0.clone() } else { best.remove().0 })
    }

    /// Whether these givens are met for the first time.
    pub fn is_new(&mut self, givens: &Grid) -> bool {
        if self.seen.len() == MOST_SEEN {
            self.seen.clear();
        }
        self.seen.insert(givens.clone())
    }

    /// Starts afresh.
    pub fn forget(&mut self) {
        (self.open, self.seen) = Default::default();
    }
}
