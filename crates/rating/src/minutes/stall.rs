//! What the player does when no single is left.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, Stopped, Value};
use kagiru_search::Solutions;

use super::{
    clues::Clues,
    lanes::Lanes,
    position::Position,
    subsets,
    trial::{Refuted, Trial},
};

/// The hardest grade of each tier of a variant's deductions, and the depth that it counts as.
const CLUE_TIERS: [(u8, u8); 3] = [(28, 0), (38, 1), (50, 2)];

/// The depth that a subset or a fish of three or four counts as.
const SUBSET_DEPTH: u8 = 2;

/// The depth that a nested trial counts as if its supposition alone removes next to nothing. It is
/// less by the square of the share of the candidates that this leaves, down to the other.
const MAX_NESTED_DEPTH: u64 = 80;
const MIN_NESTED_DEPTH: u64 = 10;

/// One false candidate in this many goes at each such stall, which bounds the work on a large grid.
const NESTED_SHARE: usize = 64;

/// What it takes to go on from a stall, from the easiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// A deduction from a variant's clues.
    Clue,
    /// Pointing or claiming.
    LockedCandidates,
    /// A subset, a fish or another short pattern.
    Pattern,
    /// A wing, a chain or a net.
    Chain,
    /// A supposition inside another.
    NestedTrial,
}

impl Need {
    /// Its name in the JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Clue => "clue",
            Self::LockedCandidates => "locked-candidates",
            Self::Pattern => "pattern",
            Self::Chain => "chain",
            Self::NestedTrial => "nested-trial",
        }
    }
}

/// The easiest way on from a position with no single.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stall {
    pub need: Need,
    /// As that of a [trial](super::trial).
    pub depth: u8,
}

/// The searches for a way on, with their buffers.
#[derive(Default)]
pub(super) struct Lookahead {
    lanes: Lanes,
    trial: Trial,
    refuted: Refuted,
    /// That of the present puzzle, once it has been needed.
    pub solution: Option<Grid>,
}

impl Lookahead {
    /// Makes all the easiest eliminations, and counts any deductions from clues among them in
    /// `deductions`. There are none only if there is no solution.
    pub fn eliminate(
        &mut self,
        layout: &Arc<Layout>,
        position: &mut Position,
        mut clues: Option<&mut Clues>,
        deductions: &mut u32,
        control: Control<'_>,
    ) -> Result<Option<Stall>, Stopped> {
        self.refuted.reset(u8::MAX);
        if let Some(clues) = &mut clues {
            for (hardest, depth) in CLUE_TIERS {
                *deductions = clues.deduce(layout, position, hardest, control)?;
                if *deductions > 0 {
                    return Ok(Some(Stall { need: Need::Clue, depth }));
                }
                self.refuted.reset(depth);
                self.lanes.refute(layout, position, &mut self.refuted, control)?;
                if !self.refuted.candidates.is_empty() {
                    break;
                }
            }
        } else {
            self.lanes.refute(layout, position, &mut self.refuted, control)?;
        }
        let mut by_subsets = Vec::new();
        if self.refuted.depth > SUBSET_DEPTH || self.refuted.candidates.is_empty() {
            subsets::eliminations(layout, position, &mut by_subsets);
        }
        let (need, depth) = match self.refuted.depth {
            _ if !by_subsets.is_empty() => {
                self.refuted.candidates = by_subsets;
                (Need::Pattern, SUBSET_DEPTH)
            }
            _ if self.refuted.candidates.is_empty() => {
                self.try_each(layout, position, clues, control)?
            }
            0 => (Need::LockedCandidates, 0),
            1 => (Need::Pattern, 1),
            depth => (Need::Chain, depth),
        };
        for &(cell, value) in &self.refuted.candidates {
            position.remove(layout, cell, value);
        }
        Ok((!self.refuted.candidates.is_empty()).then_some(Stall { need, depth }))
    }

    /// Follows each false candidate alone, and with the clues. If none meets a contradiction, those
    /// that leave the fewest candidates are taken as the ones that a nested trial would refute.
    fn try_each(
        &mut self,
        layout: &Arc<Layout>,
        position: &Position,
        mut clues: Option<&mut Clues>,
        control: Control<'_>,
    ) -> Result<(Need, u8), Stopped> {
        if self.solution.is_none() {
            let options = (0..position.codes.len()).map(|cell| position.options(Cell::new(cell)));
            let found = Solutions::within(layout, options.collect()).tally(1, control);
            if found.stopped {
                return Err(Stopped);
            }
            self.solution = found.first;
        }
        let is_false = |&(cell, value): &(usize, usize)| {
            let solution = self.solution.as_ref();
            solution.is_some_and(|grid| grid.get(Cell::new(cell)) != Some(Value::new(value)))
        };
        let mut unrefuted = Vec::new();
        self.refuted.reset(u8::MAX);
        for candidate in position.each_candidate().filter(is_false) {
            let clues = clues.as_deref_mut();
            let deepest = self.refuted.depth;
            match self.trial.refute(layout, position, candidate, clues, deepest, control)? {
                Some(depth) => self.refuted.add(depth, candidate),
                None => unrefuted.push((self.trial.position.candidate_count(), candidate)),
            }
        }
        if !self.refuted.candidates.is_empty() {
            // These trials make a clue's deductions in each round, which is as much work again.
            return Ok((Need::Chain, self.refuted.depth.saturating_add(1).saturating_mul(2)));
        }
        let mut counts = Vec::from_iter(unrefuted.iter().map(|&(left, _)| left));
        counts.sort_unstable();
        let most = counts.get(counts.len() / NESTED_SHARE).copied().unwrap_or(0);
        let furthest = unrefuted.iter().filter(|&&(left, _)| left <= most);
        self.refuted.candidates.extend(furthest.map(|&(_, candidate)| candidate));
        let depth = MAX_NESTED_DEPTH * most.pow(2) / position.candidate_count().pow(2);
        Ok((Need::NestedTrial, depth.max(MIN_NESTED_DEPTH) as u8))
    }
}

#[cfg(test)]
mod tests {
    use kagiru_model::{Puzzle, Random, Shape};

    use super::*;

    /// Some cells of a full grid, with all the singles that follow from them.
    fn stalled(layout: &Arc<Layout>, full: &Grid, random: &mut Random) -> Position {
        let share = 15 + random.below(35);
        let keep = |&code: &u8| if random.below(100) < share { code } else { 0 };
        let mut position = Position::default();
        position.load(layout, &Vec::from_iter(full.codes().iter().map(keep)), |_| {
            layout.values().all()
        });
        while let Some(single) = position.singles.pop() {
            if position.has(single.cell, single.value) {
                position.place(layout, single.cell, single.value);
            }
        }
        position
    }

    #[test]
    fn the_lanes_refute_what_single_trials_do() {
        let boards = [
            (2, 3, vec![]),
            (3, 3, vec![]),
            (3, 4, vec![]),
            (3, 3, vec!["anti-knight".parse().unwrap()]),
        ];
        let mut random = Random::new(1);
        let mut depths = std::collections::BTreeSet::new();
        let Lookahead { mut lanes, mut trial, mut refuted, .. } = Lookahead::default();
        for (height, width, rules) in boards {
            let layout = Layout::sudoku(Shape::new(height, width).unwrap(), rules).unwrap();
            let full = Solutions::new(&Puzzle::empty(layout.clone())).tally(1, Control::NONE).first;
            for _ in 0..15 {
                let mut position = stalled(&layout, full.as_ref().unwrap(), &mut random);
                while position.singles.is_empty() {
                    let mut expected = Refuted { depth: u8::MAX, candidates: Vec::new() };
                    for candidate in position.each_candidate() {
                        let deepest = expected.depth;
                        let found = trial.refute(
                            &layout,
                            &position,
                            candidate,
                            None,
                            deepest,
                            Control::NONE,
                        );
                        found.unwrap().into_iter().for_each(|depth| expected.add(depth, candidate));
                    }
                    refuted.reset(u8::MAX);
                    lanes.refute(&layout, &position, &mut refuted, Control::NONE).unwrap();
                    assert_eq!(refuted, expected);
                    if refuted.candidates.is_empty() {
                        break;
                    }
                    depths.insert(refuted.depth);
                    for &(cell, value) in &refuted.candidates {
                        position.remove(&layout, cell, value);
                    }
                }
            }
        }
        assert!((0..6).all(|depth| depths.contains(&depth)), "{depths:?}");
    }
}
