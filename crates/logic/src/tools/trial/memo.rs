//! What statements have said before. Trials ask them the same things over and over.

use kagiru_model::ValueSet;

const SLOTS: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// No question has only empty sets, so a fresh entry matches none.
    options: u128,
    left: u128,
    statement: u32,
    required: Option<ValueSet>,
}

/// The last answer in each slot, for statements whose options fit 128 bits.
#[derive(Default)]
pub(crate) struct Memo {
    entries: Vec<Entry>,
}

impl Memo {
    /// Gives the answer to `ask`, which narrows `options` of `width` values each into `left`.
    #[inline]
    pub fn recall(
        &mut self,
        (statement, width): (u32, usize),
        options: &[ValueSet],
        left: &mut Vec<ValueSet>,
        ask: impl FnOnce(&mut Vec<ValueSet>) -> Option<ValueSet>,
    ) -> Option<ValueSet> {
        if options.len() * width > 128 {
            return ask(left);
        }
        let pack = |sets: &[ValueSet]| {
            sets.iter().rfold(0, |all, set| all << width | u128::from(set.bits()))
        };
        let key = pack(options);
        let folded = key as u64 ^ ((key >> 64) as u64).rotate_left(29) ^ u64::from(statement) << 50;
        let hash = (folded ^ folded >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.entries.resize(SLOTS, Entry::default());
        let entry = &mut self.entries[(hash >> (64 - SLOTS.ilog2())) as usize];
        if (entry.statement, entry.options) == (statement, key) {
            let set = |at| {
                ValueSet::from_bits((entry.left >> (at * width)) as u64) & ValueSet::first(width)
            };
            left.clear();
            left.extend((0..options.len()).map(set));
        } else {
            let required = ask(left);
            *entry = Entry { options: key, left: pack(left), statement, required };
        }
        entry.required
    }
}
