//! The JSON that the command line and the `api` module have in common. The Rust types may change in
//! any release, but what they write may not.
#![allow(missing_docs, reason = "docs/cli.md and its pages describe the fields")]

mod caveat;
mod diagnosis;
mod lesson;
mod made;
#[cfg(feature = "theory")]
mod mathematics;
mod rating;
mod solution;
mod step;
mod text;

#[cfg(feature = "theory")]
pub use self::mathematics::{Coloured, Facts, Weight, planned, polynomial, polynomial_at, weights};
pub use self::{
    caveat::caveat,
    diagnosis::Checked,
    lesson::{End, Explained, Hinted, Listed, Mistaken},
    made::{Canonised, Compared, Generated, Minimal, Shuffled},
    rating::{Rated, hundredths},
    solution::{Counted, Solved, Stuck, Verdict},
    step::{StepJson, Strength},
    text::{clues_of, line_of, record_of, record_unless_plain, written},
};
