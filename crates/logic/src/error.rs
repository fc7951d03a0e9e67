use kagiru_model::{Stopped, suggestion};

use crate::{Path, Technique};

/// Why there is no explanation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LogicError {
    /// The caller asked the work to stop.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The caller asked the work to stop, and this much of the path was found.
    #[error("stopped before the end of the path")]
    CutShort(Path),
    /// No technique or family has this name.
    #[error(
        "no technique is called `{0}`{near}; `kagiru techniques` lists them",
        near = suggestion(.0, Technique::ALL.iter().flat_map(|t| [t.name(), t.family().name()]))
    )]
    UnknownTechnique(String),
    /// One technique was wanted, and the name is that of this one's family.
    #[error("`{}` is a family; name one of its techniques, such as `{}`", .0.family().name(), .0.name())]
    Family(Technique),
    /// A choice for Crook's method cannot be made.
    #[error("cannot choose {choice}: {cause}")]
    Choice {
        /// The choice, such as `r2c1=4`.
        choice: String,
        /// Why not.
        cause: &'static str,
    },
}
