//! The kernel for one puzzle at a time. Its whole state is nine registers.

pub(crate) mod node;
pub(crate) mod probe;
mod step;
pub(crate) mod tile;

use kagiru_model::ClassicGrid;

use self::{
    node::Node,
    step::{FixedPoint, guess, propagate},
    tile::Tile,
};
use crate::{Backend, Candidates, backend::Kernel, vector::Vector};

/// Enough for nearly every proper puzzle.
const USUAL_DEPTH: usize = 12;

/// A search that goes on from one solution to the next.
#[derive(Clone, Debug)]
pub struct Search {
    backend: Backend,
    /// The branches still to be searched, the next one last.
    pending: Vec<Node>,
    solved: Node,
}

/// Why [`Search::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// [`Search::solution`] holds the next solution.
    Found,
    /// There are no more solutions.
    Exhausted,
    /// The guesses were used up first.
    Paused,
}

impl Search {
    /// Starts from givens.
    #[inline]
    pub fn new(backend: Backend, givens: &ClassicGrid) -> Self {
        Self::resume(backend, [Node::from_grid(givens)])
    }

    /// Starts from pencil marks.
    pub fn from_candidates(backend: Backend, candidates: &Candidates) -> Self {
        Self::resume(backend, [Node::from_candidates(candidates)])
    }

    #[inline]
    pub(crate) fn resume(backend: Backend, branches: impl IntoIterator<Item = Node>) -> Self {
        let mut pending = Vec::with_capacity(USUAL_DEPTH);
        pending.extend(branches);
        Self { backend, pending, solved: Node([[0; 16]; 9]) }
    }

    /// Searches on to the next solution, making at most `guesses` guesses.
    #[inline]
    pub fn advance(&mut self, guesses: u32) -> Outcome {
        self.backend.dispatch(Advance { search: self, guesses })
    }

    /// The solution that was found last.
    #[inline]
    pub fn solution(&self) -> ClassicGrid {
        self.solved.grid()
    }

    /// The same, with one candidate in each cell.
    #[inline]
    pub fn solved_candidates(&self) -> Candidates {
        self.solved.candidates()
    }

    /// The branch that will be searched next.
    pub fn next_branch(&self) -> Option<Candidates> {
        self.pending.last().map(Node::candidates)
    }

    pub(crate) fn branches(&self) -> impl Iterator<Item = Candidates> {
        self.pending.iter().map(Node::candidates)
    }

    /// Drops that branch. If it holds no solution, the later ones keep their order.
    pub fn skip_branch(&mut self) {
        self.pending.pop();
    }

    #[inline(always)]
    fn walk<T: Tile>(&mut self, mut guesses: u32) -> Outcome {
        while let Some(node) = self.pending.pop() {
            let mut cells = nine!(|k| T::load(&node.0[k]));
            loop {
                match propagate(&mut cells) {
                    FixedPoint::Conflict => break,
                    FixedPoint::Solved => {
                        self.solved = store(cells);
                        return Outcome::Found;
                    }
                    FixedPoint::Open if guesses == 0 => {
                        self.pending.push(store(cells));
                        return Outcome::Paused;
                    }
                    FixedPoint::Open => {
                        guesses -= 1;
                        self.pending.push(store(guess(&mut cells)));
                    }
                }
            }
        }
        Outcome::Exhausted
    }
}

#[inline(always)]
fn store<T: Tile>(cells: [T; 9]) -> Node {
    Node(nine!(|k| cells[k].words()))
}

struct Advance<'a> {
    search: &'a mut Search,
    guesses: u32,
}

impl Kernel for Advance<'_> {
    type Output = Outcome;

    #[inline]
    fn run<V: Vector, T: Tile>(self) -> Outcome {
        V::accelerated(
            #[inline(always)]
            || self.search.walk::<T>(self.guesses),
        )
    }
}
