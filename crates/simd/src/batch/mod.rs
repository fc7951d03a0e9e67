//! The bit-sliced kernel. It spends one bit of each register on a puzzle.
//!
//! A *round* sweeps all lanes until enough of them wait, transposes, and serves the waiting ones:
//! each guesses, goes back, or takes the next puzzle. A lane guesses only at its fixed point, so
//! its answer depends neither on its neighbours nor on the number of lanes.

mod choose;
mod count;
mod lanes;
mod packed;
mod round;
mod state;
mod sweep;

use kagiru_model::{ClassicGrid, Control, Stopped};

pub use self::count::{Branches, LaneCounter};
use self::lanes::Lanes;
use crate::{Backend, Candidates, Search, backend::Kernel, single::tile::Tile, vector::Vector};

/// The puzzles of a batch.
#[derive(Clone, Copy, Debug)]
pub enum Start<'a> {
    /// Grids, with no code above 9.
    Givens(&'a [ClassicGrid]),
    /// Pencil marks.
    Candidates(&'a [Candidates]),
    /// Grids with one candidate removed.
    Exclusions(&'a [Exclusion]),
}

/// A grid in which one blank cell must not hold one digit. If that digit was a clue of a unique
/// puzzle, the clue is needed exactly when this has a solution.
#[derive(Clone, Copy, Debug)]
pub struct Exclusion {
    /// The grid, with no code above 9.
    pub givens: ClassicGrid,
    /// The cell, from 0 in row order.
    pub cell: u8,
    /// The digit, from 1.
    pub digit: u8,
}

impl Start<'_> {
    fn len(self) -> usize {
        match self {
            Self::Givens(grids) => grids.len(),
            Self::Candidates(grids) => grids.len(),
            Self::Exclusions(exclusions) => exclusions.len(),
        }
    }
}

/// What has been found for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The number of solutions.
    pub count: u64,
    /// The first of them, if there is one.
    pub first: ClassicGrid,
}

impl Tally {
    /// Nothing yet.
    pub const NONE: Self = Self { count: 0, first: [0; 81] };
}

/// Takes a puzzle's index, its search and its tally so far, and finishes the tally.
type Finisher<'a> = &'a mut dyn FnMut(usize, Search, &mut Tally) -> Result<(), Stopped>;

struct Job<'a> {
    backend: Backend,
    puzzles: Start<'a>,
    limit: u64,
    tallies: &'a mut [Tally],
    control: Control<'a>,
    finish: Finisher<'a>,
}

trait Runner: Send {
    fn run(&mut self, job: Job<'_>) -> Result<(), Stopped>;
}

/// The batch kernel's working memory. Nothing about a puzzle outlives its run.
pub struct Batch {
    backend: Backend,
    lanes: Box<dyn Runner>,
}

impl Batch {
    /// Makes room for a back end's lanes.
    pub fn new(backend: Backend) -> Self {
        struct Allocate;
        impl Kernel for Allocate {
            type Output = Box<dyn Runner>;

            fn run<V: Vector, T: Tile>(self) -> Box<dyn Runner> {
                Lanes::<V>::new()
            }
        }
        Self { backend, lanes: backend.dispatch(Allocate) }
    }

    /// Counts each puzzle's solutions up to `limit`, into a tally for each.
    ///
    /// A round costs the same however few lanes are in use. So the last searches of a batch, and
    /// any that grows long, go to `finish` with the puzzle's index and its tally so far.
    pub fn run(
        &mut self,
        puzzles: Start<'_>,
        limit: u64,
        tallies: &mut Vec<Tally>,
        control: Control<'_>,
        finish: &mut dyn FnMut(usize, Search, &mut Tally) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        tallies.clear();
        tallies.resize(puzzles.len(), Tally::NONE);
        if limit == 0 {
            return Ok(());
        }
        self.lanes.run(Job { backend: self.backend, puzzles, limit, tallies, control, finish })
    }
}
