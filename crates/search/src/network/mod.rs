//! The solver for puzzles with constraints: a network of propagators on finite domains.
//!
//! The depth-first search of `dfs` answers most puzzles, and hands hard ones to the bit-sliced search
//! of `sliced` (see `stages`). In a `portfolio`, either takes turns with the lazy clause generation
//! of this folder's other files, which is CDCL with propagators that explain themselves.
//!
//! A literal says that a variable has one of a set of values. So one change records all that a
//! propagator removed from a cell, and a bound or a cage's contents is one literal and not one for
//! each candidate.

mod analysis;
mod branching;
mod clauses;
mod dfs;
mod plan;
mod portfolio;
mod probe;
mod schedule;
mod search;
mod sliced;
mod stages;
mod state;
mod store;

pub(crate) use self::{probe::Prober, stages::Network};
