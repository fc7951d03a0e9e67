//! `shuffle`, `canon` and `equivalent`.
