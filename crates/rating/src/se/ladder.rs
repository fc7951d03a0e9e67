//! The rungs, in the order in which they are tried.

use super::{
    chains::Reach,
    finding::{Flow, Scan},
    rungs::*,
    variant::Means,
};

pub(super) type Finder = fn(&mut Scan<'_>) -> Flow;

#[derive(Clone, Copy)]
pub(super) enum Method {
    Pattern(Finder),
    /// A pattern that fills a cell which the other rungs up to this score would fill too.
    Direct(Finder, u8),
    Chains(Reach),
    Variant(Means),
}

#[derive(Clone, Copy)]
pub(super) struct Rung {
    /// No step on this rung or a later one scores less, in tenths.
    pub floor: u8,
    pub method: Method,
}

/// The place of pointing and claiming on the plain ladder, after which no rung is direct.
pub(super) const LOCKING: usize = 5;

/// The most rungs that a ladder has below its nested chains.
pub(super) const MOST_FIXED: usize = VARIANT.len();

const PLAIN: [(u8, Method); 26] = {
    use Method::{Chains, Direct, Pattern};
    [
        (10, Pattern(singles::hidden)),
        (17, Direct(locking::direct, 28)),
        (20, Direct(subsets::direct::<2>, 34)),
        (23, Pattern(singles::naked)),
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

/// The same patterns, with the deductions of the clues between them. The direct ones are left out,
/// as they are for a player without marks.
const VARIANT: [(u8, Method); 29] = {
    use Means::{Clues, Long, Short};
    use Method::{Chains, Pattern, Variant};
    [
        (10, Pattern(singles::hidden)),
        (12, Pattern(singles::naked_in_clue)),
        (12, Variant(Clues(22))),
        (23, Pattern(singles::naked)),
        (24, Variant(Clues(26))),
        (26, Pattern(locking::plain)),
        (27, Variant(Clues(29))),
        (30, Pattern(subsets::naked::<2>)),
        (30, Variant(Clues(31))),
        (32, Pattern(fish::find::<2>)),
        (32, Variant(Clues(33))),
        (34, Pattern(subsets::hidden::<2>)),
        (34, Variant(Clues(35))),
        (36, Pattern(subsets::naked::<3>)),
        (36, Variant(Clues(38))),
        (38, Pattern(fish::find::<3>)),
        (40, Pattern(subsets::hidden::<3>)),
        (40, Variant(Clues(42))),
        (42, Pattern(wings::find::<2>)),
        (44, Pattern(wings::find::<3>)),
        (44, Variant(Clues(44))),
        (45, Pattern(loops::find)),
        (50, Pattern(subsets::naked::<4>)),
        (50, Variant(Clues(50))),
        (52, Pattern(fish::find::<4>)),
        (54, Pattern(subsets::hidden::<4>)),
        (55, Variant(Short)),
        (65, Chains(Reach::Linear)),
        (70, Variant(Long)),
    ]
};

/// Which rungs a layout has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ladder {
    /// Those of Sudoku Explainer, for rules that only make cells differ.
    Plain,
    /// Our own, for a layout with constraints.
    Variant,
}

impl Ladder {
    #[inline]
    const fn fixed(self) -> &'static [(u8, Method)] {
        match self {
            Self::Plain => &PLAIN,
            Self::Variant => &VARIANT,
        }
    }

    /// The place of the first rung of nested chains.
    #[inline]
    pub const fn nested(self) -> usize {
        self.fixed().len()
    }

    /// The places of the rungs of singles.
    pub const fn singles(self) -> &'static [usize] {
        match self {
            Self::Plain => &[0, 3],
            Self::Variant => &[0, 1, 3],
        }
    }

    /// The ladder has no top: chains nest as deeply as a puzzle needs.
    #[inline]
    pub fn rung(self, index: usize) -> Rung {
        let (floor, method) = self.fixed().get(index).copied().unwrap_or_else(|| {
            let reach = Reach::Dynamic((index - self.nested() + 2).min(u8::MAX.into()) as u8);
            match self {
                Self::Plain => (reach.floor(), Method::Chains(reach)),
                Self::Variant => (100, Method::Variant(Means::Nested)),
            }
        });
        Rung { floor, method }
    }
}
