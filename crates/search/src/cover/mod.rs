//! The solver for rules that only make cells differ, as an exact cover problem.
//!
//! A variable is an open candidate. The exactly-one constraints of cells and houses are propagated
//! directly, so only learnt clauses are stored as clauses.

mod activity;
mod analysis;
mod clauses;
mod counter;
mod dive;
mod learner;
mod literal;
mod matchings;
mod matrix;
mod probe;
mod removal;
mod search;
mod state;
mod trail;
mod tuning;

pub(crate) use self::{
    dive::{Dive, dive},
    probe::Prober,
    search::Search,
};
