//! Drawings of puzzles and steps.
