//! The answers of `enumerate`, as JSON and as text.

mod bands;
mod bounds;
mod classes;
mod total;

use std::fmt;

use kagiru_format::ReadOptions;
use kagiru_model::{Control, Puzzle, Shape, Stopped, Symbols, Value};
use kagiru_theory::counting::{self, Bounds, CountError, Distinct, Pieces, Reduction};
use serde::Serialize;

use self::{bounds::Figures, total::Total};
use crate::{Error, census::count_pieces, options::empty_puzzle, shard::Shard};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Grids,
    Distinct { lists_classes: bool },
    Bands,
    Bounds,
}

/// A count that has been asked for.
pub struct Enumeration {
    empty: Puzzle,
    /// The boxes, or for a Latin square those of the Sudokus that it is compared with.
    shape: Shape,
    question: Question,
    shard: Shard,
    /// Whether to add the share of Sudokus or the magic boxes. JSON always has them.
    pub is_detailed: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Enumerated {
    Total(Box<Total>),
    Bounds(Box<Figures>),
}

impl Enumeration {
    pub fn new(options: &ReadOptions, question: Question, shard: Shard) -> Result<Self, Error> {
        let empty = empty_puzzle(options)?;
        let squarest = Shape::squarest(empty.layout().values().count()).map_err(Error::new)?;
        let shape = options.shape.unwrap_or(squarest);
        Ok(Self { empty, shape, question, shard, is_detailed: true })
    }

    pub fn run(&self, threads: usize, control: Control<'_>) -> Result<Enumerated, CountError> {
        let (layout, symbols) = (self.empty.layout(), self.empty.symbols());
        let count = |pieces: &dyn Pieces| -> Result<_, Stopped> {
            let indices = (0..pieces.count()).filter(|&index| self.shard.takes(index as u64));
            let indices = Vec::from_iter(indices);
            let terms = count_pieces(pieces, &indices, threads, control)?;
            let total = Total::new(pieces, terms.iter().sum(), self.shard, self.is_detailed);
            Ok((total, indices.into_iter().zip(terms)))
        };
        let total = match self.question {
            Question::Grids => {
                let (mut total, _) = count(&*counting::grids(layout, control)?)?;
                if self.is_detailed {
                    total.add_details(self, control)?;
                }
                total
            }
            Question::Distinct { lists_classes } => {
                let distinct = Distinct::new(layout, control)?;
                let (mut total, terms) = count(&distinct)?;
                total.symmetries = Some(distinct.divisor().to_string());
                total.table = lists_classes.then(|| classes::Table::new(&distinct, terms));
                total
            }
            Question::Bands => {
                let reduction = Reduction::new(layout, control)?;
                let (mut total, terms) = count(&reduction)?;
                total.way = Some(bands::Way::new(&reduction, terms, symbols));
                total
            }
            Question::Bounds => {
                counting::plain_shape(layout).ok_or(CountError::Undefined(
                    "the bounds are for plain Sudokus, so they take no further rules or regions",
                ))?;
                let figures = Figures::new(&Bounds::new(self.shape, control)?);
                return Ok(Enumerated::Bounds(figures.into()));
            }
        };
        Ok(Enumerated::Total(total.into()))
    }
}

impl Enumerated {
    /// For one part of a count of distinct grids, what the sum of all the parts is divided by.
    pub fn pending_divisor(&self) -> Option<&str> {
        let Self::Total(total) = self else { return None };
        total.symmetries.as_deref().filter(|_| total.shard.is_some())
    }
}

impl fmt::Display for Enumerated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Total(total) => total.fmt(f),
            Self::Bounds(figures) => figures.fmt(f),
        }
    }
}

/// Groups of values, such as `456|789`.
fn spell(groups: &[impl AsRef<[Value]>], symbols: &Symbols) -> String {
    let gap = if symbols.iter().all(|symbol| symbol.chars().count() == 1) { "" } else { "," };
    let group =
        |values: &[Value]| Vec::from_iter(values.iter().map(|&v| symbols.symbol(v))).join(gap);
    Vec::from_iter(groups.iter().map(|values| group(values.as_ref()))).join("|")
}
