//! A position, with its candidates kept both by cell and by unit.

use kagiru_logic::Candidate;
use kagiru_model::{Cell, Value, ones};

use super::{
    bits::{is_single, lowest, rest},
    geometry::Geometry,
};

/// `value` in `cell`.
#[inline]
pub(super) fn at(cell: usize, value: usize) -> Candidate {
    Candidate::new(Cell::new(cell), Value::new(value))
}

/// What is left to do in a unit.
#[derive(Clone, Copy, Default)]
pub(super) struct UnitState {
    /// The places that are blank.
    pub blanks: u64,
    /// The values that are not yet placed.
    pub missing: u64,
    /// The values with at most one place.
    scarce: u64,
    /// When it last lost a candidate.
    pub changed: u32,
}

impl UnitState {
    /// The missing values that have at most one place.
    #[inline]
    pub fn lone_values(&self) -> u64 {
        self.scarce & self.missing
    }
}

#[derive(Default)]
pub(super) struct Board {
    /// The values that each cell can take. A filled cell has none.
    pub candidates: Vec<u64>,
    /// The filled cells, as in a `Grid`.
    pub codes: Vec<u8>,
    pub units: Vec<UnitState>,
    pub blanks_left: usize,
    /// Advances with each step, so that a rung can skip the units that have not changed since it
    /// last found nothing.
    pub clock: u32,
    /// For each value, when it last lost a place.
    pub value_changed: Vec<u32>,
    places: Vec<u64>,
    values: usize,
}

impl Board {
    /// Starts from `codes`, with what `allowed` leaves for each blank cell.
    pub fn load(&mut self, geometry: &Geometry, codes: &[u8], allowed: impl Fn(usize) -> u64) {
        let values = geometry.values;
        let all = geometry.layout.values().all().bits();
        refill(&mut self.candidates, geometry.cell_count, 0);
        refill(&mut self.codes, geometry.cell_count, 0);
        refill(&mut self.places, geometry.unit_count() * values, 0);
        let fresh = UnitState { missing: all, changed: 1, ..UnitState::default() };
        refill(&mut self.units, geometry.unit_count(), fresh);
        refill(&mut self.value_changed, values, 1);
        self.values = values;
        self.clock = 1;
        self.blanks_left = 0;

        let value_of = |code: u8| 1u64.unbounded_shl(u32::from(code).wrapping_sub(1)) & all;
        for (cell, (own, &code)) in self.codes.iter_mut().zip(codes).enumerate() {
            if value_of(code) != 0 {
                *own = code;
                for slot in &geometry.unit_slots[cell] {
                    self.units[slot.unit()].missing &= !value_of(code);
                }
            }
        }
        for cell in (0..geometry.cell_count).filter(|&cell| self.codes[cell] == 0) {
            let unit_slots = &geometry.unit_slots[cell];
            let mut open = allowed(cell) & all;
            for slot in unit_slots {
                open &= self.units[slot.unit()].missing;
                self.units[slot.unit()].blanks |= slot.bit();
            }
            for &peer in &geometry.distant_peers[cell] {
                open &= !value_of(self.codes[usize::from(peer)]);
            }
            for value in ones(open) {
                for slot in unit_slots {
                    self.places[slot.unit() * values + value] |= slot.bit();
                }
            }
            self.candidates[cell] = open;
            self.blanks_left += 1;
        }
        for (unit, places) in self.units.iter_mut().zip(self.places.chunks_exact(values)) {
            unit.scarce = places.iter().rfold(0, |set, &p| set << 1 | u64::from(rest(p) == 0));
        }
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub fn copy(&mut self, other: &Self) {
        self.candidates.clone_from(&other.candidates);
        self.codes.clone_from(&other.codes);
        self.units.clone_from(&other.units);
        self.places.clone_from(&other.places);
        self.value_changed.clone_from(&other.value_changed);
        self.blanks_left = other.blanks_left;
        self.clock = other.clock;
        self.values = other.values;
    }

    #[inline]
    pub fn places(&self, unit: usize, value: usize) -> u64 {
        self.places[unit * self.values + value]
    }

    /// The places for each value.
    #[inline]
    pub fn all_places(&self, unit: usize) -> &[u64] {
        &self.places[unit * self.values..][..self.values]
    }

    #[inline]
    pub fn has(&self, cell: usize, value: usize) -> bool {
        self.candidates[cell] >> value & 1 == 1
    }

    /// The value of a filled cell, or the candidates of a blank one.
    pub fn options(&self, cell: usize) -> u64 {
        self.codes[cell].checked_sub(1).map_or(self.candidates[cell], |value| 1 << value)
    }

    #[inline]
    pub fn remove(&mut self, geometry: &Geometry, cell: usize, value: usize) {
        self.candidates[cell] &= !(1 << value);
        self.value_changed[value] = self.clock;
        for slot in &geometry.unit_slots[cell] {
            let places = &mut self.places[slot.unit() * self.values + value];
            *places &= !slot.bit();
            let unit = &mut self.units[slot.unit()];
            unit.scarce |= u64::from(rest(*places) == 0) << value;
            unit.changed = self.clock;
        }
    }

    pub fn place(&mut self, geometry: &Geometry, cell: usize, value: usize) {
        for own in ones(self.candidates[cell]) {
            self.remove(geometry, cell, own);
        }
        for slot in &geometry.unit_slots[cell] {
            let unit = &mut self.units[slot.unit()];
            unit.blanks &= !slot.bit();
            unit.missing &= !(1 << value);
            for place in ones(self.places(slot.unit(), value)) {
                self.remove(geometry, geometry.cell(slot.unit(), place), value);
            }
        }
        for &peer in &geometry.distant_peers[cell] {
            self.remove(geometry, peer.into(), value);
        }
        self.codes[cell] = value as u8 + 1;
        self.blanks_left -= 1;
    }

    /// Fills the hidden singles of the first `houses` until none is left, in any order.
    pub fn fill_hidden_singles(&mut self, geometry: &Geometry, houses: usize) {
        let mut house = 0;
        let mut unchanged = 0;
        while unchanged < houses {
            unchanged += 1;
            for value in ones(self.units[house].lone_values()) {
                let places = self.places(house, value);
                if places != 0 {
                    self.place(geometry, geometry.cell(house, lowest(places)), value);
                    unchanged = 0;
                }
            }
            house = if house + 1 == houses { 0 } else { house + 1 };
        }
    }

    /// Fills the naked singles that one pass meets, and returns whether there were any.
    pub fn fill_naked_singles(
        &mut self,
        geometry: &Geometry,
        cells: impl Iterator<Item = usize>,
    ) -> bool {
        let before = self.blanks_left;
        for cell in cells {
            if is_single(self.candidates[cell]) {
                self.place(geometry, cell, lowest(self.candidates[cell]));
            }
        }
        self.blanks_left < before
    }
}

/// Makes `list` hold `length` times `item`.
pub(super) fn refill<T: Clone>(list: &mut Vec<T>, length: usize, item: T) {
    list.clear();
    list.resize(length, item);
}
