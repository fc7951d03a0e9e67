//! The rules beyond rows, columns and boxes, and what each asks of which cells.

mod chess;
mod cube;
mod houses;
mod magic;

use std::{fmt, str::FromStr};

use crate::{Cell, ModelError, Setup, constraint::Demands};

pub(crate) use cube::has_boxes_in_layer;

/// A rule beyond rows, columns and boxes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    /// The cells of each long diagonal differ.
    Diagonal,
    /// So do those of each window: a box-sized square, one cell from the edge and from the next.
    Windoku,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Cells at the same place in their boxes differ.
    DisjointGroups,
    /// With the values 0 to 8, each row, column and diagonal of a box sums to a multiple of 9.
    ModularMagic,
    /// With the values 0 to 8, each row and column of a box sums to 12.
    SemiMagic,
    /// Every slice of a cube, along each axis, is a Sudoku.
    DionCube,
    /// Every slice of a cube is a Latin square, and the six outer ones are Sudokus.
    DionCubeFaces,
    /// These cells differ.
    Group(Vec<Cell>),
}

impl Rule {
    /// The rules that a name alone describes.
    pub const NAMED: [Self; 9] = [
        Self::Diagonal,
        Self::Windoku,
        Self::AntiKnight,
        Self::AntiKing,
        Self::DisjointGroups,
        Self::ModularMagic,
        Self::SemiMagic,
        Self::DionCube,
        Self::DionCubeFaces,
    ];

    /// Its name in options and files.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::DisjointGroups => "disjoint-groups",
            Self::ModularMagic => "modular-magic",
            Self::SemiMagic => "semi-magic",
            Self::DionCube => "dion-cube",
            Self::DionCubeFaces => "dion-cube-faces",
            Self::Group(_) => "group",
        }
    }

    /// The names of [`Self::NAMED`].
    pub fn names() -> Vec<&'static str> {
        Self::NAMED.iter().map(Self::name).collect()
    }

    /// Whether its board is a cube.
    pub const fn needs_cube(&self) -> bool {
        matches!(self, Self::DionCube | Self::DionCubeFaces)
    }

    /// Whether its values start at 0.
    pub const fn needs_values_from_zero(&self) -> bool {
        matches!(self, Self::ModularMagic | Self::SemiMagic)
    }

    pub(crate) fn add_demands(
        &self,
        setup: &Setup,
        demands: &mut Demands,
    ) -> Result<(), ModelError> {
        let rule = self.name();
        let fit = match self {
            Self::Diagonal => houses::diagonals(setup, demands),
            Self::Windoku => houses::windows(setup, demands),
            Self::DisjointGroups => houses::disjoint_groups(setup, demands),
            Self::AntiKnight => chess::forbid(rule, &chess::KNIGHT, setup, demands),
            Self::AntiKing => chess::forbid(rule, &chess::KING, setup, demands),
            Self::ModularMagic => magic::modular(rule, setup, demands),
            Self::SemiMagic => magic::semi(rule, setup, demands),
            Self::DionCube | Self::DionCubeFaces => cube::slices(self, setup, demands),
            Self::Group(cells) => return houses::group(cells, setup, demands),
        };
        fit.map_err(|Needs(needs)| ModelError::RuleDoesNotFit { rule, needs })
    }
}

/// What a setup lacks for a rule.
struct Needs(&'static str);

/// A cube's rules are defined for the cube alone, so the other geometric ones refuse it.
fn require_flat(setup: &Setup) -> Result<(), Needs> {
    if setup.board.layers() == 1 { Ok(()) } else { Err(Needs("a flat board, not a cube")) }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Rule {
    type Err = ModelError;

    fn from_str(name: &str) -> Result<Self, ModelError> {
        let known = Self::NAMED.into_iter().find(|rule| rule.name() == name);
        known.ok_or_else(|| ModelError::UnknownRule(name.to_owned()))
    }
}
