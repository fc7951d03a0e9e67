//! Which cells see each other.

use kagiru_model::{Cell, Layout, Value, ValueSet};

pub(crate) struct Sight {
    words: usize,
    /// A row of bits for each cell.
    rows: Vec<u64>,
}

impl Sight {
    pub fn new(layout: &Layout) -> Self {
        let cell_count = layout.board().cell_count();
        let words = cell_count.div_ceil(64);
        let mut rows = vec![0; cell_count * words];
        for (cell, row) in layout.board().cells().zip(rows.chunks_exact_mut(words)) {
            layout.peers(cell).iter().for_each(|p| row[p.index() / 64] |= 1 << (p.index() % 64));
        }
        Self { words, rows }
    }

    #[inline]
    pub fn sees(&self, cell: Cell, other: Cell) -> bool {
        self.rows[cell.index() * self.words + other.index() / 64] >> (other.index() % 64) & 1 == 1
    }

    /// The cells that see all of `cells`, of which there is at least one.
    #[inline]
    pub fn seeing_all(
        &self,
        cells: impl Iterator<Item = Cell> + Clone,
    ) -> impl Iterator<Item = Cell> {
        (0..self.words).flat_map(move |word| {
            let rows = cells.clone().map(|cell| self.rows[cell.index() * self.words + word]);
            let common = rows.reduce(|all, row| all & row).unwrap_or(0);
            super::sums::places(common).map(move |bit| Cell::new(64 * word + bit))
        })
    }

    /// The cells that see each of `cells` whose `options` have `value`.
    #[inline]
    pub fn seeing_places(
        &self,
        (cells, options): (&[Cell], &[ValueSet]),
        value: Value,
    ) -> impl Iterator<Item = Cell> {
        let places = cells.iter().zip(options).filter(move |(_, own)| own.contains(value));
        self.seeing_all(places.map(|(&cell, _)| cell))
    }
}
