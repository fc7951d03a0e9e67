//! `enumerate`.
