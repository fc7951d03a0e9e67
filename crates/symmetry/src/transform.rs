use kagiru_model::{Board, Cell, Grid, Layout, Random, Shape, Value};

/// Exchanges a board's axes, reorders the slices along each and relabels the values. A flat board
/// has the axes of its rows and of its columns, and a cube has that of its layers before them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// The axes of the image.
    pub(crate) axes: Vec<Axis>,
    /// What each value becomes.
    pub(crate) labels: Vec<usize>,
    /// The board, if it has gaps. It is then its own image.
    pub(crate) outline: Option<Board>,
}

/// Where one axis of an image comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Axis {
    /// The axis of the original.
    pub source: usize,
    /// For each slice of the image, the slice of the original.
    pub slices: Vec<usize>,
}

/// The number of slices along each axis.
pub(crate) fn extents(board: Board) -> Vec<usize> {
    match board.layers() {
        1 => vec![board.height(), board.width()],
        side => vec![side; 3],
    }
}

pub(crate) fn invert(permutation: &[usize]) -> Vec<usize> {
    let mut inverse = vec![0; permutation.len()];
    permutation.iter().enumerate().for_each(|(index, &image)| inverse[image] = index);
    inverse
}

impl Transform {
    /// Changes nothing.
    pub fn identity(layout: &Layout) -> Self {
        let outline = Some(layout.board()).filter(|board| board.has_gaps());
        Self { outline, ..Self::identity_on(&extents(layout.board()), layout.values().count()) }
    }

    pub(crate) fn identity_on(extents: &[usize], values: usize) -> Self {
        let axis = |(source, &extent)| Axis { source, slices: (0..extent).collect() };
        Self {
            axes: extents.iter().enumerate().map(axis).collect(),
            labels: (0..values).collect(),
            outline: None,
        }
    }

    pub(crate) fn flat(transposes: bool, lines: [Vec<usize>; 2], labels: Vec<usize>) -> Self {
        let axis = |(index, slices)| Axis { source: index ^ usize::from(transposes), slices };
        Self { axes: lines.into_iter().enumerate().map(axis).collect(), labels, outline: None }
    }

    /// A symmetry of the plain Sudoku with boxes of `shape`. Each is equally likely.
    pub fn random(shape: Shape, random: &mut Random) -> Self {
        let side = shape.side();
        let rows = line_order(side, shape.rows(), random);
        let columns = line_order(side, shape.columns(), random);
        let transposes = shape.is_square() && random.below(2) == 1;
        Self::flat(transposes, [rows, columns], random.permutation(side))
    }

    /// The relabelling that puts the first box of `grid` in order, or its first region or row if
    /// it has no boxes. Values that are not there fill the gaps, from the lowest.
    pub fn standardising(layout: &Layout, grid: &Grid) -> Self {
        use kagiru_model::UnitKind::{Box, Region, Row};
        let first = |kind| layout.units().iter().find(|unit| unit.kind == kind);
        let unit = [Box, Region, Row].into_iter().find_map(first).expect("a board has a row");
        let mut labels = vec![None; layout.values().count()];
        for (place, &cell) in unit.cells.iter().enumerate() {
            if let Some(value) = grid.get(cell) {
                labels[value.index()].get_or_insert(place);
            }
        }
        let mut gaps = (0..labels.len()).filter(|&place| !labels.contains(&Some(place)));
        let labels = labels.iter().filter_map(|label| label.or_else(|| gaps.next())).collect();
        Self { labels, ..Self::identity(layout) }
    }

    /// This and then `next`.
    pub fn then(&self, next: &Self) -> Self {
        let axis = |later: &Axis| {
            let earlier = &self.axes[later.source];
            let slices = later.slices.iter().map(|&slice| earlier.slices[slice]).collect();
            Axis { source: earlier.source, slices }
        };
        let labels = self.labels.iter().map(|&label| next.labels[label]).collect();
        Self { axes: next.axes.iter().map(axis).collect(), labels, outline: self.outline }
    }

    /// What undoes it.
    pub fn inverse(&self) -> Self {
        let mut axes = self.axes.clone();
        for (source, axis) in self.axes.iter().enumerate() {
            axes[axis.source] = Axis { source, slices: invert(&axis.slices) };
        }
        Self { axes, labels: invert(&self.labels), outline: self.outline }
    }

    /// The image of a grid of this transform's board.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let image = |source| grid.get(Cell::new(source)).map(|value| self.label(value));
        self.sources().into_iter().map(image).collect()
    }

    pub(crate) fn label(&self, value: Value) -> Value {
        Value::new(self.labels[value.index()])
    }

    /// The extents of the image.
    pub(crate) fn extents(&self) -> Vec<usize> {
        self.axes.iter().map(|axis| axis.slices.len()).collect()
    }

    /// For each cell of the image, the cell that it takes its value from. A cell that would take
    /// it from a gap is left out.
    pub fn sources(&self) -> Vec<usize> {
        let places = self.source_places();
        let Some(board) = self.outline else { return places };
        let source = |cell| {
            let place = places[board.row(cell) * board.width() + board.column(cell)];
            Some(board.cell_at(place / board.width(), place % board.width())?.index())
        };
        board.cells().filter_map(source).collect()
    }

    /// The same for the places of the whole rectangle or cube.
    fn source_places(&self) -> Vec<usize> {
        self.axes.iter().fold(vec![0], |starts, axis| {
            let inner = self.axes.iter().filter(|other| other.source > axis.source);
            let stride: usize = inner.map(|other| other.slices.len()).product();
            let mut cells = Vec::with_capacity(starts.len() * axis.slices.len());
            for start in starts {
                cells.extend(axis.slices.iter().map(|slice| start + slice * stride));
            }
            cells
        })
    }
}

/// An order of `side` lines that keeps each run of `thickness` together.
fn line_order(side: usize, thickness: usize, random: &mut Random) -> Vec<usize> {
    let mut lines = Vec::with_capacity(side);
    for run in random.permutation(side / thickness) {
        lines.extend(random.permutation(thickness).into_iter().map(|line| run * thickness + line));
    }
    lines
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use kagiru_model::{Layout, Puzzle};

    use super::*;

    #[test]
    fn a_solution_stays_the_solution_of_its_puzzle() {
        let mut random = Random::new(1);
        for (rows, columns) in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (1, 5)] {
            let shape = Shape::new(rows, columns).unwrap();
            let side = shape.side();
            let layout = Layout::sudoku(shape, vec![]).unwrap();
            let value = |row: usize, column| (row % rows * columns + row / rows + column) % side;
            let full: Grid =
                (0..side * side).map(|i| Some(Value::new(value(i / side, i % side)))).collect();
            let givens: Grid =
                full.iter().map(|value| value.filter(|_| random.below(2) == 0)).collect();
            for _ in 0..50 {
                let transform = Transform::random(shape, &mut random);
                let image = Puzzle::new(layout.clone(), transform.apply(&givens)).unwrap();
                assert_eq!(image.givens().filled().count(), givens.filled().count());
                assert!(image.accepts(&transform.apply(&full)), "{shape}");
            }
        }
    }

    #[test]
    fn the_whole_group_is_drawn() {
        let shape = Shape::new(2, 2).unwrap();
        let mut random = Random::new(2);
        let drawn: HashSet<_> =
            (0..50_000).map(|_| Transform::random(shape, &mut random)).collect();
        assert_eq!(drawn.len(), 2 * 8 * 8 * 24);
    }
}
