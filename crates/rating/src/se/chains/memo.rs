//! What a trial's fallbacks have found in earlier positions. Other trials of the same step, and of
//! later ones, often stall in the same position.

use std::ops::Range;

use kagiru_logic::Candidate;

use super::{ChainKind, fallback::Fallback, graph::Origin, trial::InnerChain};
use crate::se::board::Board;

/// The sizes of the two tables, in which a new position takes the slot of an old one.
const STALLS: usize = 1 << 15;
const SEARCHES: usize = 1 << 11;

/// The low bits of a stall, for the fallbacks that find nothing. The others are from its hash.
const FLAGS: u64 = 0x3f;

/// The inner chains of a position that eliminate something new, from the simplest.
#[derive(Default)]
pub(super) struct InnerLemmas {
    /// Each with its places among the premises and among the eliminations.
    pub chains: Vec<(InnerChain, Range<usize>, Range<usize>)>,
    pub premises: Vec<Origin>,
    pub eliminations: Vec<Candidate>,
}

#[derive(Default)]
pub(super) struct Memo {
    stalls: Vec<u64>,
    searches: Vec<(u64, InnerLemmas)>,
    /// That of the current position.
    hash: u64,
}

impl Memo {
    pub fn turn_to(&mut self, board: &Board) {
        self.stalls.resize(STALLS, 0);
        self.hash = board.candidates.iter().fold(0, |hash, &set| mix(hash, set));
        let key = mix(self.hash, 0) & !FLAGS;
        let stall = &mut self.stalls[slot(self.hash, STALLS)];
        if *stall & !FLAGS != key {
            *stall = key;
        }
    }

    pub fn is_in_vain(&self, index: usize, fallback: Fallback) -> bool {
        self.stalls[slot(self.hash, STALLS)] & flag(index, fallback) != 0
    }

    pub fn note_in_vain(&mut self, index: usize, fallback: Fallback) {
        self.stalls[slot(self.hash, STALLS)] |= flag(index, fallback);
    }

    /// Takes the lemmas of a kind out, or else empty lists to find them with.
    pub fn take(&mut self, kind: ChainKind) -> Result<InnerLemmas, InnerLemmas> {
        self.searches.resize_with(SEARCHES, Default::default);
        let key = self.key(kind);
        let (known, mut lemmas) = std::mem::take(&mut self.searches[slot(key, SEARCHES)]);
        if known == key {
            return Ok(lemmas);
        }
        lemmas.chains.clear();
        lemmas.premises.clear();
        lemmas.eliminations.clear();
        Err(lemmas)
    }

    pub fn keep(&mut self, kind: ChainKind, lemmas: InnerLemmas) {
        let key = self.key(kind);
        self.searches[slot(key, SEARCHES)] = (key, lemmas);
    }

    fn key(&self, kind: ChainKind) -> u64 {
        mix(self.hash, u64::from(kind.floor()) << 8 | u64::from(kind.level()))
    }
}

fn slot(hash: u64, slots: usize) -> usize {
    (hash >> (u64::BITS - slots.ilog2())) as usize
}

/// Adds a word to a hash.
#[inline]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(23) ^ word.wrapping_add(1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Dynamic chains have none, as they take the index that linear ones have at lower levels.
fn flag(index: usize, fallback: Fallback) -> u64 {
    match fallback {
        Fallback::Chains(ChainKind::Dynamic(_)) => 0,
        _ => 1 << index,
    }
}
