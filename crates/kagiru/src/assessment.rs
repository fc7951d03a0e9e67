//! Joins the scales with the search that proves a puzzle unique.
