//! Variable and value selection by conflict weights over domain size, in the manner of dom/wdeg.
//!
//! There are no reasons to trace, so a conflict bumps the last decision and the open cells of the
//! constraint that failed. The weights were fitted on ISS's collections.

use std::array::from_fn;

use kagiru_model::{Relation, ones};

use super::{
    Bits, Domains, MAX_VALUES, MAX_VARIABLES, is_fixed,
    propagation::Failure,
    size,
    task::{Kind, Task},
    union,
};
use crate::network::{
    plan::{ConstraintKind, Plan},
    schedule::Priority,
};

/// The activities before any conflict: of each cell, and what the cells of a constraint share.
const INITIAL_ACTIVITY: f32 = 2.0;
const INITIAL_CLUE_ACTIVITY: f32 = 6.0;
const INITIAL_IMPLIED_SUM_ACTIVITY: f32 = 128.0;

/// What a conflict adds to activities, where the cell that was decided gets 1.
const HOUSE_BUMP: f32 = 0.8;
const CLUE_BUMP: f32 = 1.4;
const CANDIDATE_BUMP: f32 = 5.0;
const PLACEMENT_BUMP: f32 = 2.0;
const VALUE_BUMP: f32 = 0.25;

/// What each conflict adds to the weight of the next. Past some weight, the last decision counts
/// for less.
const GROWTH: f32 = 0.002;
const LONG_SEARCH: f32 = 4.0;
const LATE_DECISION_BUMP: f32 = 0.3;

/// What few places in a house are worth, against few values in a cell.
const PLACES_WEIGHT: f32 = 0.4;

/// Restricts a cell to some values.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub cell: u8,
    pub values: u16,
}

/// What the conflicts so far have shown, for another search to start from.
pub(in crate::network) struct Activities<'a> {
    pub of_cells: &'a [f32],
    /// It is empty if decisions turn on cells alone.
    pub of_candidates: &'a [[f32; MAX_VALUES]],
    /// The weight of the next conflict.
    pub weight: f32,
}

/// A decision that failed, with the positions before and after it.
pub(super) struct Conflict<'a> {
    pub decision: Decision,
    pub failure: Failure<'a>,
    pub before: &'a Domains,
    pub after: &'a Domains,
}

#[derive(Clone)]
pub(super) struct Branching {
    activities: [f32; MAX_VARIABLES],
    /// What an activity is multiplied by, for each number of values.
    shares: [f32; MAX_VALUES + 1],
    cell_count: usize,
    /// The weight of the next conflict. It grows, so that the early ones decay.
    weight: f32,
    /// A puzzle that is mostly sums has none, and turns on cells alone.
    candidates: Option<Candidates>,
}

/// The activities of single candidates, for a sparse puzzle, which turns on where some values go.
#[derive(Clone)]
struct Candidates {
    activities: Vec<[f32; MAX_VALUES]>,
    of_values: [f32; MAX_VALUES],
    houses: Vec<Vec<u8>>,
    /// For each candidate, the fewest places that its value has in one of its houses.
    places: Vec<[i16; MAX_VALUES]>,
    bits: Bits<MAX_VALUES>,
}

impl Branching {
    pub fn new(plan: &Plan) -> Self {
        let mut activities = [INITIAL_ACTIVITY; MAX_VARIABLES];
        for constraint in &plan.constraints {
            let size = constraint.scope.len() as f32;
            let share = match (constraint.priority, &constraint.kind) {
                (Priority::Overlap, _) | (_, ConstraintKind::Relation(Relation::Distinct)) => {
                    continue;
                }
                // A short implied sum is a way into the puzzle, and a long one hardly is.
                (Priority::Implied, _) => {
                    INITIAL_IMPLIED_SUM_ACTIVITY / (size * size * size).max(27.0)
                }
                _ => INITIAL_CLUE_ACTIVITY / size,
            };
            constraint.scope.iter().for_each(|&variable| activities[variable as usize] += share);
        }
        let share = |size: f32| if size < 2.0 { 0.0 } else { 1.0 / (size * size.sqrt()) };
        Self {
            activities,
            shares: from_fn(|size| share(size as f32)),
            cell_count: plan.cell_count,
            weight: 1.0,
            candidates: plan.is_sparse.then(|| Candidates::new(plan)),
        }
    }

    pub fn activities(&self) -> Activities<'_> {
        Activities {
            of_cells: &self.activities[..self.cell_count],
            of_candidates: self.candidates.as_ref().map_or(&[], |own| &own.activities),
            weight: self.weight,
        }
    }

    #[inline(never)]
    pub fn bump(&mut self, conflict: &Conflict<'_>) {
        let (cells, amount) = match &conflict.failure {
            Failure::Cell(cell) => (std::slice::from_ref(cell), HOUSE_BUMP),
            Failure::Task(Task { scope, kind: Kind::House, .. }) => (&scope[..], HOUSE_BUMP),
            Failure::Task(task) => (&task.scope[..], CLUE_BUMP),
        };
        let is_open = |cell: u8| f32::from(!is_fixed(conflict.before[usize::from(cell)]));
        let open: f32 = cells.iter().map(|&cell| is_open(cell)).sum();
        let share = amount * self.weight / open.max(1.0);
        cells.iter().for_each(|&cell| self.activities[usize::from(cell)] += share * is_open(cell));
        let amount = if self.weight > LONG_SEARCH { LATE_DECISION_BUMP } else { 1.0 };
        self.activities[usize::from(conflict.decision.cell)] += amount * self.weight;
        if let Some(candidates) = &mut self.candidates {
            candidates.bump(conflict, self.weight);
        }
        self.weight += GROWTH;
    }

    /// There is none in a solution.
    #[inline(never)]
    pub fn choose(&mut self, domains: &Domains) -> Option<Decision> {
        let cells = &domains[..self.cell_count];
        if let Some(candidates) = &mut self.candidates {
            return candidates.choose(cells, &self.activities);
        }
        // The bits of positive floats are in their order, and the last eight can name the cell.
        let merits =
            cells.iter().zip(&self.activities).zip(0..).map(|((&domain, activity), cell)| {
                (activity * self.shares[size(domain)]).to_bits() & !255 | (255 - cell)
            });
        let cell = !(merits.max()? as u8);
        let domain = domains[usize::from(cell)];
        (!is_fixed(domain)).then_some(Decision { cell, values: domain & domain.wrapping_neg() })
    }
}

impl Candidates {
    fn new(plan: &Plan) -> Self {
        Self {
            activities: vec![[0.0; MAX_VALUES]; plan.cell_count],
            of_values: [0.0; MAX_VALUES],
            houses: super::houses(plan).collect(),
            places: vec![[0; MAX_VALUES]; plan.cell_count],
            bits: Bits::new(),
        }
    }

    /// Bumps the candidate that was decided, those that a house lacked, and those that were placed.
    fn bump(&mut self, Conflict { decision, failure, before, after }: &Conflict<'_>, weight: f32) {
        let own = CANDIDATE_BUMP * weight;
        let common = VALUE_BUMP * weight;
        let mut bump = |cells: &[u8], value: usize| {
            self.of_values[value] += common;
            for cell in cells.iter().map(|&cell| usize::from(cell)) {
                self.activities[cell][value] += own * f32::from(before[cell] >> value & 1);
            }
        };
        if is_fixed(decision.values) {
            bump(&[decision.cell], decision.values.trailing_zeros() as usize);
        }
        if let Failure::Task(Task { scope, kind: Kind::House, .. }) = failure {
            ones(union(scope, before) & !union(scope, after)).for_each(|value| bump(scope, value));
        }
        for ((activities, &before), &after) in self.activities.iter_mut().zip(*before).zip(*after) {
            let is_placed = is_fixed(after) & (after != 0) & (after != before);
            activities[after.trailing_zeros() as usize % MAX_VALUES] +=
                PLACEMENT_BUMP * weight * f32::from(is_placed);
        }
    }

    fn choose(&mut self, domains: &[u16], of_cells: &[f32]) -> Option<Decision> {
        let holds = |domain: u16| self.bits.0.map(|bit| i16::from(domain & bit != 0));
        self.places.fill([MAX_VALUES as i16; MAX_VALUES]);
        for house in &self.houses {
            let counts = house.iter().fold([0; MAX_VALUES], |counts, &cell| {
                let holds = holds(domains[usize::from(cell)]);
                from_fn(|value| counts[value] + holds[value])
            });
            for &cell in house {
                let places = &mut self.places[usize::from(cell)];
                *places = from_fn(|value| places[value].min(counts[value]));
            }
        }
        let mut best = 0.0;
        let mut decision = None;
        for (cell, &domain) in domains.iter().enumerate().filter(|(_, domain)| !is_fixed(**domain))
        {
            let share = 1.0 / size(domain) as f32;
            let holds = holds(domain);
            let activities = &self.activities[cell];
            let places = &self.places[cell];
            let of_cell = of_cells[cell];
            let merits: [f32; MAX_VALUES] = from_fn(|value| {
                let activity = of_cell + activities[value] + self.of_values[value];
                activity
                    * (share + PLACES_WEIGHT / f32::from(places[value].max(2)))
                    * f32::from(holds[value])
            });
            if merits.iter().fold(false, |any, &merit| any | (merit > best)) {
                for (value, merit) in merits.into_iter().enumerate() {
                    if merit > best {
                        best = merit;
                        decision = Some(Decision { cell: cell as u8, values: 1 << value });
                    }
                }
            }
        }
        decision
    }
}
