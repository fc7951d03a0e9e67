//! The hidden singles in boxes that pointing reveals, which players see without pencil marks.

use kagiru_model::{Cell, Layout, Unit, UnitKind, ones};

use super::position::{Position, repeated};

/// Whether players scan a house as they do a box.
pub(super) fn is_box(house: &Unit) -> bool {
    matches!(house.kind, UnitKind::Box | UnitKind::Region | UnitKind::Window | UnitKind::UprightBox)
}

/// Two cells or more that a box shares with another house.
struct Intersection {
    /// The other cells of the box.
    rest: Vec<Cell>,
    /// The other cells of the house.
    beyond: Vec<Cell>,
}

struct Scanned {
    cells: Vec<Cell>,
    intersections: Vec<Intersection>,
    /// The values that have two places or more.
    open: u64,
}

pub(super) struct Pointing {
    boxes: Vec<Scanned>,
    /// The candidates that it leaves.
    left: Vec<u64>,
}

impl Pointing {
    pub fn new(layout: &Layout) -> Self {
        let without = |unit: &Unit, other: &Unit| -> Vec<Cell> {
            unit.cells.iter().copied().filter(|cell| !other.cells.contains(cell)).collect()
        };
        let scanned = |own: &Unit| {
            let lines = layout.houses().iter().filter(|house| !is_box(house));
            let crossing = lines.filter(|line| without(own, line).len() + 2 <= own.cells.len());
            let intersections = crossing
                .map(|line| Intersection { rest: without(own, line), beyond: without(line, own) });
            Scanned { cells: own.cells.to_vec(), intersections: intersections.collect(), open: 0 }
        };
        let boxes = layout.houses().iter().filter(|house| is_box(house));
        Self { boxes: boxes.map(scanned).collect(), left: Vec::new() }
    }

    /// Passes the cell and the value of each such single. The position keeps its candidates.
    pub fn find(&mut self, position: &Position, mut visit: impl FnMut(usize, usize)) {
        let candidates = &position.candidates[..];
        self.left.clone_from(&position.candidates);
        for Scanned { cells, intersections, open } in &mut self.boxes {
            *open = repeated(candidates, cells);
            if *open == 0 {
                continue;
            }
            for Intersection { rest, beyond } in &*intersections {
                let kept = rest.iter().fold(!*open, |all, cell| all | candidates[cell.index()]);
                beyond.iter().for_each(|cell| self.left[cell.index()] &= kept);
            }
        }
        for Scanned { cells, open, .. } in self.boxes.iter().filter(|scanned| scanned.open != 0) {
            for value in ones(open & !repeated(&self.left, cells)) {
                let place = cells.iter().find(|cell| self.left[cell.index()] >> value & 1 == 1);
                place.into_iter().for_each(|cell| visit(cell.index(), value));
            }
        }
    }
}
