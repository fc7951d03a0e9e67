//! The engine for puzzles with constraints: a network of propagators on sets of candidates.
//!
//! Its clauses are about sets too: each claim says that a variable has one of some values. So one
//! change records all that a propagator removed from a cell, and a bound or a cage's contents takes
//! one claim where it would take a literal for each candidate.

mod analysis;
mod branching;
mod build;
mod clauses;
mod probe;
mod rule;
mod search;
mod state;
mod store;

pub(crate) use self::{probe::Prober, search::Search};
