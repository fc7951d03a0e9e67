use std::fmt;

use kagiru_format::ReadError;

/// Why some input is not a puzzle, or why an order cannot be met. It displays as place and cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<u64>,
    column: Option<usize>,
    cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self { line: None, column: None, cause: cause.to_string() }
    }

    #[cfg(feature = "theory")]
    pub(crate) fn in_text(error: kagiru_theory::InputError) -> Self {
        Self { line: error.line.map(|line| line as u64), ..Self::new(error) }
    }

    pub(crate) fn reading(error: ReadError) -> Self {
        Self { line: error.line, column: error.column, cause: error.to_string() }
    }

    /// The line of the text in which the fault lies, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The character of that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            _ => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// A [`Solver`](crate::Solver)'s time limit or stop flag ended the work before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("stopped before there was an answer")]
#[non_exhaustive]
pub struct Stopped;
