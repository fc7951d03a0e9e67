//! What rules ask of cells, with the geometry worked out. Engines see only these.

use std::fmt;

use crate::{Cell, Relation};

/// Cells that must all differ. It is a *house* if it holds every value, and otherwise a *group*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// What people call it.
    pub kind: UnitKind,
    /// Its place among the units of its kind, from 0.
    pub index: usize,
    /// Its cells.
    pub cells: Vec<Cell>,
    /// The place among the setup's rules of the one that asks for it. Rows, columns and boxes
    /// have none.
    pub source: Option<usize>,
    /// What it is called, if its kind and index do not say: `the cage at r1c1`.
    pub label: Option<String>,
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
    /// The cells of a cage.
    Cage,
    /// The cells of a line that has no repeats, such as a thermometer.
    Line,
    /// A row of one of several overlapping grids. Two of these can share cells.
    GridRow,
    /// A column of one of several overlapping grids.
    GridColumn,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = &self.label {
            return f.write_str(label);
        }
        let noun = match self.kind {
            UnitKind::Row | UnitKind::GridRow => "row",
            UnitKind::Column | UnitKind::GridColumn => "column",
            UnitKind::Box => "box",
            UnitKind::Region => "region",
            UnitKind::Diagonal if self.index == 0 => return f.write_str("the main diagonal"),
            UnitKind::Diagonal => return f.write_str("the antidiagonal"),
            UnitKind::Window => "window",
            UnitKind::DisjointGroup => "disjoint group",
            UnitKind::Pillar => "pillar",
            UnitKind::UprightBox => "upright box",
            UnitKind::Group => "group",
            UnitKind::Cage => "cage",
            UnitKind::Line => "line",
        };
        write!(f, "{noun} {}", self.index + 1)
    }
}

/// Two cells that must differ because of a chess move between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The name of the rule that asks for it.
    pub rule: &'static str,
    /// The place of that rule among the setup's.
    pub source: usize,
    /// The two cells.
    pub cells: [Cell; 2],
}

/// A demand on some cells that is more than a difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// The name of the rule that asks for it.
    pub rule: &'static str,
    /// The place of that rule among the setup's.
    pub source: usize,
    /// The cells, at least one and none of them twice.
    pub cells: Vec<Cell>,
    /// What their numbers must do.
    pub relation: Relation,
}
