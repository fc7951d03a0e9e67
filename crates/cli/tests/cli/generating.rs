//! `generate` and `minimize`.
