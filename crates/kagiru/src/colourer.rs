//! The ways to colour a graph, by their names.

#[cfg(feature = "theory")]
use kagiru_model::Control;
#[cfg(feature = "theory")]
use kagiru_theory::graph::{self, Colouring, Graph};

/// A value of `graph colour --method`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colourer {
    /// Greedily, a colour at a time.
    WelshPowell,
    /// Greedily, by saturation.
    Dsatur,
    /// With the fewest colours.
    #[default]
    Exact,
}

impl Colourer {
    /// Each with its name and what it does.
    pub const ALL: [(Self, &'static str, &'static str); 3] = [
        (Self::WelshPowell, "welsh-powell", "Greedy colouring, by falling degree"),
        (Self::Dsatur, "dsatur", "Greedy colouring, by the number of colours that a vertex sees"),
        (Self::Exact, "exact", "DSATUR with backtracking, which finds the fewest colours"),
    ];

    /// There is no colouring if clues clash. When it is stopped, it gives its best so far.
    #[cfg(feature = "theory")]
    pub fn colour(self, graph: &Graph, control: Control<'_>) -> Option<Colouring> {
        match self {
            Self::WelshPowell => graph::welsh_powell(graph),
            Self::Dsatur => graph::dsatur(graph),
            Self::Exact => graph::fewest_colours(graph, control),
        }
    }
}
