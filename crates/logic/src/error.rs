use kagiru_model::Stopped;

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
    #[error("no technique is called `{name}`; the nearest is `{nearest}`")]
    UnknownTechnique {
        /// The name that was asked for.
        name: String,
        /// The known name that is most like it.
        nearest: &'static str,
    },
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

impl LogicError {
    pub(crate) fn unknown_technique(name: &str) -> Self {
        let names = Technique::ALL.iter().flat_map(|each| [each.name(), each.family().name()]);
        let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), known);
        let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
        Self::UnknownTechnique { name: name.to_owned(), nearest }
    }
}
