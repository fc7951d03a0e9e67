//! One round: all lanes advance in the sliced view, and are sorted by what they then wait for.

use std::ops::RangeInclusive;

use super::{
    choose::Chooser,
    state::State,
    sweep::{SweepFlags, Triads},
};
use crate::vector::Vector;

/// The sweeps in a round. The rest of it costs about as much as three.
const SWEEPS: RangeInclusive<usize> = 2..=5;

/// A round has a sweep for each so many percent of the lanes that recent rounds left unsettled.
const PERCENT_A_SWEEP: usize = 8;

/// The lanes that wait, by what they wait for.
pub(super) struct Waiting<V> {
    pub failed: V,
    pub solved: V,
    pub stalled: V,
    /// The stalled ones whose open cells all have two candidates.
    pub all_bivalue: V,
}

pub(super) struct Round<V> {
    /// Between rounds it is in the view by lane.
    pub state: State<V>,
    /// The lanes that hold a node.
    pub active: V,
    triads: Triads<V>,
    open: [V; 81],
    chooser: Chooser<V>,
    /// A moving average.
    percent_unsettled: usize,
}

impl<V: Vector> Round<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            state: State::new(),
            active: V::splat(0),
            triads: Triads::new(),
            open: [V::splat(0); 81],
            chooser: Chooser::new(),
            percent_unsettled: 0,
        }
    }

    /// Leaves each stalled lane with its choice of a cell. Some lane must be active.
    pub fn run(&mut self) -> Waiting<V> {
        self.transpose();
        stage!(self.triads.refresh(&mut self.state));
        let sweeps = self.percent_unsettled / PERCENT_A_SWEEP;
        for _ in 1..sweeps.clamp(*SWEEPS.start(), *SWEEPS.end()) {
            stage!(self.triads.advance(&mut self.state));
        }
        let flags = stage!(self.triads.sweep(&mut self.state, &mut self.open));
        let waiting = stage!(self.sort_lanes(flags));
        self.transpose();
        waiting
    }

    fn transpose(&mut self) {
        stage!(self.state.transpose());
    }

    /// A lane is at its fixed point if the last sweep has left no single and no unsupported triad.
    /// Looking for those is much cheaper than a further sweep that changes nothing.
    #[inline(always)]
    fn sort_lanes(&mut self, flags: SweepFlags<V>) -> Waiting<V> {
        let failed = self.active.and(flags.contradiction);
        let open = self.active.without(failed).and(flags.open_cell);
        let solved = self.active.without(failed.or(open));
        let mut stalled = open.without(flags.new_single);
        let mut all_bivalue = V::splat(0);
        if stalled.count() > 0 {
            stalled = stalled.without(self.triads.unsupported());
        }
        if stalled.count() > 0 {
            let sizes = stage!(self.chooser.count_candidates(&mut self.state, &self.open));
            stalled = stalled.without(sizes.newly_closed);
            all_bivalue = stalled.without(sizes.more_than_two);
            stage!(self.chooser.choose(&mut self.state, &self.open, &sizes));
        }
        let percent = 100 * open.without(stalled).count() / self.active.count();
        self.percent_unsettled = (3 * self.percent_unsettled + percent) / 4;
        Waiting { failed, solved, stalled, all_bivalue }
    }
}
