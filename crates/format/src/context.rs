//! What the records of one input share: the options, and the latest layout and symbols.

use std::sync::Arc;

use kagiru_model::{
    Board, Boxes, Layout, MAX_SIDE, ModelError, Rule, Setup, Shape, Symbols, ValueRange,
};

use crate::{ReadError, ReadOptions};

pub(crate) struct Context {
    pub options: ReadOptions,
    /// The latest layout, with what it was asked for by.
    layout: Option<(Setup, Arc<Layout>)>,
    /// The symbols of the latest puzzle.
    pub symbols: Option<Symbols>,
}

impl Context {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, layout: None, symbols: None }
    }

    /// The layout of a square puzzle with the boxes and rules that its record states, if any.
    pub fn square(
        &mut self,
        side: usize,
        boxes: Option<Boxes>,
        rules: Vec<Rule>,
    ) -> Result<Arc<Layout>, ReadError> {
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(ModelError::Side(side).into());
        }
        let boxes = match boxes.or_else(|| self.options.boxes()) {
            Some(boxes) => boxes,
            None => usual_boxes(side)?,
        };
        self.layout(Setup::square(side, boxes, rules)?)
    }

    /// The layout that a record states, under the options.
    pub fn layout(&mut self, stated: Setup) -> Result<Arc<Layout>, ReadError> {
        if let Some((_, layout)) = self.layout.as_ref().filter(|(known, _)| *known == stated) {
            return Ok(Arc::clone(layout));
        }
        let setup = self.apply_options(stated.clone())?;
        let layout = if setup == Setup::CLASSIC { Layout::classic() } else { Layout::new(setup)? };
        self.layout = Some((stated, Arc::clone(&layout)));
        Ok(layout)
    }

    fn apply_options(&self, mut setup: Setup) -> Result<Setup, ReadError> {
        let options = &self.options;
        let side = setup.values.count();
        if let Some(wanted) = options.side().filter(|&wanted| wanted != side) {
            let cause = format!("the puzzle has a side of {side}, but the options give {wanted}");
            return Err(ReadError::new(cause));
        }
        if let Some(boxes) = options.boxes() {
            let has_regions = matches!(setup.boxes, Boxes::Irregular(_));
            if has_regions && matches!(boxes, Boxes::Regular(_)) {
                // The shape only says how large the puzzle is, and must not drop its regions.
            } else {
                setup.boxes = boxes;
            }
        }
        if options.wants_cube() && setup.board.layers() == 1 {
            setup.board = Board::cube(side)?;
        }
        if options.rules.iter().any(Rule::needs_values_from_zero) {
            setup.values = ValueRange::new(0, side)?;
        }
        setup.rules.extend(options.rules.iter().cloned());
        Ok(setup)
    }

    /// The earlier puzzle's copy of these symbols, if they are the same.
    pub fn share(&mut self, symbols: Symbols) -> Symbols {
        self.symbols.take_if(|known| *known != symbols);
        self.symbols.get_or_insert(symbols).clone()
    }
}

fn usual_boxes(side: usize) -> Result<Boxes, ReadError> {
    let shape = Shape::squarest(side)?;
    if shape.rows() == 1 {
        return Err(ReadError::new(format!(
            "a grid of {side}x{side} has no boxes; use `--rules latin` or `--regions`"
        )));
    }
    Ok(Boxes::Regular(shape))
}
