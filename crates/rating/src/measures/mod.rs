//! The papers' measures of difficulty.
