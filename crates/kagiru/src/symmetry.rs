//! Equivalence.
