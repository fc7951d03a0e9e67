//! The solutions of any puzzle, from whichever engine suits it.

use std::{collections::VecDeque, sync::Arc};

use kagiru_model::{Control, Grid, Layout, Puzzle, Stopped, ValueSet};
use kagiru_simd::{Backend, Search, Tally};

use crate::{
    Effort, Engine, TableKernel, allowed_values, classic, schedule::Schedule, tally::tally,
};

/// A search that goes on from one solution to the next. Their order depends on the puzzle alone.
pub struct Solutions(Searcher);

enum Searcher {
    Classic(Box<Search>),
    /// A layout of the table kernel, and the candidates, until it is known what is wanted.
    Fresh(Arc<Layout>, Vec<ValueSet>),
    /// The general engine before its first solution.
    General(Schedule<Box<Engine>>),
    /// Its parts after that. The one in front has found the latest.
    Listing(VecDeque<Box<Engine>>),
}

/// What a search found. If it was stopped, there may be more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// The number of solutions.
    pub count: u64,
    /// The first of them.
    pub first: Option<Grid>,
    /// Whether the caller's handle ended the search.
    pub stopped: bool,
}

impl Solutions {
    /// The solutions of a puzzle's clues.
    pub fn new(puzzle: &Puzzle) -> Self {
        match puzzle.as_classic() {
            Some(givens) => {
                Self(Searcher::Classic(Box::new(Search::new(Backend::current(), givens))))
            }
            None => Self::within(puzzle.layout(), allowed_values(puzzle)),
        }
    }

    /// The solutions within some candidates for each cell.
    pub fn within(layout: &Arc<Layout>, domains: Vec<ValueSet>) -> Self {
        Self(if layout.is_classic() {
            let candidates = classic::candidates(&domains);
            Searcher::Classic(Box::new(Search::from_candidates(Backend::current(), &candidates)))
        } else if TableKernel::takes(layout) {
            Searcher::Fresh(layout.clone(), domains)
        } else {
            return Self::general(layout, domains);
        })
    }

    fn general(layout: &Arc<Layout>, domains: Vec<ValueSet>) -> Self {
        let engine = Box::new(Engine::new(layout.with_implied_houses().clone(), domains));
        Self(Searcher::General(Schedule::new([engine].into(), Found::default())))
    }

    /// Searches on, and returns whether there was another solution.
    #[inline]
    pub fn advance(&mut self, control: Control<'_>) -> Result<bool, Stopped> {
        match &mut self.0 {
            Searcher::Classic(search) => classic::advance(search, control),
            Searcher::Fresh(layout, domains) => {
                *self = Self::general(layout, std::mem::take(domains));
                self.advance(control)
            }
            Searcher::General(schedule) => {
                let parts = schedule.find_first(control)?;
                let is_found = !parts.is_empty();
                self.0 = Searcher::Listing(parts);
                Ok(is_found)
            }
            Searcher::Listing(parts) => {
                while let Some(part) = parts.front_mut() {
                    if part.advance(&mut Effort::unlimited(control)).map_err(|_| Stopped)? {
                        return Ok(true);
                    }
                    parts.pop_front();
                }
                Ok(false)
            }
        }
    }

    /// The solution that [`Self::advance`] has just found.
    pub fn solution(&self) -> Grid {
        match &self.0 {
            Searcher::Classic(search) => Grid::from_codes(&search.solution()),
            Searcher::Fresh(..) | Searcher::General(_) => Grid::blank(0),
            Searcher::Listing(parts) => {
                parts.front().map_or(Grid::blank(0), |part| part.solution())
            }
        }
    }

    /// The number of solutions up to `limit`. It spares the search for which is the first.
    pub fn count(self, limit: u64, control: Control<'_>) -> Result<u64, Stopped> {
        let found = match self.0 {
            Searcher::Fresh(layout, domains) => tally(&layout, &domains, limit, false, control)
                .unwrap_or_else(|| Self::general(&layout, domains).tally(limit, control)),
            searcher => Self(searcher).tally(limit, control),
        };
        if found.stopped { Err(Stopped) } else { Ok(found.count) }
    }

    /// Counts up to `limit` solutions, on the handle's threads, and reports the count as progress.
    pub fn tally(self, limit: u64, control: Control<'_>) -> Found {
        match self.0 {
            Searcher::Classic(search) => {
                let mut tally = Tally::NONE;
                let outcome = classic::finish_tally(*search, &mut tally, limit, control);
                let first = (tally.count > 0).then(|| Grid::from_codes(&tally.first));
                Found {
                    count: tally.count,
                    first,
                    stopped: outcome.is_err() && tally.count < limit,
                }
            }
            Searcher::Fresh(layout, domains) => {
                let Some(found) = tally(&layout, &domains, limit, true, control) else {
                    return Self::general(&layout, domains).tally(limit, control);
                };
                if found.count == 0 || found.first.is_some() {
                    return found;
                }
                let first = Self::general(&layout, domains).tally(1, control);
                if first.stopped { first } else { Found { first: first.first, ..found } }
            }
            Searcher::General(schedule) => schedule.tally(limit, control),
            Searcher::Listing(parts) => {
                Schedule::new(parts, Found::default()).tally(limit, control)
            }
        }
    }
}
