//! The rungs that look for a fixed pattern. Each offers its findings in the scale's order.

pub(super) mod bug;
pub(super) mod exclusion;
pub(super) mod fish;
pub(super) mod locking;
pub(super) mod loops;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;

/// What nearly every rung needs.
mod prelude {
    pub(super) use crate::se::{
        bits::{
            LockedSetSearch, count, fits, is_pair, is_single, is_small, lowest, places_of, rest,
            small,
        },
        board::at,
        finding::{Finding, Flow, Reason, Resolution, Scan, Subset},
        scores::*,
    };
    pub(super) use kagiru_logic::Technique;
    pub(super) use kagiru_model::ones;
}
