//! The direct paths for many puzzles: arrays and streams of classic puzzles go to the batch kernel
//! without becoming requests. They serve Kagiru's own faces, and may change in any release.
#![allow(missing_docs, reason = "it is hidden")]

#[cfg(feature = "terminal")]
mod alike;
#[cfg(feature = "terminal")]
mod bare_lines;
#[cfg(feature = "terminal")]
mod batch;
#[cfg(feature = "terminal")]
pub mod keep;
#[cfg(feature = "terminal")]
mod records;
#[cfg(feature = "terminal")]
pub mod writing;

mod arrays;
mod boards;
mod counts;
mod kernel;
mod ordered;
mod shard;
mod spread;

#[cfg(feature = "terminal")]
pub use kagiru_format::{looks_like_puzzle, read_text};
pub use kagiru_model::ClassicGrid;

#[cfg(feature = "terminal")]
pub use self::{
    alike::Alike,
    bare_lines::{BareLine, BareLines},
    batch::{Batch, Item, Record},
    records::{Opened, Records, Selection},
};
pub use self::{
    arrays::{ArrayStatus, Arrays},
    boards::{ArrayBoard, MOST_IN_BULK},
    counts::{Counted, Counts, Wanted},
    kernel::{Bulk, Searched, describe_backend},
    ordered::{Piece, Turn, in_order},
    shard::Shard,
    spread::Helpers,
};
