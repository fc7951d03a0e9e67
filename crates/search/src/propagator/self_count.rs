//! Each number that occurs does so as often as it says.
//!
//! So the numbers that occur add up to the number of cells. A number can occur only if enough groups
//! of differing cells have room for it. Sets of partial sums then tell exactly which numbers can and
//! must be among those that occur, and each of the latter is a quota. If it needs every group that
//! has room, it has a hidden single in each.

use kagiru_model::{MAX_SIDE, Quota, Value, ValueRange, ValueSet};

use super::{Contradiction, Propagator, count::enforce, fixed_values, large_cliques, nonempty};

pub(crate) struct SelfCount {
    range: ValueRange,
    groups: Vec<Vec<usize>>,
}

impl SelfCount {
    pub fn new(cells: usize, range: ValueRange, differ: &dyn Fn(usize, usize) -> bool) -> Self {
        Self { range, groups: large_cliques(cells, differ) }
    }

    /// Narrows the values that can and that must occur to those with the right sum.
    fn balance(&self, cells: usize, can: &mut ValueSet, must: &mut ValueSet) -> Option<()> {
        let number = |value| self.range.number(value) as u32;
        let left = (cells as u32).checked_sub(must.into_iter().map(number).sum())?;
        if left < 128 {
            let free = *can - *must;
            let sums = |values: ValueSet| {
                values.into_iter().fold(1_u128, |sums, value| sums | sums << number(value))
            };
            (sums(free) >> left & 1 == 1).then_some(())?;
            for value in free {
                let others = sums(free - ValueSet::only(value));
                if others << number(value) >> left & 1 == 0 {
                    can.remove(value);
                } else if others >> left & 1 == 0 {
                    must.insert(value);
                }
            }
        }
        Some(())
    }
}

impl Propagator for SelfCount {
    fn propagate(&mut self, domains: &mut [ValueSet]) -> Result<(), Contradiction> {
        let mut rooms = [0; MAX_SIDE];
        for group in &self.groups {
            let held = group.iter().fold(ValueSet::EMPTY, |any, &at| any | domains[at]);
            held.into_iter().for_each(|value| rooms[value.index()] += 1);
        }
        let has_room =
            |&value: &Value| (1..=rooms[value.index()]).contains(&self.range.number(value));
        let mut can = self.range.all().into_iter().filter(has_room).collect();
        let mut must = fixed_values(domains);
        self.balance(domains.len(), &mut can, &mut must).ok_or(Contradiction)?;
        for domain in domains.iter_mut() {
            *domain = nonempty(*domain & can)?;
        }
        for value in must {
            let times = self.range.number(value);
            enforce(domains, Quota { values: ValueSet::only(value), least: times, most: times })?;
            if rooms[value.index()] == times {
                for group in &self.groups {
                    let mut places = group.iter().filter(|&&at| domains[at].contains(value));
                    if let (Some(&only), None) = (places.next(), places.next()) {
                        domains[only] = ValueSet::only(value);
                    }
                }
            }
        }
        Ok(())
    }
}
