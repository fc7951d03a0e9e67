//! The backtracking of [`crate::fill`] on bitboards, for a small board. It makes the same draws, and
//! so the same grids.

use kagiru_model::{Grid, Layout, Random, ones};

use crate::{
    fill::max_conflicts,
    shortcuts::{Cells, peer_sets},
};

const MAX_VALUES: usize = 9;

/// The candidates at one depth of the search.
#[derive(Clone, Copy)]
struct Frame {
    /// Where each value may go. Only the open cells count.
    places: [Cells; MAX_VALUES],
    open: Cells,
}

impl Frame {
    /// A cell's candidates from the lowest, with four bits for each, and their number.
    #[inline]
    fn options(&self, cell: usize) -> (u64, usize) {
        let mut options = 0;
        let mut count = 0;
        for (value, places) in self.places.iter().enumerate() {
            let has = bit(places, cell);
            options |= ((value * has) as u64) << (4 * count);
            count += has;
        }
        (options, count)
    }

    /// The open cells with one candidate or none.
    #[inline]
    fn forced(&self) -> Cells {
        let count = |(once, twice), &places| (once | places, twice | once & places);
        let (_, twice): (Cells, Cells) = self.places.iter().fold((0, 0), count);
        self.open & !twice
    }

    /// The candidate of each forced cell as a binary number, high bit first.
    #[inline]
    fn binary(&self) -> [Cells; 4] {
        let [_, p1, p2, p3, p4, p5, p6, p7, p8] = self.places;
        [p8, p4 | p5 | p6 | p7, p2 | p3 | p6 | p7, p1 | p3 | p5 | p7]
    }
}

#[inline]
fn bit(cells: &Cells, cell: usize) -> usize {
    let half = if cell < 64 { *cells as u64 } else { (cells >> 64) as u64 };
    (half >> (cell % 64) & 1) as usize
}

pub(crate) struct BitFiller {
    peers: Vec<Cells>,
    blank: Frame,
    /// The code that each cell was given last.
    codes: Vec<u8>,
    conflicts_left: usize,
}

impl BitFiller {
    /// There is none for a large board, or for rules that ask more than that cells differ.
    pub fn new(layout: &Layout) -> Option<Self> {
        let value_count = layout.values().count();
        let is_suited = (2..=MAX_VALUES).contains(&value_count) && layout.constraints().is_empty();
        let peers = is_suited.then(|| peer_sets(layout))??;
        let open = Cells::MAX >> (Cells::BITS as usize - peers.len());
        let places = std::array::from_fn(|value| if value < value_count { open } else { 0 });
        let blank = Frame { places, open };
        Some(Self { blank, codes: vec![0; peers.len()], peers, conflicts_left: 0 })
    }

    /// A short search, which may fail although there is a grid.
    pub fn try_once(&mut self, random: &mut Random) -> Option<Grid> {
        self.conflicts_left = max_conflicts(self.codes.len());
        let blank = self.blank;
        self.extend(&blank, random).map(|()| Grid::from_codes(&self.codes))
    }

    fn extend(&mut self, frame: &Frame, random: &mut Random) -> Option<()> {
        let Some(cell) = ones(frame.open).next() else { return Some(()) };
        let (mut options, mut count) = frame.options(cell);
        loop {
            // The plain search too draws when no option is left.
            let shift = 4 * random.below(count);
            count = count.checked_sub(1)?;
            let value = (options >> shift & 15) as usize;
            let mut next = *frame;
            self.place(&mut next, cell, value);
            next.open &= next.open - 1;
            if self.place_singles(&mut next).and_then(|()| self.extend(&next, random)).is_some() {
                return Some(());
            }
            self.conflicts_left = self.conflicts_left.checked_sub(1)?;
            options = options & ((1 << shift) - 1) | options >> (shift + 4) << shift;
        }
    }

    /// Places the naked singles, unless a cell is left with no value.
    #[inline]
    fn place_singles(&mut self, frame: &mut Frame) -> Option<()> {
        while let forced @ 1.. = frame.forced() {
            frame.open ^= forced;
            let binary = frame.binary();
            for cell in ones(forced) {
                let value = binary.iter().fold(0, |value, plane| 2 * value + bit(plane, cell));
                if bit(&frame.places[value], cell) == 0 {
                    return None;
                }
                self.place(frame, cell, value);
            }
        }
        Some(())
    }

    #[inline]
    fn place(&mut self, frame: &mut Frame, cell: usize, value: usize) {
        frame.places[value] &= !self.peers[cell];
        self.codes[cell] = value as u8 + 1;
    }
}

#[cfg(test)]
mod tests {
    use kagiru_model::{Rule, Shape};

    use super::*;
    use crate::fill::Filler;

    #[test]
    fn it_draws_and_fails_as_the_plain_search_does() {
        for (rows, columns, rules) in [
            (1, 2, vec![]),
            (2, 3, vec![Rule::Diagonal]),
            (3, 3, vec![]),
            (3, 3, vec![Rule::Windoku]),
            (3, 3, vec![Rule::AntiKnight]),
        ] {
            let layout = Layout::sudoku(Shape::new(rows, columns).unwrap(), rules).unwrap();
            let mut fast = BitFiller::new(&layout).unwrap();
            let mut plain = Filler::default();
            let [mut random, mut same] = [Random::new(1), Random::new(1)];
            for _ in 0..200 {
                assert_eq!(fast.try_once(&mut random), plain.try_once(&layout, None, &mut same));
            }
        }
    }
}
