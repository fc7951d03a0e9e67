//! Solves, counts and lists the solutions of any puzzle.
//!
//! This crate is internal to Kagiru and may change in any release. Depend on `kagiru` instead.
//!
//! [`Solutions`] gives a classic 9x9 puzzle to the SIMD kernels and any other to the [`Engine`],
//! which has two solvers: `cover` and `network`. Both learn clauses through `cdcl`. On a small
//! layout, the table kernel ([`TableKernel`]) takes over what it can count sooner. A long
//! search is split over the caller's threads by `schedule`.

pub mod backtrack;
mod cdcl;
mod classic;
mod cover;
pub mod diagnose;
mod effort;
mod engine;
mod estimate;
mod incomplete;
mod long_count;
mod network;
mod propagator;
mod schedule;
mod singles;
mod solutions;
mod table_kernel;
mod tally;

pub use classic::finish_tally;
pub use effort::{Effort, Interruption};
pub use engine::{Engine, Settings};
pub use estimate::{Estimate, Magnitude, Sampled, default_probes, estimate};
pub use propagator::Filter;
pub use singles::allowed_values;
pub use solutions::{Found, Solutions};
pub use table_kernel::TableKernel;
