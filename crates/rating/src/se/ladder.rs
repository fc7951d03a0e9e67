//! The rungs, in the order in which they are tried.

use super::{
    chains::Reach,
    finding::{Flow, Scan},
    rungs::*,
};

pub(super) type Finder = fn(&mut Scan<'_>) -> Flow;

#[derive(Clone, Copy)]
pub(super) enum Method {
    Pattern(Finder),
    /// A pattern that fills a cell which the other rungs up to this score would fill too.
    Direct(Finder, u8),
    Chains(Reach),
}

#[derive(Clone, Copy)]
pub(super) struct Rung {
    /// No step on this rung or a later one scores less, in tenths.
    pub floor: u8,
    pub method: Method,
}

/// The places of the two rungs of singles.
pub(super) const SINGLES: [usize; 2] = [0, 3];

/// The place of pointing and claiming, after which no rung is direct.
pub(super) const LOCKING: usize = 6;

const FIXED: [(u8, Method); 27] = {
    use Method::{Chains, Direct, Pattern};
    [
        (10, Pattern(singles::hidden)),
        (17, Direct(locking::direct, 28)),
        (20, Direct(subsets::direct::<2>, 34)),
        (23, Pattern(singles::naked)),
        (24, Pattern(rules::find)),
        (25, Direct(subsets::direct::<3>, 40)),
        (26, Pattern(locking::plain)),
        (30, Pattern(subsets::naked::<2>)),
        (32, Pattern(fish::find::<2>)),
        (34, Pattern(subsets::hidden::<2>)),
        (36, Pattern(subsets::naked::<3>)),
        (38, Pattern(fish::find::<3>)),
        (40, Pattern(subsets::hidden::<3>)),
        (42, Pattern(wings::find::<2>)),
        (44, Pattern(wings::find::<3>)),
        (45, Pattern(loops::find)),
        (50, Pattern(subsets::naked::<4>)),
        (52, Pattern(fish::find::<4>)),
        (54, Pattern(subsets::hidden::<4>)),
        (56, Pattern(grave::find)),
        (62, Pattern(exclusion::find::<2>)),
        (65, Chains(Reach::Linear)),
        (75, Pattern(exclusion::find::<3>)),
        (75, Chains(Reach::Nishio)),
        (80, Chains(Reach::Multiple)),
        (85, Chains(Reach::Dynamic(0))),
        (90, Chains(Reach::Dynamic(1))),
    ]
};

/// The rungs below the nested chains.
pub(super) const FIXED_RUNGS: usize = FIXED.len();

/// The ladder has no top: chains nest as deeply as a puzzle needs.
#[inline]
pub(super) fn rung(index: usize) -> Rung {
    let (floor, method) = FIXED.get(index).copied().unwrap_or_else(|| {
        let reach = Reach::Dynamic((index - FIXED_RUNGS + 2).min(u8::MAX.into()) as u8);
        (reach.floor(), Method::Chains(reach))
    });
    Rung { floor, method }
}
