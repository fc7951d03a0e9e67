//! The pages of a book of puzzles.
