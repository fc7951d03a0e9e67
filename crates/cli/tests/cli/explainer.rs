//! `explain --method se`.
