use kagiru_render::{Caption, Detail, Drawing, figures::View};

use crate::{colourer::Colourer, lesson::Lesson};

/// The most nodes of a search tree that can be asked for.
pub const MOST_NODES: usize = 5000;

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// The puzzle, with its player's entries and marks.
    #[default]
    Puzzle,
    /// Its only solution.
    Solution,
    /// The simplest next step.
    Hint,
    /// The step of its explanation with this number, from 1.
    Step(usize),
    /// The grid that the explanation reaches, with the numbers and colours of Crook's method.
    Path,
    /// Its graph, with a colouring.
    Graph,
    /// A solution as points of the lattice of rows, columns and values.
    Lattice,
    /// A vertex of its linear relaxation, in which values may share a cell.
    Fractions,
    /// The search tree of backtracking.
    Tree,
}

/// What can stand below a picture, each with its name and its help.
pub const CAPTIONS: [(Caption, &str, &str); 3] = [
    (Caption::Clues, "clues", "Only the clues that no shape can show"),
    (
        Caption::Key,
        "key",
        "Also the names of the rules, the setter's words, and what a picture shows",
    ),
    (Caption::Rules, "rules", "Also the meaning of each rule"),
];

/// What to draw, and how.
#[derive(Clone, Debug)]
pub struct PictureOptions {
    /// What to draw.
    pub subject: Subject,
    /// How steps are found.
    pub lesson: Lesson,
    /// How much of a step is given away.
    pub detail: Detail,
    /// How far the lattice is turned, in degrees.
    pub yaw: f32,
    /// How far the eye is above it, in degrees.
    pub pitch: f32,
    /// How the graph is coloured.
    pub colourer: Colourer,
    /// For the fractions: the seed of a random objective.
    pub seed: Option<u64>,
    /// For the fractions: the point to draw, as `kagiru lp --point` takes it in text.
    pub point: Option<String>,
    /// How many nodes of the tree are drawn, up to [`MOST_NODES`].
    pub nodes: usize,
    /// Whether blank cells show their candidates.
    pub candidates: bool,
    /// Whether rows and columns are numbered. They always are beside a step's words.
    pub coordinates: bool,
    /// Whether the title and author stand above a grid.
    pub heading: bool,
    /// What stands below a grid. With `None` and `Clues` no picture has words about itself.
    pub caption: Caption,
    /// Whether to use black, white and greys alone.
    pub monochrome: bool,
    /// Whether digits are larger and lines heavier.
    pub large_print: bool,
}

impl Default for PictureOptions {
    fn default() -> Self {
        let View { yaw, pitch } = View::default();
        Self {
            subject: Subject::Puzzle,
            lesson: Lesson::default(),
            detail: Detail::Whole,
            yaw,
            pitch,
            colourer: Colourer::Exact,
            seed: None,
            point: None,
            nodes: 120,
            candidates: false,
            coordinates: false,
            heading: true,
            caption: Caption::Key,
            monochrome: false,
            large_print: false,
        }
    }
}

impl PictureOptions {
    /// The usual options, with the look of a drawing.
    #[cfg(feature = "api")]
    pub(crate) fn looking(look: &Drawing<'_>) -> Self {
        let Drawing { candidates, coordinates, heading, caption, monochrome, large_print, .. } =
            *look;
        Self {
            candidates,
            coordinates,
            heading,
            caption,
            monochrome,
            large_print,
            ..Self::default()
        }
    }

    pub(super) fn look(&self) -> Drawing<'static> {
        let Self {
            detail, candidates, coordinates, heading, caption, monochrome, large_print, ..
        } = *self;
        Drawing {
            detail,
            candidates,
            coordinates,
            heading,
            caption,
            monochrome,
            large_print,
            ..Drawing::default()
        }
    }

    pub(super) fn has_words(&self) -> bool {
        matches!(self.caption, Caption::Key | Caption::Rules)
    }
}
