//! The great counts: of all grids, of distinct ones and of Latin squares.

mod bands;
mod bounds;
mod classes;
mod total;

use std::{fmt::Display, num::NonZero};

use clap::Args;
use kagiru::internal::{count_pieces, empty_puzzle};
use kagiru_model::{Control, Puzzle, Shape, Stopped, Symbols, Value};
use kagiru_theory::counting::{self, Bounds, CountError, Distinct, Pieces, Reduction};
use serde::Serialize;

use self::total::Total;
use crate::{
    args::{PuzzleArgs, RunArgs, positive},
    output::{Output, Report, Style},
    progress::Progress,
    status::{Failure, Status, complain},
};

/// Count all the grids of a shape under some rules
#[derive(Args)]
#[command(
    after_help = "Example: kagiru enumerate --shape 2x3 --distinct",
    mut_arg("json", |arg| arg.help("Write the count and its details as one JSON object")),
    mut_arg("timeout", |arg| arg.help("The time limit for the whole run")),
    mut_arg("shard", |arg| arg.help(
        "Add only pieces K, K+N, K+2N and so on. The N parts add up to the count; \
         for --distinct, to the count times the number of symmetries"
    )),
)]
pub struct Enumerate {
    /// Count the essentially different grids, by Burnside's lemma
    #[arg(long, conflicts_with_all = ["bands", "bounds"])]
    distinct: bool,

    /// With --distinct, list the conjugacy classes and the grids that each fixes
    #[arg(long, requires = "distinct", conflicts_with_all = ["bands", "bounds"])]
    classes: bool,

    /// Count the Latin squares of this side
    #[arg(long, value_name = "N", value_parser = positive::<NonZero<usize>>, conflicts_with_all = ["shape", "regions", "bands"])]
    latin: Option<NonZero<usize>>,

    /// Show how the first band is reduced to classes, with the completions of each
    #[arg(long, conflicts_with = "bounds")]
    bands: bool,

    /// Give bounds and Kilfoil's estimate in place of a count, for any shape
    #[arg(long, conflicts_with = "shard")]
    bounds: bool,

    /// Add what a terminal is shown: the share of Latin squares that are Sudokus, or the magic boxes
    #[arg(long, conflicts_with_all = ["bounds", "json"])]
    details: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    run: RunArgs,
}

/// What is counted.
struct Subject {
    empty: Puzzle,
    /// The boxes, or for a Latin square those of the Sudokus that it is compared with.
    shape: Shape,
}

impl Enumerate {
    pub fn run(self) -> Result<Status, Failure> {
        let subject = self.subject()?;
        let mut output = Output::open(&self.run, None, None)?;
        let (progress, mut report) = (Progress::start(Some(1)), Report::default());
        let answer = self.run.limits().run(|control| {
            self.answer(
                &subject,
                output.style,
                control.reporting(&|done| progress.show_pieces(done)),
            )
        });
        progress.clear();
        let text = match answer {
            Ok(text) => text,
            Err(CountError::Stopped(Stopped)) => {
                report.status = Status::Unanswered;
                if self.run.json { r#"{"status":"timeout"}"# } else { "timeout" }.to_owned() + "\n"
            }
            Err(error @ CountError::Undefined(_)) => return Err(error.into()),
            Err(error @ CountError::OutOfReach(_)) => {
                return Err(Failure(format!(
                    "{error}. `kagiru count --estimate` on an empty grid estimates the number of \
                     all grids, and `kagiru enumerate --bounds` bounds it for a plain shape"
                )));
            }
        };
        report.text = text.into_bytes();
        output.write(&mut report, &progress);
        output.finish(&progress)
    }

    fn subject(&self) -> Result<Subject, Failure> {
        let mut options = self.puzzle.options()?;
        if let Some(side) = self.latin {
            (options.latin, options.shape) = (true, Some(Shape::squarest(side.get())?));
        }
        let empty = empty_puzzle(&options)?;
        let squarest = Shape::squarest(empty.layout().values().count())?;
        Ok(Subject { empty, shape: options.shape.unwrap_or(squarest) })
    }

    fn answer(
        &self,
        subject: &Subject,
        style: Style,
        control: Control<'_>,
    ) -> Result<String, CountError> {
        let (layout, symbols) = (subject.empty.layout(), subject.empty.symbols());
        if self.bounds {
            counting::plain_shape(layout).ok_or(CountError::Undefined(
                "the bounds are for plain Sudokus, so --bounds takes no further rules or regions",
            ))?;
            let bounds = bounds::Figures::new(&Bounds::new(subject.shape, control)?);
            return Ok(text(style, &bounds));
        }
        let is_detailed = self.details || style != Style::Line;
        let count = |pieces: &dyn Pieces| -> Result<_, Stopped> {
            let indices = (0..pieces.count()).filter(|&index| self.run.shard.takes(index as u64));
            let indices = Vec::from_iter(indices);
            let terms = count_pieces(pieces, &indices, self.run.threads(), control)?;
            let total = Total::new(pieces, terms.iter().sum(), self.run.shard, is_detailed);
            Ok((total, indices.into_iter().zip(terms)))
        };
        let total = if self.distinct {
            let distinct = Distinct::new(layout, control)?;
            let (mut total, terms) = count(&distinct)?;
            let symmetries = distinct.divisor();
            if self.run.shard.step > 1 && !is_detailed {
                complain(&format!("add all the parts, and divide by the {symmetries} symmetries"));
            }
            total.symmetries = Some(symmetries.to_string());
            total.table = self.classes.then(|| classes::Table::new(&distinct, terms));
            total
        } else if self.bands {
            let reduction = Reduction::new(layout, control)?;
            let (mut total, terms) = count(&reduction)?;
            total.way = Some(bands::Way::new(&reduction, terms, symbols));
            total
        } else {
            let (mut total, _) = count(&*counting::grids(layout, control)?)?;
            if is_detailed {
                total.add_details(subject, control)?;
            }
            total
        };
        Ok(text(style, &total))
    }
}

fn text(style: Style, answer: &(impl Display + Serialize)) -> String {
    match style {
        Style::Json => serde_json::to_string(answer).expect("replies have string keys") + "\n",
        _ => answer.to_string(),
    }
}

/// Groups of values, such as `456|789`.
fn spell(groups: &[impl AsRef<[Value]>], symbols: &Symbols) -> String {
    let gap = if symbols.iter().all(|symbol| symbol.chars().count() == 1) { "" } else { "," };
    let group =
        |values: &[Value]| Vec::from_iter(values.iter().map(|&v| symbols.symbol(v))).join(gap);
    Vec::from_iter(groups.iter().map(|values| group(values.as_ref()))).join("|")
}
