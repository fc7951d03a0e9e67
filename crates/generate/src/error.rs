use kagiru_model::Stopped;

/// Why an order can never be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OrderError(pub(crate) String);

/// Returns an [`OrderError`] unless a condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err($crate::OrderError(format!($($cause)+)));
        }
    };
}
pub(crate) use require;

/// Why nothing was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The rules contradict each other.
    #[error("no grid keeps all these rules")]
    Impossible,
    /// The word does not go with the rules.
    #[error("no grid that keeps the rules has this word on its diagonal")]
    WordDoesNotFit,
    /// So many puzzles were tried in vain.
    #[error("none of {0} tries met the order, so it is very rare or impossible")]
    GaveUp(u64),
    /// The caller's handle said so.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
