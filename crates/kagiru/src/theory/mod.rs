//! The mathematics of Sudoku.

pub mod counting;
