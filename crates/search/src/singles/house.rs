//! What the passes over the open cells know of a house, in two sizes.

use kagiru_model::ValueSet;

/// Four sets of values: those that are placed, the hidden singles of the last pass, and those that
/// this pass has counted at least once and at least twice.
pub(super) trait House: Copy {
    fn new(placed: ValueSet) -> Self;

    fn placed(self) -> ValueSet;

    /// They had one place in the last pass, and so have no other now.
    fn hidden(self) -> ValueSet;

    /// Joins the placed values, and the hidden singles.
    fn union(self, other: Self) -> Self;

    fn place(&mut self, value: ValueSet);

    /// Counts the candidates of an open cell.
    fn count(&mut self, domain: ValueSet);

    /// Turns the counts into hidden singles, and returns the values that are placed or counted.
    fn end_pass(&mut self) -> ValueSet;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Wide {
    placed: ValueSet,
    hidden: ValueSet,
    once: ValueSet,
    twice: ValueSet,
}

impl House for Wide {
    fn new(placed: ValueSet) -> Self {
        Self { placed, ..Self::default() }
    }

    fn placed(self) -> ValueSet {
        self.placed
    }

    fn hidden(self) -> ValueSet {
        self.hidden
    }

    fn union(self, other: Self) -> Self {
        Self { placed: self.placed | other.placed, hidden: self.hidden | other.hidden, ..self }
    }

    fn place(&mut self, value: ValueSet) {
        self.placed |= value;
    }

    fn count(&mut self, domain: ValueSet) {
        self.twice |= self.once & domain;
        self.once |= domain;
    }

    fn end_pass(&mut self) -> ValueSet {
        let Self { placed, once, twice, .. } = *self;
        *self = Self { hidden: once - twice - placed, ..Self::new(placed) };
        once | placed
    }
}

/// The same four sets in two words. In one, each cell would wait for the count of the one before.
#[derive(Clone, Copy)]
pub(super) struct Packed {
    placed_and_hidden: u32,
    once_and_twice: u32,
}

impl Packed {
    pub const MAX_VALUES: usize = 16;
}

fn halves(word: u32) -> [ValueSet; 2] {
    [word & 0xffff, word >> 16].map(|half| ValueSet::from_bits(half.into()))
}

impl House for Packed {
    fn new(placed: ValueSet) -> Self {
        Self { placed_and_hidden: placed.bits() as u32, once_and_twice: 0 }
    }

    fn placed(self) -> ValueSet {
        halves(self.placed_and_hidden)[0]
    }

    fn hidden(self) -> ValueSet {
        halves(self.placed_and_hidden)[1]
    }

    fn union(self, other: Self) -> Self {
        Self { placed_and_hidden: self.placed_and_hidden | other.placed_and_hidden, ..self }
    }

    fn place(&mut self, value: ValueSet) {
        self.placed_and_hidden |= value.bits() as u32;
    }

    fn count(&mut self, domain: ValueSet) {
        let domain = domain.bits() as u32;
        self.once_and_twice |= domain | (self.once_and_twice & domain) << 16;
    }

    fn end_pass(&mut self) -> ValueSet {
        let (placed, [once, twice]) = (self.placed(), halves(self.once_and_twice));
        *self = Self::new(placed);
        self.placed_and_hidden |= ((once - twice - placed).bits() as u32) << 16;
        once | placed
    }
}
