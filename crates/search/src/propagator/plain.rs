//! Any relation, by trying its fillings once they are few.

use kagiru_model::{Relation, Value, ValueRange, ValueSet};

use super::{Contradiction, Propagator};

const MOST_FILLINGS: usize = 1000;

pub(super) struct Plain {
    pub relation: Relation,
    pub range: ValueRange,
}

impl Propagator for Plain {
    fn propagate(&mut self, domains: &mut [ValueSet]) -> Result<(), Contradiction> {
        let ways = domains.iter().fold(1, |ways: usize, set| ways.saturating_mul(set.len()));
        if ways > MOST_FILLINGS {
            return Ok(());
        }
        let mut used = vec![ValueSet::EMPTY; domains.len()];
        for mut way in 0..ways {
            let pick = |set: &ValueSet| {
                let index = way % set.len();
                way /= set.len();
                set.into_iter().nth(index)
            };
            let values: Vec<Value> = domains.iter().filter_map(pick).collect();
            let numbers = Vec::from_iter(values.iter().map(|&value| self.range.number(value)));
            if self.relation.holds(&numbers, self.range) {
                used.iter_mut().zip(values).for_each(|(set, value)| set.insert(value));
            }
        }
        domains.copy_from_slice(&used);
        if used[0].is_empty() { Err(Contradiction) } else { Ok(()) }
    }
}
