//! Print-ready books of puzzles.
