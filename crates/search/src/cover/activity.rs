//! Variable activities (VSIDS): how much each variable took part in recent conflicts.
//!
//! The most active ones are mostly assigned, and a heap would spend a third of the search taking
//! them out and putting them back. Activities decay slowly, so a list that is sorted now and then
//! does as well.

use super::{literal::Variable, tuning::Tuning};
use crate::cdcl::decay;

#[derive(Clone)]
pub(super) struct Activity {
    activities: Vec<f32>,
    /// From the most active.
    order: Vec<u32>,
    /// No variable before this place in `order` is open.
    cursor: usize,
    increment: f32,
    conflicts_since_sort: usize,
}

impl Activity {
    /// Starts from activities below 1.
    pub fn new(activities: Vec<f32>) -> Self {
        let order = (0..activities.len() as u32).collect();
        let mut activity =
            Self { activities, order, cursor: 0, increment: 1.0, conflicts_since_sort: 0 };
        activity.sort();
        activity
    }

    pub fn of(&self, variable: Variable) -> f32 {
        self.activities[variable]
    }

    #[inline]
    pub fn bump(&mut self, variable: Variable, weight: f32) {
        self.activities[variable] += weight * self.increment;
    }

    /// Makes all earlier bumps count for a little less.
    pub fn end_conflict(&mut self, tuning: &Tuning) {
        decay(&mut self.increment, tuning.decay, self.activities.iter_mut());
        self.conflicts_since_sort += 1;
        if self.conflicts_since_sort * tuning.sorted_per_conflict >= self.order.len() {
            self.sort();
        }
    }

    fn sort(&mut self) {
        // Positive floats are ordered like their bits.
        let key = |&variable: &u32| {
            u64::from(!self.activities[variable as usize].to_bits()) << 32 | u64::from(variable)
        };
        let mut keys: Vec<u64> = self.order.iter().map(key).collect();
        keys.sort_unstable();
        self.order.iter_mut().zip(keys).for_each(|(variable, key)| *variable = key as u32);
        self.cursor = 0;
        self.conflicts_since_sort = 0;
    }

    /// Notes that variables have become open again.
    pub fn rewind(&mut self) {
        self.cursor = 0;
    }

    /// Fills `room` with the most active open variables, as far as there are any.
    #[inline]
    pub fn few_best<'a>(
        &mut self,
        is_open: impl Fn(Variable) -> bool,
        room: &'a mut [Variable],
    ) -> &'a [Variable] {
        let mut count = 0;
        self.best(&is_open);
        for &variable in &self.order[self.cursor..] {
            let Some(slot) = room.get_mut(count) else { break };
            *slot = variable as usize;
            count += usize::from(is_open(variable as usize));
        }
        &room[..count]
    }

    /// The most active open variable.
    pub fn best(&mut self, is_open: impl Fn(Variable) -> bool) -> Option<Variable> {
        self.cursor +=
            self.order[self.cursor..].iter().position(|&variable| is_open(variable as usize))?;
        Some(self.order[self.cursor] as usize)
    }
}
