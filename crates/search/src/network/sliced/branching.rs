//! Makes a decision in all lanes at once, by conflict weights over domain size as in the depth-first
//! search. The lanes share their weights, so one list of decisions by merit serves them all: each
//! lane takes the first whose condition holds in it.

use super::{Board, Candidates, Lanes, VALUES, lanes::LANES, one_and_two, union};
use crate::network::{dfs::Activities, plan::Plan};

/// What a conflict adds to the activities of the cells that it shows in, of the cell that was
/// decided, and of a candidate.
const HOUSE_BUMP: f32 = 0.8;
const CLUE_BUMP: f32 = 1.4;
const DECISION_BUMP: f32 = 0.7;
const CANDIDATE_BUMP: f32 = 5.0;

/// What each conflict adds to the weight of the next.
const GROWTH: f32 = 0.002;

/// The steps between two sorts of the list, once the first few have shaped it.
const STEPS_PER_SORT: u32 = 8;
const EARLY_STEPS: u32 = 16;

/// Cells with this many values or more are not told apart.
const MAX_SIZE: usize = 7;

/// A cell's conditions: that it is open and has at most 2, 3 and so on values, and then for each
/// value, that a house has only one other place for it.
const SIZES: usize = MAX_SIZE - 1;
const CONDITIONS: usize = SIZES + VALUES;

/// What a candidate's activity is multiplied by under each condition. So many lanes bump the same
/// few candidates that mild factors would let activity alone decide.
const CANDIDATE_SHARES: [f32; CONDITIONS] = {
    let mut shares = [0.9; CONDITIONS];
    (shares[0], shares[1], shares[SIZES - 1]) = (1.0, 0.3, 0.02);
    shares
};

/// Branches on a candidate, or on each value of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Decision {
    pub cell: u8,
    pub value: Option<u8>,
}

#[derive(Clone)]
pub(super) struct Branching {
    activities: Vec<f32>,
    /// Those of single candidates. A puzzle that is mostly sums has none, and turns on cells alone.
    of_candidates: Vec<[f32; VALUES]>,
    houses: Vec<Vec<u8>>,
    /// The weight of the next conflict. It grows, so that the early ones decay.
    weight: f32,
    /// The candidates before the sweep, if they have activities, and the lanes in which each cell
    /// was open.
    before: Vec<Candidates>,
    open: Vec<Lanes>,
    conditions: Vec<[Lanes; CONDITIONS]>,
    /// The bits of a merit, and then a byte each for a cell, a condition and a value. The best is last.
    ranking: Vec<u64>,
    steps: u32,
}

impl Branching {
    pub fn new(plan: &Plan, root: &[u16], activities: Activities<'_>) -> Self {
        let mut ranking = Vec::new();
        let is_sparse = plan.is_sparse;
        for (cell, &domain) in root.iter().enumerate().filter(|(_, domain)| domain.count_ones() > 1)
        {
            let entry =
                |condition: usize, value: usize| (cell << 16 | condition << 8 | value) as u64;
            if is_sparse {
                for value in kagiru_model::ones(domain) {
                    ranking.extend(
                        [0, 1, SIZES - 1, SIZES + value].map(|condition| entry(condition, value)),
                    );
                }
            } else {
                ranking.extend((0..SIZES).map(|condition| entry(condition, VALUES)));
            }
        }
        let with_candidates = if is_sparse { root.len() } else { 0 };
        Self {
            activities: activities.of_cells.to_vec(),
            of_candidates: activities
                .of_candidates
                .iter()
                .map(|own| std::array::from_fn(|at| own[at]))
                .collect(),
            houses: super::houses(plan),
            weight: activities.weight,
            before: vec![[Lanes::NONE; VALUES]; with_candidates],
            open: vec![Lanes::NONE; root.len()],
            conditions: vec![[Lanes::NONE; CONDITIONS]; root.len()],
            ranking,
            steps: 0,
        }
    }

    /// Adds what some copies have learnt since they were like it, and makes them like it again.
    pub fn pool(&mut self, copies: &mut [&mut Self]) {
        let sum = |own: f32, of: &dyn Fn(&Self) -> f32| {
            copies.iter().fold(own, |sum, copy| sum + (of(copy) - own))
        };
        self.weight = sum(self.weight, &|copy| copy.weight);
        for (cell, own) in self.activities.iter_mut().enumerate() {
            *own = sum(*own, &|copy| copy.activities[cell]);
        }
        for (at, own) in self.of_candidates.as_flattened_mut().iter_mut().enumerate() {
            *own = sum(*own, &|copy| copy.of_candidates.as_flattened()[at]);
        }
        for copy in copies {
            copy.weight = self.weight;
            copy.activities.clone_from(&self.activities);
            copy.of_candidates.clone_from(&self.of_candidates);
        }
    }

    #[inline(always)]
    pub fn start_sweep(&mut self, board: &Board) {
        for (open, candidates) in self.open.iter_mut().zip(board) {
            *open = one_and_two(candidates)[1];
        }
        let length = self.before.len();
        self.before.copy_from_slice(&board[..length]);
    }

    /// Shares the weight of some conflicts among the cells that were open in them.
    #[inline(always)]
    pub fn bump(&mut self, cells: &[u8], is_house: bool, failed: Lanes) {
        let mut open = 0;
        for &cell in cells {
            open += (self.open[usize::from(cell)] & failed).count();
        }
        let amount = if is_house { HOUSE_BUMP } else { CLUE_BUMP };
        let share = amount * self.weight * failed.count() as f32 / open.max(1) as f32;
        for cell in cells.iter().map(|&cell| usize::from(cell)) {
            self.activities[cell] += share * (self.open[cell] & failed).count() as f32;
        }
    }

    /// Bumps the places that a house had for the values that it now lacks.
    #[inline(always)]
    pub fn bump_lacking(&mut self, house: &[u8], board: &Board, failed: Lanes) {
        if self.before.is_empty() {
            return;
        }
        let amount = CANDIDATE_BUMP * self.weight;
        for (value, &held) in union(house, board).iter().enumerate().take(house.len()) {
            let lacking = failed & !held;
            if !lacking.is_empty() {
                for cell in house.iter().map(|&cell| usize::from(cell)) {
                    let count = (self.before[cell][value] & lacking).count();
                    self.of_candidates[cell][value] += amount * count as f32;
                }
            }
        }
    }

    /// Ends a conflict that came of this decision.
    #[inline(always)]
    pub fn bump_decision(&mut self, Decision { cell, value }: Decision) {
        self.activities[usize::from(cell)] += DECISION_BUMP * self.weight;
        if let Some(value) = value {
            self.of_candidates[usize::from(cell)][usize::from(value)] +=
                CANDIDATE_BUMP * self.weight;
        }
        self.weight += GROWTH;
    }

    /// Writes a decision for each of the `wanted` lanes, and returns those that have no open cell.
    #[inline(always)]
    pub fn choose(
        &mut self,
        board: &Board,
        mut wanted: Lanes,
        chosen: &mut [Decision; LANES],
    ) -> Lanes {
        self.find_conditions(board);
        if self.steps < EARLY_STEPS || self.steps.is_multiple_of(STEPS_PER_SORT) {
            self.sort();
        }
        self.steps = self.steps.wrapping_add(1);
        let mut open = Lanes::NONE;
        for conditions in &self.conditions {
            open |= conditions[SIZES - 1];
        }
        let filled = wanted & !open;
        wanted &= open;
        for &entry in self.ranking.iter().rev() {
            let [value, condition, cell, ..] = entry.to_le_bytes();
            let mut lanes = wanted & self.conditions[usize::from(cell)][usize::from(condition)];
            let candidate = board[usize::from(cell)].get(usize::from(value));
            if let Some(&candidate) = candidate {
                lanes &= candidate;
            }
            if !lanes.is_empty() {
                lanes.for_each(|lane| {
                    chosen[lane] = Decision { cell, value: candidate.map(|_| value) }
                });
                wanted ^= lanes;
                if wanted.is_empty() {
                    break;
                }
            }
        }
        filled
    }

    #[inline(always)]
    fn find_conditions(&mut self, board: &Board) {
        for (conditions, candidates) in self.conditions.iter_mut().zip(board) {
            // The lanes with more than so many values.
            let mut more = [Lanes::NONE; MAX_SIZE];
            for &lanes in candidates {
                for count in (1..MAX_SIZE).rev() {
                    more[count] |= more[count - 1] & lanes;
                }
                more[0] |= lanes;
            }
            for size in 2..MAX_SIZE {
                conditions[size - 2] = more[1] & !more[size];
            }
            conditions[SIZES - 1] = more[1];
        }
        if self.before.is_empty() {
            return;
        }
        self.conditions.iter_mut().for_each(|conditions| conditions[SIZES..].fill(Lanes::NONE));
        for house in &self.houses {
            let mut pairs = [Lanes::NONE; VALUES];
            for (value, pairs) in pairs.iter_mut().enumerate() {
                let [mut one, mut two, mut three] = [Lanes::NONE; 3];
                for &cell in house {
                    let lanes = board[usize::from(cell)][value];
                    three |= two & lanes;
                    two |= one & lanes;
                    one |= lanes;
                }
                *pairs = two & !three;
            }
            for &cell in house {
                let conditions = &mut self.conditions[usize::from(cell)];
                for value in 0..VALUES {
                    conditions[SIZES + value] |= pairs[value] & conditions[SIZES - 1];
                }
            }
        }
    }

    #[inline(never)]
    fn sort(&mut self) {
        let share = |size: f32| 1.0 / (size * size.sqrt());
        let shares: [f32; SIZES] = std::array::from_fn(|at| share((at + 2) as f32));
        for entry in &mut self.ranking {
            let [value, condition, cell, ..] = entry.to_le_bytes().map(usize::from);
            let merit = match self.of_candidates.get(cell) {
                Some(own) => (self.activities[cell] + own[value]) * CANDIDATE_SHARES[condition],
                None => self.activities[cell] * shares[condition],
            };
            // The bits of positive floats are in their order.
            *entry = u64::from(merit.to_bits()) << 32 | u64::from(*entry as u32);
        }
        self.ranking.sort_unstable();
    }
}
