//! The mathematics of Sudoku: graphs, the linear programme, timetables and the counts of grids.
//!
//! This crate is internal to Kagiru and may change in any release. Depend on `kagiru` instead.

pub mod counting;
mod error;
pub mod graph;
pub mod lp;
mod names;
mod table;
pub mod timetable;

pub use error::{InputError, Obstacle};
