//! One drawing of a puzzle or a step, written as SVG, PNG or PDF, and the layout of books.
//!
//! This crate is internal to Kagiru and may change in any release. Depend on `kagiru` instead.

#[cfg(feature = "pdf")]
pub mod book;
