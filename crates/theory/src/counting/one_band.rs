//! The solutions of a puzzle whose givens are one whole band or stack.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use kagiru_model::{Control, Puzzle, Shape, Stopped};

use super::{
    CountError, Pieces,
    bipartite::{Graph, MOST},
    combinatorics::{Set, factorial, first},
    completions::Completions,
    latin::{self, Latin},
    plain_shape, transposed,
};

/// A full band without a clash, in a grid that is otherwise blank. A stack is turned into a band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GivenBand {
    shape: Shape,
    sets: Graph,
}

impl GivenBand {
    /// Up to so many solutions, search is quicker than making the tables for a band.
    pub const SEARCHABLE: u64 = 10_000;

    /// The band that is all the clues of a puzzle, if there is one and its count is in reach.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let shape = plain_shape(puzzle.layout()).filter(|_| !puzzle.marks_are_givens())?;
        Self::in_cells(shape, puzzle.givens().codes())
    }

    /// The same for the cells of a plain Sudoku, with digits from 1 and 0 for a blank.
    #[inline]
    pub fn in_cells(shape: Shape, cells: &[u8]) -> Option<Self> {
        let side = shape.side();
        if side > MOST || cells.len() != side * side {
            return None;
        }
        // Nearly every puzzle fails this cheap test.
        let clues = cells.iter().map(|&cell| u8::from(cell != 0)).sum::<u8>();
        if !usize::from(clues).is_multiple_of(side) {
            return None;
        }
        let shape = if shape.columns() == 1 { transposed(shape) } else { shape };
        let stack_shape = if shape.rows() == 1 { shape } else { transposed(shape) };
        Self::find(shape, clues.into(), |row, column| cells[row * side + column]).or_else(|| {
            Self::find(stack_shape, clues.into(), |row, column| cells[column * side + row])
        })
    }

    fn find(shape: Shape, clues: usize, cell: impl Fn(usize, usize) -> u8) -> Option<Self> {
        let (side, height) = (shape.side(), shape.rows());
        let is_in_reach = match height {
            1 => side <= latin::LONGEST_SIDE,
            _ => Completions::is_in_reach(shape),
        };
        if clues != height * side || !is_in_reach {
            return None;
        }
        let top = (0..side).step_by(height).find(|&row| cell(row, 0) != 0)?;
        let mut sets: Graph = [0; MOST];
        for row in top..top + height {
            let mut seen: Set = 0;
            for (column, set) in sets[..side].iter_mut().enumerate() {
                let digit = usize::from(cell(row, column)).checked_sub(1).filter(|&d| d < side)?;
                (seen, *set) = (seen | 1 << digit, *set | 1 << digit);
            }
            (seen == first(side)).then_some(())?;
        }
        let is_full = |sets: &[Set]| sets.iter().fold(0, |seen, set| seen | set) == first(side);
        sets[..side].chunks(shape.columns()).all(is_full).then_some(Self { shape, sets })
    }
}

/// Counts the completions of bands, and keeps each shape's tables for the next.
#[derive(Default)]
pub struct BandCounter {
    tables: Mutex<HashMap<Shape, Arc<Completions>>>,
}

impl BandCounter {
    /// The number of solutions.
    pub fn count(&self, band: &GivenBand, control: Control<'_>) -> Result<u128, Stopped> {
        let shape = band.shape;
        if shape.rows() == 1 {
            // Every first row begins as many Latin squares as any other.
            let squares = Latin::new(shape.side(), control).map_err(|_: CountError| Stopped)?;
            return Ok(squares.total(control)? / factorial(shape.side()));
        }
        let tables = || self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let known = tables().get(&shape).cloned();
        let completions =
            known.map_or_else(|| Completions::new(shape, control).map(Arc::new), Ok)?;
        tables().insert(shape, completions.clone());
        completions.count(&band.sets, control)
    }
}
