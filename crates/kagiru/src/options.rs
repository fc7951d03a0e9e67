use kagiru_format::{ReadOptions, parse_regions, parse_symbols};
use kagiru_model as model;

use crate::Error;

/// What a text does not say about its puzzle, spelt as on the command line.
///
/// ```
/// use kagiru::{Options, Puzzle};
///
/// let latin = Options::new().rules("latin")?;
/// assert_eq!(Puzzle::parse_with(&".".repeat(16), &latin)?.count_up_to(1000), 576);
/// # Ok::<(), kagiru::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options(pub(crate) ReadOptions);

impl Options {
    /// Everything is detected, and there are no further rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// The only format to read, such as `sdk`.
    #[doc(alias = "from")]
    pub fn format(mut self, name: &str) -> Result<Self, Error> {
        self.0.format = Some(name.parse().map_err(Error::new)?);
        Ok(self)
    }

    /// The rows and columns of a box, such as `2x3`.
    pub fn shape(mut self, shape: &str) -> Result<Self, Error> {
        self.0.shape = Some(shape.parse().map_err(Error::new)?);
        Ok(self)
    }

    /// Adds rules, such as `diagonal,anti-knight` or `latin`.
    pub fn rules(mut self, names: &str) -> Result<Self, Error> {
        self.0.add_rules(names).map_err(Error::new)?;
        Ok(self)
    }

    /// The symbols in order, such as `ADEHIKNST`, `0-F` or `red,green,blue,gold`.
    pub fn symbols(mut self, symbols: &str) -> Result<Self, Error> {
        self.0.symbols = Some(parse_symbols(symbols).map_err(Error::new)?);
        Ok(self)
    }

    /// Irregular regions in place of boxes: a label for each cell, in row order.
    pub fn regions(mut self, labels: &str) -> Result<Self, Error> {
        self.0.regions = Some(parse_regions(labels).map_err(Error::new)?);
        Ok(self)
    }
}

/// The puzzle with no givens that some options describe.
pub fn empty_puzzle(options: &ReadOptions) -> Result<model::Puzzle, Error> {
    let mut draft = model::Puzzle::empty(options.layout().map_err(Error::new)?).into_draft();
    draft.symbols = options.symbols.clone().unwrap_or(draft.symbols);
    draft.finish().map_err(Error::new)
}
