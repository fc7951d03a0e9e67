//! Remembers the positions in which a trial's fallbacks have found nothing. Other trials of the same
//! step, and of later ones, often stall in the same position.

use super::{ChainKind, fallback::Fallback};
use crate::se::board::Board;

const SLOTS: usize = 1 << 15;

/// The low bits of an entry, one for each fallback. The others are a hash of the position.
const FLAGS: u64 = 0x7f;

/// A table in which a new position takes the slot of an old one.
#[derive(Default)]
pub(super) struct Memo {
    entries: Vec<u64>,
    /// The slot of the current position.
    slot: usize,
}

impl Memo {
    pub fn turn_to(&mut self, board: &Board) {
        self.entries.resize(SLOTS, 0);
        let hash = board.candidates.iter().fold(0, |hash, &set| mix(hash, set));
        self.slot = (hash >> (u64::BITS - SLOTS.ilog2())) as usize;
        let key = mix(hash, 0) & !FLAGS;
        if self.entries[self.slot] & !FLAGS != key {
            self.entries[self.slot] = key;
        }
    }

    pub fn is_in_vain(&self, index: usize, fallback: Fallback) -> bool {
        self.entries[self.slot] & flag(index, fallback) != 0
    }

    pub fn note_in_vain(&mut self, index: usize, fallback: Fallback) {
        self.entries[self.slot] |= flag(index, fallback);
    }
}

/// Adds a word to a hash.
#[inline]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(23) ^ word.wrapping_add(1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Dynamic chains take the index that linear ones have at lower levels.
fn flag(index: usize, fallback: Fallback) -> u64 {
    match fallback {
        Fallback::Chains(ChainKind::Dynamic(level)) => u64::from(level == 0) << FLAGS.ilog2(),
        _ => 1 << index,
    }
}
