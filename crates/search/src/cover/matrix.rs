//! A puzzle's difference rules as an exact cover of its open candidates.

use std::ops::Range;

use kagiru_model::{Cell, Layout, MAX_SIDE, Value, ValueSet};

use super::{counter::MASKED_PLACES, literal::Variable};
use crate::singles::loose_groups;

/// Lists are padded to whole chunks, so that a loop over a short one has no end to mispredict.
pub(super) type Chunk = [u32; 8];

/// A set that a variable is in, and its place among the members.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Membership(u32);

impl Membership {
    /// It pads a list, with the empty set and a place that no member has.
    const NONE: Self = Self(u8::MAX as u32);

    fn new(set: u32, place: u32) -> Self {
        Self(set << 8 | place)
    }

    pub fn set(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub fn place(self) -> u8 {
        self.0 as u8
    }
}

/// The exact cover matrix. Exactly one member of each *set* is placed. The sets are the open cells,
/// and then each value's places in each house.
///
/// Set 0 has no members and pads the lists of sets. The variable after the last real one is always
/// removed, and pads the lists of variables.
#[derive(Clone)]
pub(super) struct Cover {
    /// The candidates of each cell at the start. A cell with one has no variable.
    pub domains: Vec<ValueSet>,
    pub candidates: Vec<(Cell, Value)>,
    /// The number of members of each set.
    pub sizes: Vec<u32>,
    /// The first four sets of each variable, which are all of them in a plain Sudoku.
    pub usual_sets: Vec<[Membership; 4]>,
    /// The rest of each variable's sets, and its rivals in groups and pairs. Empty if none has any.
    /// Two variables are *rivals* if they cannot both be placed.
    pub extras: Vec<Extras>,
    /// For each variable, a bit for each rival, by its place in one of the usual sets. It is 0 if
    /// those bits cannot name them all. Empty until [`Self::mask_rivals`].
    pub rival_masks: Vec<u64>,
    first_variables: Vec<u32>,
    chunk_starts: Vec<u32>,
    chunks: Vec<Chunk>,
}

#[derive(Clone, Default)]
pub(super) struct Extras {
    pub sets: Vec<Membership>,
    pub rivals: Vec<u32>,
}

impl Cover {
    /// The cover of `domains`, to which singles have been applied.
    pub fn new(layout: &Layout, domains: Vec<ValueSet>) -> Self {
        let stride = layout.values().count();
        let mut first_variables = vec![0; domains.len()];
        let mut open_cells = vec![0; domains.len()];
        let mut variables = 0;
        let mut open_count = 0;
        for (cell, domain) in domains.iter().enumerate() {
            (first_variables[cell], open_cells[open_count]) = (variables, cell);
            let is_open = domain.len() > 1;
            variables += domain.len() as u32 * u32::from(is_open);
            open_count += usize::from(is_open);
        }
        let mut cover = Self {
            domains,
            candidates: Vec::with_capacity(variables as usize),
            sizes: vec![0; 1 + open_count + layout.houses().len() * stride],
            usual_sets: Vec::with_capacity(variables as usize),
            extras: Vec::new(),
            rival_masks: Vec::new(),
            first_variables,
            chunk_starts: Vec::new(),
            chunks: Vec::new(),
        };

        // A set gets its number when its first member comes, so unused ones take no room.
        let mut numbers = vec![0_u32; layout.houses().len() * stride];
        let mut set_count = 1 + open_count as u32;
        for (cell_set, &cell) in (1..).zip(&open_cells[..open_count]) {
            let cell = Cell::new(cell);
            for value in cover.domains[cell.index()] {
                let mut sets = [Membership::NONE; 4];
                sets[0] = cover.join(cell_set);
                for (place, &house) in (1..).zip(layout.houses_of(cell)) {
                    let number = &mut numbers[house as usize * stride + value.index()];
                    let is_new = u32::from(*number == 0);
                    *number += is_new * set_count;
                    set_count += is_new;
                    let membership = cover.join(*number);
                    match sets.get_mut(place) {
                        Some(set) => *set = membership,
                        None => {
                            cover.extras_of(cover.candidates.len(), variables).sets.push(membership)
                        }
                    }
                }
                cover.candidates.push((cell, value));
                cover.usual_sets.push(sets);
            }
        }
        cover.sizes.truncate(set_count as usize);
        cover.list_members();
        loose_groups(layout).for_each(|cells| cover.add_rivals(cells));
        cover
    }

    fn join(&mut self, set: u32) -> Membership {
        let size = &mut self.sizes[set as usize];
        *size += 1;
        Membership::new(set, *size - 1)
    }

    #[cold]
    fn extras_of(&mut self, variable: Variable, variables: u32) -> &mut Extras {
        self.extras.resize(variables as usize, Extras::default());
        &mut self.extras[variable]
    }

    fn list_members(&mut self) {
        let mut total = 0;
        let starts = self.sizes.iter().chain(&[0]).map(|size| {
            let start = total;
            total += size.div_ceil(8);
            start
        });
        self.chunk_starts = starts.collect();
        let mut chunks = vec![[self.candidates.len() as u32; 8]; total as usize];
        for variable in 0..self.candidates.len() {
            self.for_each_set(variable, |membership| {
                if membership != Membership::NONE {
                    let index = self.start(membership.set()) + usize::from(membership.place());
                    chunks.as_flattened_mut()[index] = variable as u32;
                }
            });
        }
        self.chunks = chunks;
    }

    fn add_rivals(&mut self, cells: &[Cell]) {
        for &cell in cells {
            for &other in cells.iter().filter(|&&other| other != cell) {
                for value in self.open_values(cell) & self.open_values(other) {
                    let variable = self.variable(cell, value);
                    let rival = self.variable(other, value);
                    self.extras_of(variable, self.candidates.len() as u32)
                        .rivals
                        .push(rival as u32);
                }
            }
        }
    }

    /// Fills in the masks of rivals, which pays only in a long search.
    pub fn mask_rivals(&mut self) {
        let mask = |variable: Variable| {
            let (sets, mut mask) = (self.usual_sets[variable].map(Membership::set), 0);
            if sets.iter().any(|&set| self.sizes[set] as usize > MASKED_PLACES) {
                return 0;
            }
            for (index, &set) in sets.iter().enumerate() {
                let is_earlier = |its: &Membership| sets[..index].contains(&its.set());
                for (place, member) in self.members(set).enumerate() {
                    let is_new =
                        member != variable && !self.usual_sets[member].iter().any(is_earlier);
                    mask |= u64::from(is_new) << (MASKED_PLACES * index + place);
                }
            }
            mask
        };
        if self.extras.is_empty() {
            self.rival_masks = (0..self.candidates.len()).map(mask).collect();
        }
    }

    /// A bound on the padded length of all the lists of one variable's rivals.
    pub fn most_rivals(&self) -> usize {
        let extra =
            self.extras.iter().map(|extras| MAX_SIDE * extras.sets.len() + extras.rivals.len());
        4 * MAX_SIDE + extra.max().unwrap_or(0)
    }

    /// Visits a variable's sets, and perhaps the padding set.
    #[inline(always)]
    pub fn for_each_set(&self, variable: Variable, mut visit: impl FnMut(Membership)) {
        for set in self.usual_sets[variable] {
            visit(set);
        }
        for &set in self.extras.get(variable).map_or(&[][..], |extras| &extras.sets) {
            visit(set);
        }
    }

    /// The members of all sets in turn, padded.
    #[inline]
    pub fn all_members(&self) -> &[u32] {
        self.chunks.as_flattened()
    }

    /// Where a set starts among those.
    #[inline]
    pub fn start(&self, set: usize) -> usize {
        8 * self.chunk_starts[set] as usize
    }

    /// The members of a set, padded.
    #[inline]
    pub fn chunks(&self, set: usize) -> &[Chunk] {
        &self.chunks[self.chunk_starts[set] as usize..self.chunk_starts[set + 1] as usize]
    }

    #[inline(always)]
    pub fn members(&self, set: usize) -> impl Iterator<Item = Variable> {
        self.all_members()[self.start(set)..][..self.sizes[set] as usize]
            .iter()
            .map(|&v| v as usize)
    }

    /// The values of a cell that have a variable.
    pub fn open_values(&self, cell: Cell) -> ValueSet {
        let domain = self.domains[cell.index()];
        if domain.single().is_some() { ValueSet::EMPTY } else { domain }
    }

    /// The variables of a cell's [`Self::open_values`], in their order.
    pub fn variables(&self, cell: Cell) -> Range<Variable> {
        let first = self.first_variables[cell.index()] as usize;
        first..first + self.open_values(cell).len()
    }

    /// The variable of one of a cell's [`Self::open_values`].
    pub fn variable(&self, cell: Cell, value: Value) -> Variable {
        let lower = self.domains[cell.index()] & ValueSet::first(value.index());
        self.first_variables[cell.index()] as usize + lower.len()
    }
}
