//! Tests of the crate from outside.

mod drawing;
mod grids;
mod lines;
mod streams;
mod support;
