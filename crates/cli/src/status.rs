//! How a run ends.

use std::io::{self, Write};

/// The exit status. A run ends with the highest that it met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Every puzzle got the answer asked for.
    #[default]
    Answered = 0,
    /// One had no solution, or several where one was wanted, got stuck or ran out of time.
    Unanswered = 1,
    /// Unreadable input, a failed write or a wrong call.
    Failed = 2,
}

/// What ends a run at once, as a message.
#[derive(Debug)]
pub struct Failure(pub String);

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Writes a message to standard error. If that is closed there is nobody to tell.
pub fn complain(message: &str) {
    _ = io::stderr().write_all(format!("kagiru: {message}\n").as_bytes());
}

/// Writes the whole answer of a run that reads no puzzles. A closed pipe is no failure.
pub fn print(text: &str) -> Result<Status, Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Status::Answered),
    }
}

/// The cause of an error without the system's number for it.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}
