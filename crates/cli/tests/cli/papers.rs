//! The commands of `docs/papers.md`.
