use rand_core::RngCore;
use rand_pcg::Pcg64;

/// The seeded random source. A seed gives the same draws on every machine and in every release,
/// which is why ranges and shuffles are drawn here: `rand` does not promise that of its own.
#[derive(Clone, Debug)]
pub struct Random(Pcg64);

impl Random {
    /// The source for a seed.
    pub fn new(seed: u64) -> Self {
        Self::for_item(seed, 0)
    }

    /// The source for item `index` of a run, which does not depend on the items before it.
    pub fn for_item(seed: u64, index: u64) -> Self {
        // Nearby states give related streams, so spread them with one draw first.
        let mut spreader = Pcg64::new(u128::from(seed) << 64 | u128::from(index), 0);
        let mut wide = || u128::from(spreader.next_u64()) << 64 | u128::from(spreader.next_u64());
        Self(Pcg64::new(wide(), wide()))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, with a bias of at most `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// The numbers below `count` in a random order.
    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        self.shuffle(&mut order);
        order
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn neighbouring_items_draw_every_order_about_equally() {
        let mut seen = HashMap::new();
        for index in 0..6000 {
            *seen.entry(Random::for_item(1, index).permutation(3)).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        assert!(seen.values().all(|count| (880..1120).contains(count)), "{seen:?}");
    }
}
