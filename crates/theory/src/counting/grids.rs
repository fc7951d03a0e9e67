//! All the grids of a shape, with one piece for each class of the first band's column sets.

use kagiru_model::{Control, Shape, Stopped};

use super::{
    CountError, Pieces, bipartite::Graph, column_sets::ColumnClasses, completions::Completions,
    factorisations::factorisations, transposed,
};

pub struct Grids {
    classes: Vec<(Graph, u128)>,
    completions: Completions,
}

impl Grids {
    /// For boxes of at least two rows and two columns.
    pub fn new(shape: Shape, control: Control<'_>) -> Result<Self, CountError> {
        // The count is the same either way up, and fewer bands are less work.
        let shape = if shape.rows() < shape.columns() { transposed(shape) } else { shape };
        if !Completions::is_in_reach(shape) {
            return Err(CountError::OutOfReach("Sudokus are counted up to a side of 10"));
        }
        let classes = ColumnClasses::new(shape, control)?.classes;
        Ok(Self { classes, completions: Completions::new(shape, control)? })
    }
}

impl Pieces for Grids {
    fn count(&self) -> usize {
        self.classes.len()
    }

    fn piece(&self, index: usize, control: Control<'_>) -> Result<u128, Stopped> {
        let (sets, members) = &self.classes[index];
        let completions = self.completions.count(sets, control)?;
        let bands = match self.completions {
            Completions::TwoBands => completions,
            Completions::Tabled(_) => factorisations(sets, control)?,
        };
        Ok(members * bands * completions)
    }
}
