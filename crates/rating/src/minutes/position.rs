//! A position that notices its singles as they arise.

use kagiru_model::{Cell, Layout, ValueSet, ones};

/// A value that a cell must have.
#[derive(Clone, Copy)]
pub(super) struct Single {
    pub cell: usize,
    pub value: usize,
    /// The house in which the value has no other place, or none for a naked single.
    pub house: Option<u32>,
}

/// The values that two or more of `cells` can take.
#[inline]
pub(super) fn repeated(candidates: &[u64], cells: &[Cell]) -> u64 {
    let (_, twice) = cells.iter().fold((0, 0), |(once, twice), cell| {
        let own = candidates[cell.index()];
        (once | own, twice | once & own)
    });
    twice
}

/// The places for a value in a house: their number in the top byte, and the sum of their cells below
/// it. So the last place is known without a search.
#[derive(Clone, Copy)]
struct Places(u32);

impl Places {
    const NONE: Self = Self(0);
    /// For a value that the house has. No removals bring this down to one place.
    const FILLED: Self = Self(u32::MAX);
    const ONE: u32 = 1 << 24;

    fn add(&mut self, cell: usize) {
        self.0 += Self::ONE + cell as u32;
    }

    fn remove(&mut self, cell: usize) {
        self.0 -= Self::ONE + cell as u32;
    }

    fn are_few(self) -> bool {
        self.0 < 2 * Self::ONE
    }

    /// The last cell, if they are few.
    fn last(self) -> Option<usize> {
        self.0.checked_sub(Self::ONE).map(|cell| cell as usize)
    }
}

#[derive(Default)]
pub(super) struct Position {
    /// The values that each cell can take. A filled cell has none.
    pub candidates: Vec<u64>,
    /// The filled cells, as in a `Grid`.
    pub codes: Vec<u8>,
    pub blanks: usize,
    /// Those that have arisen and not yet been taken away. Some may since have been filled in.
    pub singles: Vec<Single>,
    /// Whether a cell has no candidate, or a house no place for a value.
    pub is_broken: bool,
    /// By house, and then by value.
    places: Vec<Places>,
    value_count: usize,
}

impl Position {
    /// Starts from `codes`, with what `allowed` leaves for each blank cell.
    pub fn load(&mut self, layout: &Layout, codes: &[u8], allowed: impl Fn(Cell) -> ValueSet) {
        let value_count = layout.values().count();
        let is_given = |code: u8| (1..=value_count).contains(&code.into());
        self.value_count = value_count;
        self.is_broken = false;
        self.singles.clear();
        self.codes.clear();
        self.codes.extend(codes.iter().map(|&code| if is_given(code) { code } else { 0 }));
        self.blanks = self.codes.iter().filter(|&&code| code == 0).count();
        self.places.clear();
        self.places.resize(layout.houses().len() * value_count, Places::NONE);
        self.candidates.clear();
        self.candidates.extend(self.codes.iter().enumerate().map(|(cell, &code)| match code {
            0 => allowed(Cell::new(cell)).bits(),
            _ => 0,
        }));

        for (cell, &code) in self.codes.iter().enumerate().filter(|&(_, &code)| code > 0) {
            let value = usize::from(code - 1);
            for peer in layout.peers(Cell::new(cell)) {
                self.candidates[peer.index()] &= !(1 << value);
            }
            for &house in layout.houses_of(Cell::new(cell)) {
                self.places[house as usize * value_count + value] = Places::FILLED;
            }
        }
        for cell in 0..codes.len() {
            if self.codes[cell] > 0 {
                continue;
            }
            for value in ones(self.candidates[cell]) {
                for &house in layout.houses_of(Cell::new(cell)) {
                    self.places[house as usize * value_count + value].add(cell);
                }
            }
            self.check_cell(cell);
        }
        for house in 0..layout.houses().len() as u32 {
            (0..value_count).for_each(|value| self.check_house(house, value));
        }
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub fn copy(&mut self, other: &Self) {
        self.candidates.clone_from(&other.candidates);
        self.codes.clone_from(&other.codes);
        self.singles.clone_from(&other.singles);
        self.places.clone_from(&other.places);
        self.blanks = other.blanks;
        self.is_broken = other.is_broken;
        self.value_count = other.value_count;
    }

    #[inline]
    pub fn has(&self, cell: usize, value: usize) -> bool {
        self.candidates[cell] >> value & 1 == 1
    }

    /// The value of a filled cell, or the candidates of a blank one.
    pub fn options(&self, cell: Cell) -> ValueSet {
        let value = self.codes[cell.index()].checked_sub(1);
        ValueSet::from_bits(value.map_or(self.candidates[cell.index()], |value| 1 << value))
    }

    /// The values that some blank cell can take.
    pub fn open_values(&self) -> u64 {
        self.candidates.iter().fold(0, |all, own| all | own)
    }

    pub fn candidate_count(&self) -> u64 {
        self.candidates.iter().map(|own| u64::from(own.count_ones())).sum()
    }

    /// Each candidate as its cell and value.
    pub fn each_candidate(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.candidates.iter().enumerate();
        cells.flat_map(|(cell, &own)| ones(own).map(move |value| (cell, value)))
    }

    /// Removes a candidate, if the cell has it.
    #[inline]
    pub fn remove(&mut self, layout: &Layout, cell: usize, value: usize) {
        if self.has(cell, value) {
            self.candidates[cell] &= !(1 << value);
            self.remove_from_houses(layout.houses_of(Cell::new(cell)), cell, value);
            self.check_cell(cell);
        }
    }

    /// Fills a cell with one of its candidates.
    pub fn place(&mut self, layout: &Layout, cell: usize, value: usize) {
        let houses = layout.houses_of(Cell::new(cell));
        for &house in houses {
            self.places[house as usize * self.value_count + value] = Places::FILLED;
        }
        for other in ones(std::mem::take(&mut self.candidates[cell]) & !(1 << value)) {
            self.remove_from_houses(houses, cell, other);
        }
        // Few of the peers have the value, and a branch for each would often be mispredicted.
        for peers in layout.peers(Cell::new(cell)).chunks(64) {
            let has_value = |peer: &Cell| u64::from(self.has(peer.index(), value));
            for index in ones(peers.iter().rfold(0, |set, peer| set << 1 | has_value(peer))) {
                self.remove(layout, peers[index].index(), value);
            }
        }
        self.codes[cell] = value as u8 + 1;
        self.blanks -= 1;
    }

    #[inline]
    fn remove_from_houses(&mut self, houses: &[u32], cell: usize, value: usize) {
        for &house in houses {
            self.places[house as usize * self.value_count + value].remove(cell);
            self.check_house(house, value);
        }
    }

    #[inline]
    fn check_house(&mut self, house: u32, value: usize) {
        let places = self.places[house as usize * self.value_count + value];
        if places.are_few() {
            match places.last() {
                Some(cell) => self.singles.push(Single { cell, value, house: Some(house) }),
                None => self.is_broken = true,
            }
        }
    }

    #[inline]
    fn check_cell(&mut self, cell: usize) {
        let own = self.candidates[cell];
        if own & own.wrapping_sub(1) == 0 {
            match ones(own).next() {
                Some(value) => self.singles.push(Single { cell, value, house: None }),
                None => self.is_broken = true,
            }
        }
    }
}
