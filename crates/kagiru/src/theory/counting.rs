//! Counts of grids.
