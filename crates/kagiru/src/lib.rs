//! A Sudoku engine for classic and variant puzzles of any size.
//!
//! ```
//! use kagiru::{Answer, Puzzle};
//!
//! let puzzle: Puzzle =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let Answer::Unique(solution) = puzzle.solve() else { panic!("it has one solution") };
//! assert!(solution.to_string().starts_with("812753649"));
//!
//! // Solutions come lazily, so even an empty grid can be asked for a few.
//! let empty: Puzzle = ".".repeat(81).parse()?;
//! assert_eq!(empty.solutions().take(3).count(), 3);
//! assert_eq!(empty.count_up_to(1000), 1000);
//!
//! // A slice of 9x9 puzzles is solved hundreds at a time.
//! let answers = kagiru::solve_all(&[puzzle, empty]);
//! assert!(matches!(answers[..], [Answer::Unique(_), Answer::Multiple(_)]));
//! # Ok::<(), kagiru::Error>(())
//! ```
//!
//! A [`Solver`] does the same with a time limit, a stop flag or a number of threads, and takes
//! plain arrays of digits. [`Options`] gives the rules of a variant, a [`Reader`] the puzzles of
//! a file, a [`Tutor`] hints and explanations, a [`Rater`] the difficulty, and a [`Generator`]
//! puzzles to order. Names are those of the commands, their options and their JSON fields.
//!
//! # Features
//!
//! These are on by default.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `api` | The module `api`: requests and replies in JSON |
//! | `draw` | The module `picture`, with SVG |
//! | `print` | PNG, PDF and the module `book` |
//! | `theory` | The module `theory`: graphs, the linear programme, timetables and counts of grids |
//! | `formats` | Other programs' formats and links |
//! | `spreadsheets` | `.xlsx` and `.ods` files |
//! | `parallel` | Threads |
//!
//! # Stability
//!
//! What these pages show is kept. The wording of messages and steps may change in any release. So
//! may the hidden modules `ops`, `bulk` and `terminal`, which serve Kagiru's own
//! command line and bindings, and the crates named `kagiru-*`.

#[doc(hidden)]
#[macro_use]
pub mod ops;

#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "print")]
pub mod book;
#[doc(hidden)]
pub mod bulk;
mod error;
#[cfg(feature = "draw")]
pub mod picture;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod terminal;
#[cfg(feature = "theory")]
pub mod theory;
mod types;

pub use error::{Error, ErrorKind, Stopped};
pub use ops::shared::unread::Unread;
pub use types::{
    answer::Answer,
    diagnosis::Diagnosis,
    generator::Generator,
    grid::Grid,
    options::Options,
    order::Order,
    puzzle::{Puzzle, Solutions},
    rating::{Level, Rater, Rating, Stage, Timeline},
    reader::Reader,
    solver::Solver,
    step::{Candidate, Step},
    symmetry::Transformation,
    tutor::{Explanation, Method, Refusal, Tutor},
};

/// Solves each puzzle as [`Puzzle::solve`] does, but much faster for many.
pub fn solve_all(puzzles: &[Puzzle]) -> Vec<Answer> {
    Solver::new().solve_all(puzzles).into_iter().map(types::solver::unstopped).collect()
}

/// The name of the vector instructions in use for 9x9 puzzles, such as `avx2`. The environment
/// variable `KAGIRU_BACKEND` chooses others that the CPU has. Answers do not depend on it.
pub fn backend() -> &'static str {
    kagiru_simd::Backend::current().name()
}
