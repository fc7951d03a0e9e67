//! Moves of the cells of a small square board.

use kagiru_model::{Cell, Layout};

use super::{cover::Cells, templates::cells_in};

/// Where each cell goes.
pub struct Symmetry(Vec<Cells>);

impl Symmetry {
    /// Moves the rows and the columns, and then perhaps transposes.
    pub fn new(rows: &[u8], columns: &[u8], transposes: bool) -> Self {
        let side = rows.len();
        let image = |cell: usize| {
            let [row, column] = [rows[cell / side], columns[cell % side]].map(usize::from);
            1 << if transposes { column * side + row } else { row * side + column }
        };
        Self((0..side * side).map(image).collect())
    }

    /// The rotations and reflections that keep which cells must differ.
    pub fn of_layout(layout: &Layout) -> Vec<Self> {
        let board = layout.board();
        if board.height() != board.width() {
            return Vec::new();
        }
        let forward: Vec<u8> = (0..board.width() as u8).collect();
        let orders = [forward.clone(), forward.into_iter().rev().collect()];
        let peers =
            |cell: usize| layout.peers(Cell::new(cell)).iter().map(|peer| 1 << peer.index()).sum();
        let keeps_peers = |symmetry: &Self| {
            let mut images = symmetry.0.iter().enumerate();
            images.all(|(cell, to)| {
                symmetry.apply(peers(cell)) == peers(to.trailing_zeros() as usize)
            })
        };
        let all =
            (0..8).map(|bits| Self::new(&orders[bits & 1], &orders[bits >> 1 & 1], bits >= 4));
        all.filter(keeps_peers).collect()
    }

    pub fn apply(&self, cells: Cells) -> Cells {
        cells_in(cells).fold(0, |image, cell| image | self.0[cell])
    }
}
