//! Counts by search, for rules and regions that have no method of their own.

use std::sync::Arc;

use kagiru_model::{Control, Layout, Stopped};

use super::{
    BoxFillings, CountError, Pieces,
    combinatorics::{factorial, orbit},
    cover::{Cells, Cover},
    searched::Searched,
    symmetry::Symmetry,
    templates::templates,
};

/// About twenty minutes on one core.
const MOST_STEPS: f64 = 3e11;

const TOO_LONG: CountError =
    CountError::OutOfReach("a search under these rules would take too long");

pub(super) fn search(
    layout: &Arc<Layout>,
    control: Control<'_>,
) -> Result<Box<dyn Pieces>, CountError> {
    if let Some(boxes) = BoxFillings::new(layout) {
        return Ok(Box::new(boxes));
    }
    if layout.constraints().is_empty()
        && let Some(templates) = templates(layout, control)?
    {
        return Ok(Box::new(ByTemplates::new(layout, templates, control)?));
    }
    Ok(Box::new(Searched::new(layout, control)?.ok_or(TOO_LONG)?))
}

/// Where cells only have to differ: one piece for each template through the middle cell,
/// apart from the images of another.
struct ByTemplates {
    cover: Cover,
    firsts: Vec<Cells>,
    /// How many grids each cover with that template stands for.
    weights: Vec<u128>,
}

impl ByTemplates {
    fn new(
        layout: &Layout,
        templates: Vec<Cells>,
        control: Control<'_>,
    ) -> Result<Self, CountError> {
        let board = layout.board();
        let middle = 1 << board.cell(board.height() / 2, board.width() / 2).index();
        let mut symmetries = Symmetry::of_layout(layout);
        symmetries.retain(|symmetry| symmetry.apply(middle) == middle);
        let weighed = |&first: &Cells| {
            let images = orbit(first, &symmetries, Symmetry::apply);
            let weight = images.len() as u128 * factorial(layout.values().count());
            images.iter().all(|&image| image >= first).then_some((first, weight))
        };
        let (firsts, weights): (Vec<Cells>, _) =
            templates.iter().filter(|&cells| cells & middle != 0).filter_map(weighed).unzip();
        let cover = Cover::new(board.cell_count(), templates);
        if cover.cost(&firsts, control)? > MOST_STEPS {
            return Err(TOO_LONG);
        }
        Ok(Self { cover, firsts, weights })
    }
}

impl Pieces for ByTemplates {
    fn count(&self) -> usize {
        self.firsts.len()
    }

    fn piece(&self, index: usize, control: Control<'_>) -> Result<u128, Stopped> {
        Ok(self.weights[index] * u128::from(self.cover.count_with(self.firsts[index], control)?))
    }
}
