//! Choosing some masks whose union is small: the heart of naked and hidden sets.

pub(crate) use kagiru_model::ones as bits;

use crate::{
    Technique::{self, *},
    search::{Flow, Search},
};

/// The subsets by size, as the ladder has them. Singles come before all others.
pub(crate) const NAKED: [Technique; 4] = [NakedSingle, NakedPair, NakedTriple, NakedQuad];
pub(crate) const HIDDEN: [Technique; 4] = [HiddenSingle, HiddenPair, HiddenTriple, HiddenQuad];

/// The most blank cells with which a house has no new subset of `size`. The rest of its cells would
/// be a subset of the other kind with the same eliminations, and the `earlier` ones were sought.
pub(crate) fn most_blanks_in_vain<const W: usize>(
    search: &Search<'_, W>,
    size: usize,
    earlier: &[Technique],
) -> usize {
    size + earlier.iter().take_while(|&&technique| search.has_ruled_out(technique)).count()
}

/// Up to 64 masks, each under a key below 64.
pub(crate) struct Masks {
    keys: [u8; 64],
    masks: [u64; 64],
    count: usize,
    most_bits: usize,
}

/// Whether `mask` has at most `most` bits. Without a popcount instruction, which a portable build
/// lacks, this is faster than counting them.
#[inline]
pub(crate) fn has_at_most(mask: u64, most: usize) -> bool {
    (0..most).fold(mask, |mask, _| mask & mask.wrapping_sub(1)) == 0
}

impl Masks {
    /// For unions of at most `most_bits` bits.
    pub fn new(most_bits: usize) -> Self {
        Self { keys: [0; 64], masks: [0; 64], count: 0, most_bits }
    }

    /// Starts again with those of `masks` that are neither empty nor too large by themselves.
    #[inline]
    pub fn fill(&mut self, masks: impl IntoIterator<Item = (usize, u64)>) {
        self.count = 0;
        for (key, mask) in masks {
            self.keys[self.count] = key as u8;
            self.masks[self.count] = mask;
            self.count += usize::from((mask != 0) & has_at_most(mask, self.most_bits));
        }
    }

    /// Passes the keys and the union of each choice of `size` masks that is small enough.
    #[inline]
    pub fn choose(&self, size: usize, visit: &mut dyn FnMut(u64, u64) -> Flow) -> Flow {
        if self.count < size { Ok(()) } else { self.extend(0, size, 0, 0, visit) }
    }

    fn extend(
        &self,
        from: usize,
        missing: usize,
        keys: u64,
        union: u64,
        visit: &mut dyn FnMut(u64, u64) -> Flow,
    ) -> Flow {
        for index in from..=self.count - missing {
            let union = union | self.masks[index];
            if has_at_most(union, self.most_bits) {
                let keys = keys | 1 << self.keys[index];
                match missing {
                    1 => visit(keys, union)?,
                    _ => self.extend(index + 1, missing - 1, keys, union, visit)?,
                }
            }
        }
        Ok(())
    }
}

/// Passes every non-empty choice of at most `most` masks whose union has at most `most + slack`
/// bits: the places of the chosen masks, their number and their union.
pub(crate) fn each_choice(
    masks: &[u64],
    most: usize,
    slack: usize,
    visit: &mut impl FnMut(u64, usize, u64),
) {
    fn extend(
        masks: &[u64],
        limits: [usize; 2],
        (chosen, size, union): (u64, usize, u64),
        visit: &mut impl FnMut(u64, usize, u64),
    ) {
        for (index, mask) in masks.iter().enumerate() {
            let chosen = chosen | 1 << index;
            let size = size + 1;
            let union = union | mask;
            if union.count_ones() as usize <= limits[1] {
                visit(chosen, size, union);
                if size < limits[0] {
                    extend(&masks[..index], limits, (chosen, size, union), visit);
                }
            }
        }
    }
    extend(masks, [most, most + slack], (0, 0, 0), visit);
}
