//! A step in the compact form that rating needs, and the search that a rung makes for one.

use kagiru_logic::{Candidate, Pattern, Technique};
use kagiru_model::{Control, Stopped, ones};

use super::{
    board::{Board, at},
    geometry::Geometry,
};

/// Why a search ends early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Accepted,
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

pub(super) type Flow = Result<(), Halt>;

/// Some places of a unit, and as many values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Subset {
    pub unit: usize,
    pub places: u64,
    pub values: u64,
}

/// How a pattern that would allow two solutions leads to a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resolution {
    /// One cell has all the extra candidates.
    Cell,
    /// They are all of one value.
    Value,
    /// They act as one more cell beside these.
    Naked(Subset),
    /// Their two cells act as one more place beside these.
    Hidden(Subset),
    /// Their two cells are the only places for a value in a house.
    Confined { house: usize, value: usize },
}

/// The pattern behind a finding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Reason {
    LastCell(usize),
    OnlyPlace(usize),
    #[default]
    OnlyValue,
    /// A step of a variant, with its pattern if the steps are being explained.
    Variant(Option<Box<Pattern>>),
    /// In the direct form, a hidden single follows in the house `then`.
    Locked {
        base: usize,
        cover: usize,
        value: usize,
        then: Option<usize>,
    },
    Naked(Subset),
    Hidden(Subset),
    Fish {
        orientation: usize,
        value: usize,
        base: u64,
        cover: u64,
    },
    Wing {
        pivot: usize,
        wings: [usize; 2],
        value: usize,
    },
    Loop {
        cells: Vec<usize>,
        values: u64,
        resolution: Resolution,
    },
    Bug {
        extras: Vec<(usize, u64)>,
        resolution: Resolution,
    },
    Exclusion {
        cells: Vec<usize>,
        excluders: Vec<usize>,
    },
    /// The search for chains keeps the argument.
    Chains,
}

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub technique: Technique,
    /// In tenths.
    pub score: u8,
    pub reason: Reason,
    pub placement: Option<Candidate>,
    pub removals: Vec<Candidate>,
}

impl Default for Finding {
    fn default() -> Self {
        let technique = Technique::NakedSingle;
        let reason = Reason::default();
        Self { technique, score: 0, reason, placement: None, removals: Vec::new() }
    }
}

impl Finding {
    /// Whether both fill the same cell, or else remove the same candidates.
    pub fn has_result_of(&self, other: &Self) -> bool {
        let is_within = |a: &Self, b: &Self| a.removals.iter().all(|c| b.removals.contains(c));
        self.placement == other.placement
            && (self.placement.is_some() || is_within(self, other) && is_within(other, self))
    }
}

/// One rung's search of a position. The rung builds each finding in turn and offers it.
pub(super) struct Scan<'a> {
    pub geometry: &'a Geometry,
    pub board: &'a Board,
    /// The rung found nothing at this time on the board's clock.
    pub since: u32,
    pub control: Control<'a>,
    pub finding: &'a mut Finding,
    /// Whether to take a finding and end the search.
    pub accept: &'a mut dyn FnMut(&Finding) -> bool,
}

impl Scan<'_> {
    #[inline]
    pub fn has_changed(&self, unit: usize) -> bool {
        self.board.units[unit].changed > self.since
    }

    /// Whether a cell may have lost a candidate.
    #[inline]
    pub fn may_have_changed(&self, cell: usize) -> bool {
        self.geometry.unit_slots[cell]
            .iter()
            .fold(true, |all, slot| all & self.has_changed(slot.unit()))
    }

    /// On a small board, a whole rung takes too little time for the question to be worth it.
    #[inline]
    pub fn poll_if_large(&self) -> Flow {
        const SMALL_BOARD: usize = 144;
        if self.geometry.cell_count > SMALL_BOARD { Ok(self.control.poll()?) } else { Ok(()) }
    }

    /// Adds those of `values` that `cell` has to the removals.
    #[inline]
    pub fn eliminate(&mut self, cell: usize, values: u64) {
        let eliminated = ones(self.board.candidates[cell] & values);
        self.finding.removals.extend(eliminated.map(|value| at(cell, value)));
    }

    /// The same for some places of a unit.
    #[inline]
    pub fn eliminate_in(&mut self, unit: usize, places: u64, values: u64) {
        for place in ones(places & self.board.units[unit].blanks) {
            self.eliminate(self.geometry.cell(unit, place), values);
        }
    }

    /// Eliminates `value` from the cells that see all of `cells`.
    pub fn eliminate_seen(&mut self, cells: &[usize], value: usize) {
        let geometry = self.geometry;
        let board = self.board;
        for peer in geometry.peers(cells[0]) {
            if cells[1..]
                .iter()
                .fold(board.has(peer, value), |all, &cell| all & geometry.sees(cell, peer))
            {
                self.finding.removals.push(at(peer, value));
            }
        }
    }

    /// Offers the removals, if there are any.
    #[inline]
    pub fn offer(
        &mut self,
        technique: Technique,
        score: u8,
        reason: impl FnOnce() -> Reason,
    ) -> Flow {
        if self.finding.removals.is_empty() {
            Ok(())
        } else {
            self.submit(technique, score, reason(), None)
        }
    }

    pub fn submit(
        &mut self,
        technique: Technique,
        score: u8,
        reason: Reason,
        placed: Option<Candidate>,
    ) -> Flow {
        let finding = &mut *self.finding;
        finding.technique = technique;
        finding.score = score;
        finding.reason = reason;
        finding.placement = placed;
        if (self.accept)(finding) {
            return Err(Halt::Accepted);
        }
        finding.removals.clear();
        Ok(())
    }

    /// Offers findings that were deferred, from the lowest key.
    pub fn offer_sorted<K: Ord>(&mut self, mut findings: Vec<(K, Finding)>) -> Flow {
        findings.sort_by(|a, b| a.0.cmp(&b.0));
        for (_, Finding { technique, score, reason, placement, removals }) in findings {
            self.finding.removals.extend(removals);
            self.submit(technique, score, reason, placement)?;
        }
        Ok(())
    }

    /// The removals as a finding to offer later, if there are any.
    pub fn defer(
        &mut self,
        technique: Technique,
        score: u8,
        reason: impl FnOnce() -> Reason,
    ) -> Option<Finding> {
        let removals: Vec<_> = self.finding.removals.drain(..).collect();
        (!removals.is_empty()).then(|| Finding {
            technique,
            score,
            reason: reason(),
            placement: None,
            removals,
        })
    }
}
