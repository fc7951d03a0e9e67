//! Spreads long counts over threads.
