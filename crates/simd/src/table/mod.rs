//! The bit-sliced kernel for any small layout, driven by tables.
//!
//! It goes in rounds as the classic one does. But a free lane takes a branch of any search that
//! has one to spare, so few puzzles, or just one, can use all the lanes. Which of several solutions
//! comes first then depends on the batch, so this gives counts, and the solution only of a puzzle
//! that has no other.

#![allow(
    clippy::needless_range_loop,
    reason = "`zip` is not inlined into a function that has more CPU features than it"
)]

/// Calls a function that is generic in the width.
macro_rules! at_width {
    ($width:expr, |$N:ident| $call:expr) => {
        at_width!($width, |$N| $call, 6 9 12)
    };
    ($width:expr, |$N:ident| $call:expr, $($each:literal)*) => {
        match $width {
            $(..=$each => {
                const $N: usize = $each;
                $call
            })*
            _ => unreachable!("the layout fits the tables"),
        }
    };
}

mod lanes;
mod node;
mod round;
mod state;
mod sweep;
mod tables;

use kagiru_model::{Cell, Control, Layout, Stopped, Value, ValueSet};

use self::{lanes::Lanes, tables::Tables};
use crate::{
    Backend,
    backend::Kernel,
    single::tile::Tile,
    vector::{Block, Vector},
};

/// Where the searches of a batch start. The cells of one follow those of the one before.
#[derive(Clone, Copy, Debug)]
pub enum Nodes<'a> {
    /// The codes of grids.
    Givens(&'a [u8]),
    /// The same, and for each grid a value that one of its blank cells must not hold.
    Exclusions(&'a [u8], &'a [(Cell, Value)]),
    /// The candidates of each cell.
    Candidates(&'a [ValueSet]),
}

/// When a search ends.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The most solutions that are counted. It is at least 1.
    pub limit: u64,
    /// The guesses after which it gives up. Each solution earns it some more.
    pub guesses: u64,
}

/// What a search has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The solutions, up to the limit.
    pub solutions: u64,
    /// The guesses that it may still make.
    guesses_left: u64,
}

impl Count {
    /// The number of solutions up to the limit, unless the search gave up.
    #[inline]
    pub fn decided(self) -> Option<u64> {
        (self.guesses_left > 0).then_some(self.solutions)
    }
}

struct Job<'a> {
    tables: &'a Tables,
    root: &'a [Block],
    nodes: &'a mut [Block],
    limit: u64,
    counts: &'a mut [Count],
    control: Control<'a>,
}

trait Runner: Send {
    fn run(&mut self, job: Job<'_>) -> Result<(), Stopped>;
}

/// The tables and the working memory for one layout, and the results of the last run.
pub struct TableBatch {
    tables: Tables,
    lanes: Box<dyn Runner>,
    counts: Vec<Count>,
    root: Vec<Block>,
    /// For each search, what it removes from the root, and later its solution.
    nodes: Vec<Block>,
}

impl TableBatch {
    /// Whether a layout is small enough, and has no constraint on more than two cells at once.
    pub fn takes(layout: &Layout) -> bool {
        Tables::can_hold(layout)
    }

    /// For a layout that it [takes](Self::takes).
    pub fn new(backend: Backend, layout: &Layout) -> Self {
        struct Allocate {
            cells: usize,
            blocks: usize,
        }
        impl Kernel for Allocate {
            type Output = Box<dyn Runner>;

            fn run<V: Vector, T: Tile>(self) -> Box<dyn Runner> {
                Lanes::<V>::new(self.cells, self.blocks)
            }
        }
        assert!(Self::takes(layout), "the layout does not fit the tables");
        let tables = Tables::new(layout);
        let root = node::root(&tables);
        let lanes = backend.dispatch(Allocate { cells: tables.allowed.len(), blocks: root.len() });
        Self { tables, lanes, counts: Vec::new(), root, nodes: Vec::new() }
    }

    /// Counts the solutions of each node. The count of a lone one is reported as progress. If the
    /// run is stopped, the counts are those so far.
    pub fn run(
        &mut self,
        nodes: Nodes<'_>,
        goal: Goal,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        let Self { tables, lanes, counts, root, nodes: packed } = self;
        let cells = match nodes {
            Nodes::Givens(codes) | Nodes::Exclusions(codes, _) => codes.len(),
            Nodes::Candidates(sets) => sets.len(),
        };
        counts.clear();
        counts.resize(cells / tables.cells, Count { solutions: 0, guesses_left: goal.guesses });
        packed.clear();
        packed.resize(counts.len() * root.len() + 1, Block::default());
        at_width!(tables.width, |N| node::pack::<N>(nodes, tables.cells, root.len(), packed));
        lanes.run(Job { tables, root, nodes: packed, limit: goal.limit, counts, control })
    }

    /// What the last run has found for each node.
    #[inline]
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }

    /// Appends the codes of one solution of the node at `index`. The last run must have found any.
    #[inline]
    pub fn write_solution(&self, index: usize, codes: &mut Vec<u8>) {
        let node = &self.nodes[index * self.root.len()..];
        at_width!(self.tables.width, |N| node::unpack::<N>(node, self.tables.cells, codes));
    }
}
