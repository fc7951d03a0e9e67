//! How hard each look at a statement is, in tenths of the scale of `docs/rating.md`.

use kagiru_model::{Layout, Relation, Rule, ValueSet};

use super::{
    Basis,
    statement::{Form, Statement},
    sums::{Equation, MOST_FILLED, open_places},
};

/// The lowest grade.
pub(super) const EASIEST: u8 = 12;

/// The grade of combinations that something outside the cage rules out.
pub(super) const BLOCKED: u8 = 38;

/// The most combinations that a player keeps in mind with ease.
const FEW_WAYS: usize = 4;

/// A way to look at a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// All that it says about its own cells.
    Whole,
    Bounds,
    Extent,
    Required,
    Blocked,
}

impl Look {
    pub const ALL: [Self; 5] =
        [Self::Whole, Self::Bounds, Self::Extent, Self::Required, Self::Blocked];
}

/// The grades of a statement's looks, in the order of [`Look::ALL`]. Those of a cage are for one
/// combination: see [`with_ways`].
pub(super) fn of(statement: &Statement, layout: &Layout, options: &[ValueSet]) -> [Option<u8>; 5] {
    let only = |grade| [Some(grade), None, None, None, None];
    match (&statement.form, &statement.basis) {
        (Form::Within(_), _) => only(EASIEST),
        (Form::Star(_), _) if options[0].len() == 1 => only(13),
        (Form::Star(_), _) => only(if statement.is_global { 25 } else { 15 }),
        (Form::Fork(..), _) => only(33),
        (Form::Pair(_), _) => [None, None, None, Some(26), None],
        (Form::Rising(_), _) => only(14),
        (Form::Sum(equation), Basis::Clues(_)) => of_sum(equation, open_places(options)),
        (Form::Sum(equation), Basis::Houses(sum)) => {
            of_innies(equation, open_places(options), sum.houses.len())
        }
        (&Form::General(clue), _) => of_general(layout, clue, options),
    }
}

/// The grade of a look at a cage of `open` cells, once it is known to have so many `ways`.
pub(super) fn with_ways(look: Look, grade: u8, open: usize, ways: usize) -> u8 {
    grade.max(match look {
        _ if ways <= 1 => 0,
        Look::Whole if open == 2 => 15,
        Look::Whole if ways <= FEW_WAYS => 24,
        Look::Whole => 31,
        Look::Required => 26,
        _ => 0,
    })
}

fn of_sum(equation: &Equation, open: u64) -> [Option<u8>; 5] {
    let count = open.count_ones() as usize;
    // An arrow's circle bounds its shaft at a glance.
    let bounds = if equation.common_factor(open).is_some() { 20 } else { 15 };
    match count {
        0 | 1 => [Some(13), None, None, None, None],
        _ if equation.is_cage(open) => {
            [Some(14), (count > 2).then_some(bounds), None, Some(15), Some(BLOCKED)]
        }
        2 => [Some(15), None, None, Some(26), None],
        MOST_FILLED => [Some(24), Some(bounds), None, Some(30), None],
        _ => [Some(33), Some(bounds), None, None, None],
    }
}

fn of_innies(equation: &Equation, open: u64, houses: usize) -> [Option<u8>; 5] {
    let is_cage = equation.is_cage(open);
    let whole = match (open.count_ones(), equation.common_factor(open).is_some(), houses) {
        (0, ..) => return [None; 5],
        (1, _, 1) => Some(15),
        (1, _, 2 | 3) => Some(20),
        (1, ..) | (2, true, 1) => Some(28),
        (2, true, _) => Some(32),
        (3, true, _) => Some(35),
        _ if is_cage => Some(40),
        (2, ..) => Some(38),
        (3, ..) => Some(42),
        (4 | 5, ..) => Some(50),
        _ => None,
    };
    let bounds = (open.count_ones() > 3 && !is_cage).then_some(44);
    [whole, bounds, None, (is_cage && open.count_ones() > 1).then_some(40), None]
}

fn of_general(layout: &Layout, clue: usize, options: &[ValueSet]) -> [Option<u8>; 5] {
    let constraint = &layout.constraints()[clue];
    let open = |options: &[ValueSet]| options.iter().filter(|own| own.len() > 1).count();
    let by_count = |count, most: u8| match count {
        0 | 1 => 13,
        2 => 15,
        3 | 4 => most.min(24),
        _ => most,
    };
    let (mut count, mut extent) = (open(options), None);
    let (most, required) = match (&constraint.relation, &layout.setup().rules[constraint.source]) {
        (Relation::Count(_), _) => (20, 20),
        (Relation::Run | Relation::Between | Relation::Lockout(_), _) => (24, 26),
        (Relation::AllPairs(_) | Relation::SameValues(_), _) => (24, 30),
        (Relation::Sandwich(_), Rule::Sandwich(_)) => {
            let crusts = extent_values(layout);
            let is_crust = |&at: &usize| (options[at] - crusts).is_empty();
            match Vec::from_iter((0..options.len()).filter(is_crust))[..] {
                [first, last] => count = open(&options[first + 1..last]).min(4),
                [_] => extent = Some(15),
                _ => extent = Some(22),
            }
            (33, 36)
        }
        (Relation::Any(_), Rule::XSum(_)) => {
            match options[0].single().map(|length| layout.values().number(length)) {
                Some(length) => count = open(&options[..length.min(options.len())]).min(4),
                None => extent = Some(20),
            }
            (33, 36)
        }
        _ => (33, 36),
    };
    let required = (open(options) > 1).then_some(required);
    [Some(by_count(count, most)), None, extent, required, None]
}

/// The crusts of a sandwich that fills a house.
pub(crate) fn extent_values(layout: &Layout) -> ValueSet {
    let all = layout.values().all();
    all.lowest().into_iter().chain(all.highest()).collect()
}
