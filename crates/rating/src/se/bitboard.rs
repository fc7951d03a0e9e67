//! Sets of the classic board's cells, with a bit for each in row order.

use super::board::Board;

/// The cells `first`, `first + step`... for each of two steps.
const fn lattice(first: usize, [(step, count), (stride, times)]: [(usize, usize); 2]) -> u128 {
    let mut cells = 0;
    let mut index = 0;
    while index < count * times {
        cells |= 1 << (first + index % count * step + index / count * stride);
        index += 1;
    }
    cells
}

/// The whole board.
pub(super) const ALL: u128 = (1 << 81) - 1;
const ROW: u128 = lattice(0, [(1, 9), (0, 1)]);
const COLUMN: u128 = lattice(0, [(9, 9), (0, 1)]);
const BOX: u128 = lattice(0, [(1, 3), (9, 3)]);
const BOX_CORNERS: u128 = lattice(0, [(3, 3), (27, 3)]);

/// Each cell with its row, column and box.
pub(super) static CELL_AND_PEERS: [u128; 81] = {
    let mut peers = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
        peers[cell] = ROW << (cell / 9 * 9) | COLUMN << (cell % 9) | BOX << corner;
        cell += 1;
    }
    peers
};

/// At each cell, whether it and some later ones hold one member or more, and two or more.
#[derive(Clone, Copy)]
struct Count(u128, u128);

impl Count {
    #[inline]
    fn join(self, step: u32) -> Self {
        let a = self.0;
        let b = self.0 >> step;
        let c = self.0 >> (2 * step);
        Self(a | b | c, self.1 | self.1 >> step | self.1 >> (2 * step) | a & b | (a | b) & c)
    }

    #[inline]
    fn is_one(self) -> u128 {
        self.0 & !self.1
    }
}

/// Those of `cells` that have no other in their box.
#[inline]
pub(super) fn alone_in_box(cells: u128) -> u128 {
    cells & ((Count(cells, 0).join(1).join(9).is_one() & BOX_CORNERS) * BOX)
}

/// Those of `cells` that have no other in some house.
#[inline]
pub(super) fn alone_in_house(cells: u128) -> u128 {
    let rows = (Count(cells, 0).join(1).join(3).is_one() & COLUMN) * ROW;
    let columns = (Count(cells, 0).join(9).join(27).is_one() & ROW) * COLUMN;
    cells & (rows | columns) | alone_in_box(cells)
}

/// The places of each value on the classic board, whose last units are the rows.
pub(super) fn cells_by_value(board: &Board) -> [u128; 9] {
    let rows = board.units.len() - 9..board.units.len();
    std::array::from_fn(|value| {
        rows.clone().rfold(0, |all, row| all << 9 | u128::from(board.places(row, value)))
    })
}
