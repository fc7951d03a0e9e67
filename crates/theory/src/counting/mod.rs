//! Counts of grids, and bounds on them.
