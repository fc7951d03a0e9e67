//! The bit-sliced kernel. It spends one bit of each register on a puzzle.
//!
//! A *round* sweeps all lanes a few times, transposes, and serves the waiting ones:
//! each guesses, goes back, or takes the next puzzle. A lane guesses only at its fixed point, so
//! its answer depends neither on its neighbours nor on the number of lanes.

mod choose;
mod count;
mod job;
mod lanes;
mod packed;
mod round;
mod state;
mod sweep;

use kagiru_model::{Cell, ClassicGrid, Control, Stopped, Value};

pub use self::count::{Branches, LaneCounter};
use self::{
    job::{Asking, Counting},
    lanes::Lanes,
};
use crate::{Backend, Candidates, Search, backend::Kernel, single::tile::Tile, vector::Vector};

/// The puzzles of a batch.
#[derive(Clone, Copy, Debug)]
pub enum Start<'a> {
    /// Grids, with no code above 9.
    Givens(&'a [ClassicGrid]),
    /// Pencil marks.
    Candidates(&'a [Candidates]),
}

/// A grid in which one blank cell must not hold one digit. If that digit was a clue of a unique
/// puzzle, the clue is needed exactly when this has a solution.
#[derive(Clone, Copy, Debug)]
pub struct Exclusion<'a> {
    /// The grid, with no code above 9.
    pub givens: &'a ClassicGrid,
    /// The blank cell.
    pub cell: Cell,
    /// What it must not hold.
    pub value: Value,
}

/// A series of questions for each lane, in which the next may depend on the last answer.
pub trait Questions {
    /// The next for a lane, or none to leave it idle from now on. Lanes first ask in order, from 0.
    fn ask(&mut self, lane: usize) -> Option<Exclusion<'_>>;

    /// Takes the answer to the lane's last question.
    fn answer(&mut self, lane: usize, has_solution: bool);
}

impl Start<'_> {
    fn len(self) -> usize {
        match self {
            Self::Givens(grids) => grids.len(),
            Self::Candidates(grids) => grids.len(),
        }
    }
}

/// What has been found for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The number of solutions.
    pub count: u64,
    /// The first of them, or all blanks.
    pub first: ClassicGrid,
}

impl Tally {
    /// Nothing yet.
    pub const NONE: Self = Self { count: 0, first: [0; 81] };
}

/// Takes a puzzle's index, its search and its tally so far, and finishes the tally.
type Finisher<'a> = &'a mut dyn FnMut(usize, Search, &mut Tally) -> Result<(), Stopped>;

/// What a run has besides its puzzles.
struct Context<'a> {
    backend: Backend,
    control: Control<'a>,
    finish: Finisher<'a>,
}

trait Runner: Send {
    fn count(&mut self, job: &mut Counting<'_>, context: Context<'_>) -> Result<(), Stopped>;
    fn answer(&mut self, job: &mut Asking<'_>, context: Context<'_>) -> Result<(), Stopped>;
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
        tallies.resize(puzzles.len(), Tally::NONE);
        let mut job = Counting::new(puzzles, limit, tallies);
        let context = Context { backend: self.backend, control, finish };
        let outcome = if limit == 0 { Ok(()) } else { self.lanes.count(&mut job, context) };
        if limit == 0 || outcome.is_err() {
            job.abandon();
        }
        outcome
    }

    /// Answers questions for as long as enough lanes have one. Each that was asked is answered, the
    /// last ones by `finish`, which need count only to 1.
    pub fn answer(
        &mut self,
        questions: &mut dyn Questions,
        control: Control<'_>,
        finish: &mut dyn FnMut(usize, Search, &mut Tally) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        self.lanes
            .answer(&mut Asking(questions), Context { backend: self.backend, control, finish })
    }
}
