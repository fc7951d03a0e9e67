//! The [trials](super::trial) of all the candidates at once, each in one bit of a few words. They
//! follow singles alone, and no clue.

use std::ops::{BitAnd, BitOr, Not};

use kagiru_model::{Cell, Control, Layout, Stopped, ones};

use super::{
    position::{Position, repeated},
    trial::Refuted,
};

/// A stalled 9x9 position has about 150 candidates.
const WORDS: usize = 4;
const LANES: usize = 64 * WORDS;

/// A bit for each trial.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mask([u64; WORDS]);

impl Mask {
    const NONE: Self = Self([0; WORDS]);
    const ALL: Self = Self([u64::MAX; WORDS]);

    fn lanes(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// Sets of candidates of which at most one is true, by their places in a list of all.
#[derive(Default)]
struct Sets {
    members: Vec<u32>,
    ends: Vec<usize>,
}

impl Sets {
    fn clear(&mut self) {
        self.members.clear();
        self.ends.clear();
    }

    fn add(&mut self, members: impl Iterator<Item = u32>) {
        self.members.extend(members);
        self.ends.push(self.members.len());
    }

    fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.members[std::mem::replace(start, end)..end]))
    }
}

/// Where one member or more is set, and where two or more are.
#[inline]
fn count(masks: &[Mask], members: &[u32]) -> (Mask, Mask) {
    members.iter().fold((Mask::NONE, Mask::NONE), |(one, two), &member| {
        let mask = masks[member as usize];
        (one | mask, two | one & mask)
    })
}

#[derive(Default)]
pub(super) struct Lanes {
    candidates: Vec<(usize, usize)>,
    /// The place of each in that list, by cell and then by value.
    numbers: Vec<u32>,
    sets: Sets,
    /// How many of the sets, from the first, need a true member: those of cells and houses.
    needed: usize,
    /// For each candidate, the trials in which it is true, and those in which it may be.
    is_true: Vec<Mask>,
    is_possible: Vec<Mask>,
}

impl Lanes {
    /// Adds the shallowest contradictions to `refuted`. The position has no singles.
    pub fn refute(
        &mut self,
        layout: &Layout,
        position: &Position,
        refuted: &mut Refuted,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        self.load(layout, position);
        let total = self.candidates.len();
        for first in (0..total).step_by(LANES) {
            self.is_possible.clear();
            self.is_possible.resize(total, Mask::ALL);
            self.is_true.clear();
            self.is_true.resize(total, Mask::NONE);
            for (lane, mask) in self.is_true[first..].iter_mut().take(LANES).enumerate() {
                mask.0[lane / 64] = 1 << (lane % 64);
            }
            self.eliminate();
            for depth in 0..=refuted.depth {
                control.poll()?;
                let (failed, may_go_on) =
                    if depth % 2 == 0 { self.find_singles() } else { (self.eliminate(), true) };
                failed.lanes().for_each(|lane| refuted.add(depth, self.candidates[first + lane]));
                if failed != Mask::NONE || !may_go_on {
                    break;
                }
            }
        }
        Ok(())
    }

    fn load(&mut self, layout: &Layout, position: &Position) {
        let value_count = layout.values().count();
        self.candidates.clear();
        self.sets.clear();
        self.numbers.resize(position.candidates.len() * value_count, 0);
        for (cell, &own) in position.candidates.iter().enumerate().filter(|&(_, &own)| own != 0) {
            self.sets.add(ones(own).map(|value| {
                let number = self.candidates.len() as u32;
                self.numbers[cell * value_count + value] = number;
                self.candidates.push((cell, value));
                number
            }));
        }
        layout.houses().iter().for_each(|house| self.add_unit(position, &house.cells, value_count));
        self.needed = self.sets.ends.len();
        let groups = layout.groups().iter().map(|group| &group.cells[..]);
        for cells in groups.chain(layout.differences().iter().map(|pair| &pair.cells[..])) {
            self.add_unit(position, cells, value_count);
        }
    }

    /// Adds a set for each value that two or more of these cells can take.
    fn add_unit(&mut self, position: &Position, cells: &[Cell], value_count: usize) {
        for value in ones(repeated(&position.candidates, cells)) {
            let has_value = |cell: &Cell| u64::from(position.has(cell.index(), value));
            let places = cells.iter().rfold(0, |set, cell| set << 1 | has_value(cell));
            let number = |place: usize| self.numbers[cells[place].index() * value_count + value];
            self.sets.add(ones(places).map(number));
        }
    }

    /// Rules out the rivals of the true candidates, and returns the trials in which two clash.
    fn eliminate(&mut self) -> Mask {
        let mut failed = Mask::NONE;
        for members in self.sets.iter() {
            let (one, two) = count(&self.is_true, members);
            failed = failed | two;
            for member in members.iter().map(|&member| member as usize) {
                self.is_possible[member] = self.is_possible[member] & (self.is_true[member] | !one);
            }
        }
        failed
    }

    /// Makes the singles true. Returns the trials in which a set has no member left, and whether
    /// any single was new.
    fn find_singles(&mut self) -> (Mask, bool) {
        let mut failed = Mask::NONE;
        let mut new = Mask::NONE;
        for members in self.sets.iter().take(self.needed) {
            let (one, two) = count(&self.is_possible, members);
            failed = failed | !one;
            for member in members.iter().map(|&member| member as usize) {
                let is_single = self.is_possible[member] & !two;
                new = new | is_single & !self.is_true[member];
                self.is_true[member] = self.is_true[member] | is_single;
            }
        }
        (failed, new != Mask::NONE)
    }
}
