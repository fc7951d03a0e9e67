//! A solution satisfies each constraint, such as a sum, so a candidate that no valid filling of
//! the constraint's cells uses is false.

use crate::{prelude::*, tools::combinations::supported};

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let (position, geometry) = search.parts();
    for (index, constraint) in geometry.layout.constraints().iter().enumerate() {
        let options: Vec<_> = constraint.cells.iter().map(|&cell| position.options(cell)).collect();
        let used = supported(&geometry.layout, constraint, &options);
        let unused = constraint.cells.iter().zip(used).flat_map(|(&cell, used)| {
            position.candidates_of(cell).filter(move |candidate| !used.contains(candidate.value))
        });
        search.report(Technique::Combination, Effect::remove(unused), || {
            Pattern::Constraint(index)
        })?;
        search.spend(options.len())?;
    }
    Ok(())
}
