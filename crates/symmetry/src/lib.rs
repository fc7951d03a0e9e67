//! Transformations that turn a Sudoku into an equivalent one.
//!
//! This crate is internal to Kagiru and may change in any release. Depend on `kagiru` instead.

mod transform;

pub use transform::Transform;
