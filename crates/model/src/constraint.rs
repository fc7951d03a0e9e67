//! What rules ask of cells, with the geometry worked out. Engines see only these.

use std::fmt;

use crate::Cell;

/// Cells that must all differ. It is a *house* if it holds every value, and otherwise a *group*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// What people call it.
    pub kind: UnitKind,
    /// Its place among the units of its kind, from 0.
    pub index: usize,
    /// Its cells.
    pub cells: Vec<Cell>,
}

/// Where a [`Unit`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnitKind {
    /// A row.
    Row,
    /// A column of one layer.
    Column,
    /// A rectangular box.
    Box,
    /// An irregular region.
    Region,
    /// The diagonal from the top left (0) or from the top right (1).
    Diagonal,
    /// A window of a Windoku.
    Window,
    /// The cells at one place in every box.
    DisjointGroup,
    /// A line through the layers of a cube.
    Pillar,
    /// A box of a cube's slice that stands across the layers.
    UprightBox,
    /// Cells that the puzzle lists itself.
    Group,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.kind {
            UnitKind::Row => "row",
            UnitKind::Column => "column",
            UnitKind::Box => "box",
            UnitKind::Region => "region",
            UnitKind::Diagonal if self.index == 0 => return f.write_str("the main diagonal"),
            UnitKind::Diagonal => return f.write_str("the antidiagonal"),
            UnitKind::Window => "window",
            UnitKind::DisjointGroup => "disjoint group",
            UnitKind::Pillar => "pillar",
            UnitKind::UprightBox => "upright box",
            UnitKind::Group => "group",
        };
        write!(f, "{noun} {}", self.index + 1)
    }
}

/// Two cells that must differ because of a chess move between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The name of the rule that asks for it.
    pub rule: &'static str,
    /// The two cells.
    pub cells: [Cell; 2],
}

/// A demand on some cells that is more than a difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// The name of the rule that asks for it.
    pub rule: &'static str,
    /// The cells, none of them twice.
    pub cells: Vec<Cell>,
    /// What their numbers must do.
    pub relation: Relation,
}

/// What a [`Constraint`] asks of the numbers in its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// They add up to this.
    Sum(usize),
    /// They add up to a multiple of this.
    SumMultipleOf(usize),
}

impl Relation {
    /// The plain check, on the numbers of all the cells in order.
    pub fn holds(self, numbers: &[usize]) -> bool {
        let sum: usize = numbers.iter().sum();
        match self {
            Self::Sum(total) => sum == total,
            Self::SumMultipleOf(modulus) => sum.is_multiple_of(modulus),
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sum(total) => write!(f, "add up to {total}"),
            Self::SumMultipleOf(modulus) => write!(f, "add up to a multiple of {modulus}"),
        }
    }
}

/// Everything that a layout's rules ask for, while it is being gathered.
#[derive(Debug, Default)]
pub(crate) struct Demands {
    pub units: Vec<Unit>,
    pub differences: Vec<Difference>,
    pub constraints: Vec<Constraint>,
}

impl Demands {
    /// Adds units, numbered on from the earlier ones of their kind.
    pub fn add_units(&mut self, kind: UnitKind, units: impl IntoIterator<Item = Vec<Cell>>) {
        let earlier = self.units.iter().filter(|unit| unit.kind == kind).count();
        let numbered = (earlier..).zip(units).map(|(index, cells)| Unit { kind, index, cells });
        self.units.extend(numbered);
    }
}
