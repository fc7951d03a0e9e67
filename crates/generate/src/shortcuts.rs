//! Quick proofs that a clue can go or must stay. They spare the solver two thirds of its questions,
//! and never change an answer.

use kagiru_model::{Cell, Grid, Layout, ones};

/// A bit for each cell.
pub(crate) type Cells = u128;

fn set_of(cells: &[Cell]) -> Cells {
    cells.iter().fold(0, |set, cell| set | 1 << cell.index())
}

/// The peers of each cell, if the board is small enough.
pub(crate) fn peer_sets(layout: &Layout) -> Option<Vec<Cells>> {
    let board = layout.board();
    let sets = || board.cells().map(|cell| set_of(layout.peers(cell))).collect();
    (board.cell_count() <= Cells::BITS as usize).then(sets)
}

/// The most values on a board whose cells fit in [`Cells`].
const MAX_VALUES: usize = 11;

/// A layout as sets of cells.
pub(crate) struct Shortcuts {
    peers: Vec<Cells>,
    houses_by_cell: Vec<Vec<Cells>>,
    value_count: usize,
    /// Whether the rules only ask that cells differ.
    is_colouring: bool,
}

/// A puzzle as sets of cells.
#[derive(Default)]
pub(crate) struct Sets {
    /// Where the solution has each value.
    places: [Cells; MAX_VALUES],
    clues: Cells,
}

impl Sets {
    pub fn new(solution: &Grid, givens: &Grid) -> Self {
        let mut sets = Self::default();
        let mut bit: Cells = 1;
        for (&code, &given) in solution.codes().iter().zip(givens.codes()) {
            sets.places[usize::from(code) - 1] |= bit;
            sets.clues |= if given != 0 { bit } else { 0 };
            bit <<= 1;
        }
        sets
    }

    /// Turns a clue into a blank, or back.
    pub fn flip(&mut self, cell: Cell) {
        self.clues ^= 1 << cell.index();
    }
}

impl Shortcuts {
    /// There are none for a large board.
    pub fn new(layout: &Layout) -> Option<Self> {
        let board = layout.board();
        let value_count = layout.values().count();
        let houses = |cell| {
            layout
                .houses_of(cell)
                .iter()
                .map(|&h| set_of(&layout.houses()[h as usize].cells))
                .collect()
        };
        let peers = peer_sets(layout)?;
        (value_count <= MAX_VALUES).then(|| Self {
            peers,
            houses_by_cell: board.cells().map(houses).collect(),
            value_count,
            is_colouring: layout.constraints().is_empty(),
        })
    }

    /// Whether the clue that has just left `cell` is needed, if that is plain to see.
    #[inline(always)]
    pub fn is_needed(&self, sets: &Sets, cell: Cell, value: usize) -> Option<bool> {
        let own = 1 << cell.index();
        let peers = self.peers[cell.index()];
        let places = &sets.places;
        let closed = self.seen_from(places[value] & sets.clues) | sets.clues | own;
        let houses = self.houses_by_cell[cell.index()].iter();
        if houses.fold(false, |is_single, house| is_single | (house & !closed == 0)) {
            return Some(false);
        }
        // The other values that lie in none of these peers.
        let absent_from = |cells: Cells| {
            let flags = places[..self.value_count]
                .iter()
                .map(|&places| u32::from(places & peers & cells == 0));
            flags.rev().fold(0, |set, flag| 2 * set + flag) & !(1 << value)
        };
        if absent_from(sets.clues) == 0 {
            return Some(false);
        }
        // The chains of the other values meet a clue within two steps.
        let rivals = absent_from(closed);
        let is_swappable =
            |rival: usize| self.is_free_kempe_chain(own, places[value] | places[rival], sets.clues);
        (self.is_colouring && ones(rivals).any(is_swappable)).then_some(true)
    }

    #[inline]
    fn seen_from(&self, cells: Cells) -> Cells {
        ones(cells).fold(0, |seen, cell| seen | self.peers[cell])
    }

    /// Two values can be exchanged along a Kempe chain, which is a connected set of peers that hold
    /// them. So a chain without a clue is a second solution.
    #[inline]
    fn is_free_kempe_chain(&self, start: Cells, both: Cells, clues: Cells) -> bool {
        let mut chain = start;
        let mut ends = start;
        while ends != 0 && ends & clues == 0 {
            ends = self.seen_from(ends) & both & !chain;
            chain |= ends;
        }
        ends == 0
    }
}
