//! What is known of each set's live members, which are those that are not removed.

use kagiru_model::MAX_SIDE;

use super::matrix::Membership;

/// The places in a set that have a bit in its counter.
pub(super) const MASKED_PLACES: usize = 16;

/// The sum of a weight for each live member, so that one subtraction updates three fields. From the
/// lowest: 16 bits for the first places, 8 that count the members, and 8 that add up their places.
#[derive(Clone, Copy, Default)]
pub(super) struct Counter(u32);

/// By place. A padding membership weighs nothing.
const WEIGHTS: [u32; 256] = {
    let (mut weights, mut place) = ([0; 256], 0);
    while place < MAX_SIDE {
        let bit = if place < MASKED_PLACES { 1 << place } else { 0 };
        weights[place] = (place as u32) << 24 | 1 << 16 | bit;
        place += 1;
    }
    weights
};

impl Counter {
    /// Adds a member if it `is_counted`, with no branch.
    #[inline(always)]
    pub fn add(&mut self, membership: Membership, is_counted: bool) {
        let weight = WEIGHTS[usize::from(membership.place())];
        self.0 = self.0.wrapping_add(weight * u32::from(is_counted));
    }

    /// Takes a member out, and returns what is left.
    #[inline(always)]
    pub fn remove(&mut self, membership: Membership) -> Self {
        self.0 = self.0.wrapping_sub(WEIGHTS[usize::from(membership.place())]);
        *self
    }

    #[inline(always)]
    pub fn mask(self) -> u64 {
        u64::from(self.0 as u16)
    }

    #[inline(always)]
    pub fn count(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// The place of a member that is alone.
    #[inline(always)]
    pub fn last_place(self) -> usize {
        (self.0 >> 24) as usize
    }
}
