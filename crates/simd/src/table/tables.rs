//! A layout as the lists of cells that a sweep goes through.
//!
//! A sweep is compiled for a few *widths*, so that a cell's candidates stay in registers. A layout
//! with fewer values gets a padding cell for each one that it lacks. That cell holds its value, and
//! belongs to every house.

use std::cmp::Reverse;

use kagiru_model::{Cell, Constraint, Layout, Relation, ones};

/// The most values. On 16x16 grids, clause learning beats the lanes on all but the easiest puzzles.
const MAX_WIDTH: usize = 12;

/// A Samurai has 369.
const MAX_CELLS: usize = 400;

/// For each value of one cell, the values of another that go with it.
pub(super) type Supports = [u16; MAX_WIDTH];

/// Lists of cells, one after another.
#[derive(Default)]
pub(super) struct Lists {
    cells: Vec<u16>,
    lengths: Vec<u16>,
}

pub(super) struct Tables {
    /// The number of cells, without the padding.
    pub cells: usize,
    pub width: usize,
    /// What each cell may hold before any given, with the padding.
    pub allowed: Vec<u16>,
    /// The cells of each house.
    pub houses: Vec<u16>,
    /// The cells that are in no house.
    pub unhoused: Vec<u16>,
    /// Two lists for each lock: no cell of the second can hold a value unless one of the first can.
    pub locks: Lists,
    /// Each list is a cell, and then the peers that share no house with it.
    pub differences: Lists,
    /// Each list is a cell, and then the cells that it bears on by the same supports.
    pub relations: Lists,
    pub supports: Vec<Supports>,
    /// The cells that bear on most others come first. Counting only the open ones saves no guess.
    pub guess_order: Vec<u16>,
}

impl Lists {
    fn push(&mut self, cells: impl IntoIterator<Item = u16>) {
        let start = self.cells.len();
        self.cells.extend(cells);
        self.lengths.push((self.cells.len() - start) as u16);
    }

    #[inline(always)]
    pub fn iter(&self) -> EachList<'_> {
        EachList { cells: &self.cells, lengths: &self.lengths }
    }
}

pub(super) struct EachList<'a> {
    cells: &'a [u16],
    lengths: &'a [u16],
}

impl<'a> Iterator for EachList<'a> {
    type Item = &'a [u16];

    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u16]> {
        let (&length, lengths) = self.lengths.split_first()?;
        let (list, cells) = self.cells.split_at(length.into());
        *self = Self { cells, lengths };
        Some(list)
    }
}

impl Tables {
    pub fn can_hold(layout: &Layout) -> bool {
        let is_pairwise = |constraint: &Constraint| {
            constraint.cells.len() <= 2
                || matches!(constraint.relation, Relation::AllPairs(_) | Relation::Among(_))
        };
        layout.values().count() <= MAX_WIDTH
            && layout.board().cell_count() <= MAX_CELLS
            && layout.constraints().iter().all(is_pairwise)
    }

    pub fn new(layout: &Layout) -> Self {
        let board = layout.board();
        let cells = board.cell_count();
        let values = layout.values().count();
        let width = at_width!(values, |N| N);
        let mut allowed = vec![layout.values().all().bits() as u16; cells];
        allowed.extend((values..width).map(|value| 1 << value));
        let padding = cells as u16..allowed.len() as u16;
        let houses = layout.houses().iter();
        let is_unhoused = |cell: &Cell| layout.houses_of(*cell).is_empty();
        let mut tables = Self {
            cells,
            width,
            allowed,
            houses: houses
                .flat_map(|house| house.cells.iter().copied().map(index).chain(padding.clone()))
                .collect(),
            unhoused: board.cells().filter(is_unhoused).map(index).collect(),
            locks: Lists::default(),
            differences: Lists::default(),
            relations: Lists::default(),
            supports: Vec::new(),
            guess_order: board.cells().map(index).collect(),
        };
        tables.add_locks(layout);
        tables.add_differences(layout);
        tables.add_relations(layout);

        let mut degrees = Vec::from_iter(board.cells().map(|cell| layout.peers(cell).len()));
        tables.relations.iter().for_each(|list| degrees[usize::from(list[0])] += list.len() - 1);
        tables.guess_order.sort_by_key(|&cell| Reverse(degrees[usize::from(cell)]));
        tables
    }

    /// Locked candidates: a cell outside a house can hold a value only if the house has a place
    /// for it that the cell does not see.
    fn add_locks(&mut self, layout: &Layout) {
        // Locks on two places take longer than the guesses that they save.
        const LEAST_SEEN: u32 = 3;
        let mut seen = vec![0_u32; self.cells];
        for house in layout.houses() {
            seen.fill(0);
            for (place, &cell) in house.cells.iter().enumerate() {
                layout.peers(cell).iter().for_each(|peer| seen[peer.index()] |= 1 << place);
            }
            house.cells.iter().for_each(|cell| seen[cell.index()] = 0);
            let targets = seen.iter().copied().zip(0..);
            let mut targets = Vec::from_iter(targets.filter(|(s, _)| s.count_ones() >= LEAST_SEEN));
            targets.sort_unstable();
            for alike in targets.chunk_by(|a, b| a.0 == b.0) {
                let unseen = !alike[0].0 & ((1 << house.cells.len()) - 1);
                self.locks.push(ones(unseen).map(|place| index(house.cells[place])));
                self.locks.push(alike.iter().map(|&(_, cell)| cell));
            }
        }
    }

    fn add_differences(&mut self, layout: &Layout) {
        if layout.groups().is_empty() && layout.differences().is_empty() {
            return;
        }
        for cell in layout.board().cells() {
            let houses = layout.houses_of(cell);
            let is_apart =
                |peer: &Cell| !layout.houses_of(*peer).iter().any(|h| houses.contains(h));
            let mut peers = layout.peers(cell).iter().copied().filter(is_apart).peekable();
            if peers.peek().is_some() {
                self.differences.push([cell].into_iter().chain(peers).map(index));
            }
        }
    }

    fn add_relations(&mut self, layout: &Layout) {
        let range = layout.values();
        let mut arcs = Vec::new();
        let mut known: Option<(&Relation, [Supports; 2])> = None;
        for Constraint { cells, relation, .. } in layout.constraints() {
            let those = |numbers: &dyn Fn(usize) -> Vec<usize>| {
                range.those(|number| relation.holds(&numbers(number), range)).bits() as u16
            };
            if cells.len() == 1 || matches!(relation, Relation::Among(_)) {
                let allowed = those(&|number| vec![number]);
                cells.iter().for_each(|cell| self.allowed[cell.index()] &= allowed);
                continue;
            }
            // A rule for the whole board gives many equal relations in a row.
            known.take_if(|(known, _)| *known != relation);
            let (_, [firsts, seconds]) = *known.get_or_insert_with(|| {
                let mut tables = [Supports::default(); 2];
                for (value, own) in range.numbers().enumerate() {
                    tables[0][value] = those(&|first| vec![first, own]);
                    tables[1][value] = those(&|second| vec![own, second]);
                }
                (relation, tables)
            });
            for (place, &first) in cells.iter().enumerate() {
                for &second in &cells[place + 1..] {
                    arcs.extend([(first, firsts, second), (second, seconds, first)]);
                }
            }
        }
        arcs.sort_unstable();
        for alike in arcs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (source, supports, _) = alike[0];
            self.relations
                .push([source].into_iter().chain(alike.iter().map(|arc| arc.2)).map(index));
            self.supports.push(supports);
        }
    }
}

fn index(cell: Cell) -> u16 {
    cell.index() as u16
}
