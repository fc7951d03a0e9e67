//! `rate`.
