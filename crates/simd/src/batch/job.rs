//! Where the lanes get their puzzles, and where their results go.

use kagiru_model::Stopped;

use super::{Finisher, Questions, Start, Tally, packed::Packed, state::State};
use crate::{Search, vector::Vector};

/// A puzzle is known by the number that `load` gave it.
pub(super) trait Job {
    /// Puts the next puzzle in a lane, if there is one.
    fn load<V: Vector>(&mut self, lane: usize, state: &mut State<V>) -> Option<usize>;

    /// Takes a solution, and returns whether that ends the puzzle's search. With `has_twin`, another
    /// is sure to follow.
    fn add_solution<V: Vector>(&mut self, puzzle: usize, solution: &Packed, has_twin: bool)
    -> bool;

    /// Hears that a search has ended in a contradiction.
    fn exhaust(&mut self, puzzle: usize);

    /// Ends a search that has left its lane.
    fn finish(&mut self, puzzle: usize, rest: Search, finish: Finisher<'_>) -> Result<(), Stopped>;
}

/// A list of puzzles, whose solutions are counted up to a limit.
pub(super) struct Counting<'a> {
    pub puzzles: Start<'a>,
    pub limit: u64,
    pub tallies: &'a mut [Tally],
    pub next: usize,
}

impl Job for Counting<'_> {
    #[inline(always)]
    fn load<V: Vector>(&mut self, lane: usize, state: &mut State<V>) -> Option<usize> {
        let puzzle = self.next;
        match self.puzzles {
            Start::Givens(grids) => {
                state.set_lane(lane, &Packed::from_grid::<V>(grids.get(puzzle)?))
            }
            Start::Candidates(grids) => {
                state.set_lane(lane, &Packed::from_candidates(grids.get(puzzle)?))
            }
        }
        self.next += 1;
        Some(puzzle)
    }

    #[inline(always)]
    fn add_solution<V: Vector>(
        &mut self,
        puzzle: usize,
        solution: &Packed,
        has_twin: bool,
    ) -> bool {
        let tally = &mut self.tallies[puzzle];
        if tally.count == 0 {
            solution.write_grid::<V>(&mut tally.first);
        }
        tally.count += 1;
        tally.count += u64::from(has_twin & (tally.count + 1 == self.limit));
        tally.count == self.limit
    }

    #[inline(always)]
    fn exhaust(&mut self, _: usize) {}

    fn finish(&mut self, puzzle: usize, rest: Search, finish: Finisher<'_>) -> Result<(), Stopped> {
        finish(puzzle, rest, &mut self.tallies[puzzle])
    }
}

/// Questions, each of which has the number of its lane.
pub(super) struct Asking<'a>(pub &'a mut dyn Questions);

impl Job for Asking<'_> {
    #[inline(always)]
    fn load<V: Vector>(&mut self, lane: usize, state: &mut State<V>) -> Option<usize> {
        let question = self.0.ask(lane)?;
        state.set_lane(lane, &Packed::from_grid::<V>(question.givens));
        state.remove_candidate(lane, question.cell.index(), question.value.index());
        Some(lane)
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
