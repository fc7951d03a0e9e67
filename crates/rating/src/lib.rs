//! Scales of difficulty: Sudoku Explainer's, the levels that follow from it, a player's minutes, and
//! the papers'.
//!
//! This crate is internal to Kagiru and may change in any release. Depend on `kagiru` instead.

mod level;
pub mod measures;
pub mod minutes;
mod score;
pub mod se;

pub use level::Level;
pub use score::{BadScore, Score};
