use kagiru_model::{Cell, Grid, Random, Shape, Value};

/// A symmetry of the plain Sudoku with some box shape: it relabels values, reorders bands, stacks
/// and the lines within them, and may transpose if boxes are square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// For each cell of the image, the cell that it takes its value from.
    sources: Vec<Cell>,
    /// What each value becomes.
    labels: Vec<Value>,
}

impl Transform {
    /// Each element of the group is equally likely.
    pub fn random(shape: Shape, random: &mut Random) -> Self {
        let side = shape.side();
        let rows = line_order(side, shape.rows(), random);
        let columns = line_order(side, shape.columns(), random);
        let transposes = shape.is_square() && random.below(2) == 1;
        let source = |index: usize| {
            let (row, column) = (rows[index / side], columns[index % side]);
            Cell::new(if transposes { column * side + row } else { row * side + column })
        };
        Self {
            sources: (0..side * side).map(source).collect(),
            labels: random.permutation(side).into_iter().map(Value::new).collect(),
        }
    }

    /// The image of a grid of this transform's shape.
    pub fn apply(&self, grid: &Grid) -> Grid {
        self.sources.iter().map(|&cell| grid.get(cell).map(|v| self.labels[v.index()])).collect()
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
            let (side, layout) = (shape.side(), Layout::sudoku(shape, vec![]).unwrap());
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
        let (shape, mut random) = (Shape::new(2, 2).unwrap(), Random::new(2));
        let drawn: HashSet<_> =
            (0..50_000).map(|_| Transform::random(shape, &mut random)).collect();
        assert_eq!(drawn.len(), 2 * 8 * 8 * 24);
    }
}
