//! The open candidates of a position, numbered in row order, and the groups that they form.

use kagiru_logic::Candidate;
use kagiru_model::ones;

use super::{linear::Links, prefilter::Subgraph};
use crate::se::{
    bits::{Lists, count, places_of, rest},
    board::{Board, at, refill},
    geometry::Geometry,
    set::Set,
};

/// Some of a graph's candidates, from a multiple of its width on.
pub(super) type Block = Set<4>;

/// The number of the block that has a candidate.
#[inline]
pub(super) const fn block_of(id: u32) -> usize {
    id as usize / Block::WIDTH
}

/// A candidate alone in its block. It comes from a table, since a word that is stored alone is slow
/// to load as part of a vector.
#[inline]
pub(super) fn only(id: u32) -> Block {
    static BLOCKS: [Block; Block::WIDTH] = {
        let mut blocks = [Block::EMPTY; Block::WIDTH];
        let mut id = 0;
        while id < Block::WIDTH {
            blocks[id] = Block::only(id);
            id += 1;
        }
        blocks
    };
    BLOCKS[id as usize % Block::WIDTH]
}

/// With more candidates, their sets would take too much memory.
const MAX_IN_SETS: usize = 12_000;

/// Says that a candidate is true (on) or false (off).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    #[inline]
    pub const fn on(id: u32) -> Self {
        Self(id << 1 | 1)
    }

    #[inline]
    pub const fn off(id: u32) -> Self {
        Self(id << 1)
    }

    #[inline]
    pub const fn id(self) -> u32 {
        self.0 >> 1
    }

    #[inline]
    pub const fn is_on(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a group of candidates comes from. At most one of them is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// Those of a cell, of which one is true.
    Cell(u16),
    /// The places for a value in a house, of which one is true.
    House(u32, u8),
    /// A value in cells that only differ.
    Difference,
}

/// How many of a group's candidates are left, and the exclusive or of their numbers, which names
/// the last one.
#[derive(Clone, Copy, Default)]
pub(super) struct Remainder {
    pub count: u32,
    pub sum: u32,
}

#[derive(Default)]
pub(super) struct Graph {
    candidates: Vec<Candidate>,
    /// The groups of the cells come first, in row order.
    pub origins: Vec<Origin>,
    pub cell_groups: u32,
    /// For each group. One whose members may all be false has a count of `u32::MAX`.
    pub remainders: Vec<Remainder>,
    members: Lists<u32>,
    /// For each candidate: its cell, box, row, column and any others.
    groups: Lists<u32>,
    /// By cell and value.
    ids: Vec<u32>,
    /// By unit and value.
    unit_groups: Vec<u32>,
    values: usize,
    /// The members of the groups, by group and block.
    sets: Vec<Block>,
    /// A full set for each block. A graph that is too large for sets has none.
    all: Vec<Block>,
}

impl Graph {
    /// A cell with one candidate is left out: within a chain it is settled, and has no rivals.
    pub fn build(&mut self, geometry: &Geometry, board: &Board) {
        let values = geometry.values;
        self.values = values;
        self.candidates.clear();
        self.origins.clear();
        self.remainders.clear();
        self.members.clear();
        self.groups.clear();
        refill(&mut self.ids, geometry.cell_count * values, u32::MAX);
        refill(&mut self.unit_groups, geometry.unit_count() * values, u32::MAX);
        let open = places_of(&board.candidates, |own| rest(own) != 0);
        let total: usize = open.iter().map(|&cell| count(board.candidates[cell])).sum();
        let blocks = if total > MAX_IN_SETS { 0 } else { total.div_ceil(Block::WIDTH) };
        refill(&mut self.all, blocks, Block::FULL);
        self.sets.clear();
        for cell in open {
            self.add_group(
                Origin::Cell(cell as u16),
                ones(board.candidates[cell]),
                |graph, value| {
                    graph.ids[cell * values + value] = graph.len();
                    graph.candidates.push(at(cell, value));
                    graph.len() - 1
                },
            );
        }
        self.cell_groups = self.origins.len() as u32;
        for (unit, state) in board.units.iter().enumerate() {
            for value in ones(state.missing & !state.lone_values()) {
                self.unit_groups[unit * values + value] = self.origins.len() as u32;
                let is_house = unit < geometry.house_count;
                let origin = if is_house {
                    Origin::House(unit as u32, value as u8)
                } else {
                    Origin::Difference
                };
                self.add_group(origin, ones(board.places(unit, value)), |graph, place| {
                    graph.ids[geometry.cell(unit, place) * values + value]
                });
            }
        }
        let mut cell_group = 0;
        for id in 0..self.len() {
            cell_group +=
                u32::from(id > 0 && self.candidate(id).cell != self.candidate(id - 1).cell);
            self.list_groups(geometry, cell_group, id);
        }
    }

    /// Makes it like one that is too large for sets.
    #[cfg(test)]
    pub fn drop_sets(&mut self) {
        self.all.clear();
    }

    /// All of it, unless it is too large for sets.
    pub fn whole(&self) -> Option<Subgraph<'_>> {
        let whole = Subgraph { graph: self, remainders: &self.remainders, alive: &self.all };
        (!self.all.is_empty()).then_some(whole)
    }

    /// Those in one block that a true candidate makes false.
    #[inline]
    pub fn rivals(&self, block: usize, id: u32, links: Links) -> Block {
        let set = |group: u32| self.sets[group as usize * self.all.len() + block];
        let groups = links.weak(self, id).iter();
        let mut rivals = groups.fold(Block::EMPTY, |all, &group| all | set(group));
        if block_of(id) == block {
            rivals = rivals - only(id);
        }
        rivals
    }

    /// Its members are those of `items` that have an `id`.
    #[inline]
    fn add_group(
        &mut self,
        origin: Origin,
        items: impl Iterator<Item = usize>,
        id: impl Fn(&mut Self, usize) -> u32,
    ) {
        let start = self.sets.len();
        (0..self.all.len()).for_each(|_| self.sets.push(Block::EMPTY));
        let mut remainder = Remainder::default();
        for item in items {
            let id = id(self, item);
            if id != u32::MAX {
                self.members.push(id);
                remainder = Remainder { count: remainder.count + 1, sum: remainder.sum ^ id };
                if let Some(set) = self.sets.get_mut(start + block_of(id)) {
                    set.insert_if(true, id as usize);
                }
            }
        }
        self.members.close();
        if origin == Origin::Difference {
            remainder.count = u32::MAX;
        }
        self.remainders.push(remainder);
        self.origins.push(origin);
    }

    #[inline]
    fn list_groups(&mut self, geometry: &Geometry, cell_group: u32, id: u32) {
        let Candidate { cell, value } = self.candidate(id);
        let (cell, value) = (cell.index(), value.index());
        self.groups.push(cell_group);
        for slot in &geometry.unit_slots[cell] {
            let group = self.unit_groups[slot.unit() * self.values + value];
            if group != u32::MAX {
                self.groups.push(group);
            }
        }
        // The distant peers need not differ from each other, so only this candidate lists them.
        let distant = &geometry.distant_peers[cell];
        if !distant.is_empty() {
            self.groups.push(self.origins.len() as u32);
            let peers = distant.iter().map(|&peer| peer.into());
            self.add_group(Origin::Difference, peers, |graph, peer| {
                graph.ids[peer * graph.values + value]
            });
        }
        self.groups.close();
    }

    /// The number of candidates.
    pub fn len(&self) -> u32 {
        self.candidates.len() as u32
    }

    #[inline]
    pub fn candidate(&self, id: u32) -> Candidate {
        self.candidates[id as usize]
    }

    #[inline]
    pub fn id(&self, cell: usize, value: usize) -> Option<u32> {
        Some(self.ids[cell * self.values + value]).filter(|&id| id != u32::MAX)
    }

    #[inline]
    pub fn members(&self, group: u32) -> &[u32] {
        &self.members[group as usize]
    }

    #[inline]
    pub fn groups(&self, id: u32) -> &[u32] {
        &self.groups[id as usize]
    }

    /// The candidates that `origin` has in this graph.
    #[inline]
    pub fn members_of(&self, origin: Origin) -> &[u32] {
        let group = match origin {
            Origin::Cell(cell) => {
                let ids = &self.ids[usize::from(cell) * self.values..][..self.values];
                ids.iter().find(|&&id| id != u32::MAX).map_or(u32::MAX, |&id| self.groups(id)[0])
            }
            Origin::House(unit, value) => {
                self.unit_groups[unit as usize * self.values + usize::from(value)]
            }
            Origin::Difference => u32::MAX,
        };
        if group == u32::MAX { &[] } else { self.members(group) }
    }

    /// The other member, if `group` has only two and one of them is true.
    #[inline]
    pub fn partner(&self, group: u32, id: u32) -> Option<u32> {
        let Remainder { count, sum } = self.remainders[group as usize];
        (count == 2).then_some(sum ^ id)
    }

    /// The first group through which one literal implies the other.
    pub fn link(&self, from: Literal, to: Literal) -> Option<u32> {
        self.groups(from.id()).iter().copied().find(|&group| {
            if to.is_on() {
                self.partner(group, from.id()) == Some(to.id())
            } else {
                self.members(group).contains(&to.id())
            }
        })
    }

    /// The other candidates of the same cell.
    pub fn cell_mates(&self, id: u32) -> impl Iterator<Item = u32> {
        self.members(self.groups(id)[0]).iter().copied().filter(move |&mate| mate != id)
    }

    /// A name for a literal that is the same in every position.
    #[inline]
    pub fn name(&self, literal: Literal) -> u64 {
        let Candidate { cell, value } = self.candidate(literal.id());
        (cell.index() << 7 | value.index() << 1 | usize::from(literal.is_on())) as u64
    }
}
