//! Why there is no book.

use std::fmt;

use kagiru_model::Stopped;

/// More causes than this would only scroll the first away.
const MOST_CAUSES: usize = 20;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The description or a puzzle cannot be read, or asks for the impossible.
    Invalid,
    /// A puzzle is not unique or repeats another, or an order was not filled.
    Unsound,
    /// The caller's limits ended the work.
    Stopped,
}

/// Why there is no book. It displays as a line for each cause, which starts with its place.
#[derive(Clone, Debug)]
pub struct Fault {
    /// What they have in common.
    pub kind: FaultKind,
    /// At least one.
    pub causes: Vec<String>,
}

impl Fault {
    pub(super) fn invalid(place: Option<String>, cause: impl fmt::Display) -> Self {
        let cause = place.map_or_else(|| cause.to_string(), |place| format!("{place}: {cause}"));
        Self { kind: FaultKind::Invalid, causes: vec![safe(&cause)] }
    }

    /// Fails if there are any causes.
    pub(super) fn unless_none(kind: FaultKind, causes: &[String]) -> Result<(), Self> {
        let more = causes.len().checked_sub(MOST_CAUSES).filter(|&more| more > 0);
        let shown = causes.iter().take(MOST_CAUSES).map(|cause| safe(cause));
        let causes = Vec::from_iter(shown.chain(more.map(|more| format!("and {more} more"))));
        if causes.is_empty() { Ok(()) } else { Err(Self { kind, causes }) }
    }

    /// The limits ended the work during this `task`.
    pub(super) fn stopped(task: impl fmt::Display) -> impl FnOnce(Stopped) -> Self {
        move |Stopped| Self {
            kind: FaultKind::Stopped,
            ..Self::invalid(None, format_args!("timeout while {task}"))
        }
    }
}

/// Causes quote the input, which must not steer a terminal.
fn safe(cause: &str) -> String {
    cause.replace(char::is_control, "\u{fffd}")
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.causes.join("\n"))
    }
}

impl std::error::Error for Fault {}
