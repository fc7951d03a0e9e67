//! Where the lanes get their puzzles, and where their results go.

use kagiru_model::Stopped;

use super::{Finisher, Questions, Start, Tally, lanes::MAX_LANES, packed::Packed, state::State};
use crate::{Search, vector::Vector};

/// What is done with the puzzle in each lane.
pub(super) trait Job {
    /// Puts the next puzzle in a lane, and returns whether there was one.
    fn load<V: Vector>(&mut self, lane: usize, state: &mut State<V>) -> bool;

    /// Takes a solution, and returns whether that ends the search. With `has_twin`, another is sure
    /// to follow.
    fn add_solution<V: Vector>(&mut self, lane: usize, solution: &Packed, has_twin: bool) -> bool;

    /// Hears that a search has ended in a contradiction.
    fn exhaust(&mut self, lane: usize);

    /// Ends a search that has left its lane.
    fn finish(&mut self, lane: usize, rest: Search, finish: Finisher<'_>) -> Result<(), Stopped>;
}

/// A list of puzzles, whose solutions are counted up to a limit.
///
/// The tallies are too many for the cache, so each is only written, and only when there is a result.
pub(super) struct Counting<'a> {
    puzzles: Start<'a>,
    limit: u64,
    tallies: &'a mut [Tally],
    next: usize,
    lanes: [Lane; MAX_LANES],
}

#[derive(Clone, Copy)]
struct Lane {
    puzzle: usize,
    count: u64,
}

impl Lane {
    const IDLE: Self = Self { puzzle: usize::MAX, count: 0 };
}

impl<'a> Counting<'a> {
    pub fn new(puzzles: Start<'a>, limit: u64, tallies: &'a mut [Tally]) -> Self {
        Self { puzzles, limit, tallies, next: 0, lanes: [Lane::IDLE; MAX_LANES] }
    }

    /// Clears the tallies that have not been written.
    pub fn abandon(mut self) {
        (0..MAX_LANES).for_each(|lane| self.exhaust(lane));
        self.tallies[self.next..].fill(Tally::NONE);
    }
}

impl Job for Counting<'_> {
    #[inline(always)]
    fn load<V: Vector>(&mut self, lane: usize, state: &mut State<V>) -> bool {
        let puzzle = self.next;
        match self.puzzles {
            Start::Givens(grids) if puzzle < grids.len() => {
                state.set_lane(lane, &Packed::from_grid::<V>(&grids[puzzle]));
            }
            Start::Candidates(grids) if puzzle < grids.len() => {
                state.set_lane(lane, &Packed::from_candidates(&grids[puzzle]));
            }
            _ => return false,
        }
        self.lanes[lane] = Lane { puzzle, count: 0 };
        self.next = puzzle + 1;
        true
    }

    #[inline(always)]
    fn add_solution<V: Vector>(&mut self, lane: usize, solution: &Packed, has_twin: bool) -> bool {
        let Lane { puzzle, count: before } = self.lanes[lane];
        let count = before + 1 + u64::from(has_twin & (before + 2 == self.limit));
        let tally = &mut self.tallies[puzzle];
        if before == 0 {
            solution.write_grid::<V>(&mut tally.first);
        }
        tally.count = count;
        self.lanes[lane].count = count;
        count == self.limit
    }

    #[inline(always)]
    fn exhaust(&mut self, lane: usize) {
        if let Lane { puzzle, count: 0 } = self.lanes[lane]
            && let Some(tally) = self.tallies.get_mut(puzzle)
        {
            *tally = Tally::NONE;
        }
    }

    fn finish(&mut self, lane: usize, rest: Search, finish: Finisher<'_>) -> Result<(), Stopped> {
        self.exhaust(lane);
        let puzzle = std::mem::replace(&mut self.lanes[lane], Lane::IDLE).puzzle;
        finish(puzzle, rest, &mut self.tallies[puzzle])
    }
}

/// Questions, which ask only whether there is a solution.
pub(super) struct Asking<'a>(pub &'a mut dyn Questions);

impl Job for Asking<'_> {
    #[inline(always)]
    fn load<V: Vector>(&mut self, lane: usize, state: &mut State<V>) -> bool {
        let Some(question) = self.0.ask(lane) else { return false };
        state.set_lane(lane, &Packed::from_grid::<V>(question.givens));
        state.remove_candidate(lane, question.cell.index(), question.value.index());
        true
    }

    #[inline(always)]
    fn add_solution<V: Vector>(&mut self, lane: usize, _: &Packed, _: bool) -> bool {
        self.0.answer(lane, true);
        true
    }

    #[inline(always)]
    fn exhaust(&mut self, lane: usize) {
        self.0.answer(lane, false);
    }

    fn finish(&mut self, lane: usize, rest: Search, finish: Finisher<'_>) -> Result<(), Stopped> {
        let mut tally = Tally::NONE;
        finish(lane, rest, &mut tally)?;
        self.0.answer(lane, tally.count > 0);
        Ok(())
    }
}
