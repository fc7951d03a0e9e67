//! Propagation alone, with no guess and no stack: singles and locked candidates.

use kagiru_model::{ClassicGrid, ones};

use super::{
    node::{CELLS, Node},
    step::{FixedPoint, propagate},
    store,
    tile::Tile,
};
use crate::{Backend, Candidates, backend::Kernel, vector::Vector};

/// Where singles and locked candidates lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagated {
    /// They fill the grid.
    Solved,
    /// They run out with these candidates left.
    Stuck(Candidates),
    /// They end in a contradiction.
    Broken,
}

impl Propagated {
    /// Starts from givens.
    pub fn from_givens(backend: Backend, givens: &ClassicGrid) -> Self {
        Self::of(backend, Node::from_grid(givens))
    }

    /// Starts from pencil marks.
    pub fn from_candidates(backend: Backend, candidates: &Candidates) -> Self {
        Self::of(backend, Node::from_candidates(candidates))
    }

    fn of(backend: Backend, mut node: Node) -> Self {
        match backend.dispatch(Settle(&mut node)) {
            FixedPoint::Solved => Self::Solved,
            FixedPoint::Open => Self::Stuck(node.candidates()),
            FixedPoint::Conflict => Self::Broken,
        }
    }
}

/// Failed-literal probing: those of `start` that can be placed without propagation ending in a
/// contradiction. The `safe` ones are known to be such, and are not tried.
pub fn probe(backend: Backend, start: &Candidates, safe: &Candidates) -> Candidates {
    let mut left = *start;
    let [start, mut safe] = [start, safe].map(Node::from_candidates);
    for (cell, left) in left.iter_mut().enumerate() {
        let (row, column) = (cell / 9, cell % 9);
        let (place, word) = (row % 3 * 3 + column % 3, row / 3 * 4 + column / 3);
        for digit in ones(u64::from(*left & !safe.0[place][word])).map(|index| 1 << index) {
            let mut trial = start;
            for (digits, &own) in trial.0[place].iter_mut().zip(&CELLS.0[place]) {
                *digits = if own == cell as u16 { digit } else { *digits };
            }
            if let FixedPoint::Conflict = backend.dispatch(Settle(&mut trial)) {
                *left &= !digit;
                continue;
            }
            // What a sound probe has placed would lead to no more than the probe itself.
            for (safe, &digits) in safe.0.as_flattened_mut().iter_mut().zip(trial.0.as_flattened())
            {
                *safe |= if digits & digits.wrapping_sub(1) == 0 { digits } else { 0 };
            }
        }
    }
    left
}

struct Settle<'a>(&'a mut Node);

impl Kernel for Settle<'_> {
    type Output = FixedPoint;

    #[inline]
    fn run<V: Vector, T: Tile>(self) -> FixedPoint {
        stage!({
            let mut cells = nine!(|k| T::load(&self.0.0[k]));
            let end = propagate(&mut cells);
            *self.0 = store(cells);
            end
        })
    }
}
