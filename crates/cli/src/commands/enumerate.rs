//! The great counts: of all grids, of distinct ones and of Latin squares.

use std::num::NonZero;

use clap::Args;
use kagiru::report::{Enumeration, Question};
use kagiru_model::{Shape, Stopped};
use kagiru_theory::counting::CountError;

use crate::{
    args::{PuzzleArgs, RunArgs, positive},
    output::{Output, Style},
    progress::Progress,
    reply::Context,
    status::{Failure, Status},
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

impl Enumerate {
    pub fn run(self) -> Result<Status, Failure> {
        let mut options = self.puzzle.options()?;
        if let Some(side) = self.latin {
            (options.latin, options.shape) = (true, Some(Shape::squarest(side.get())?));
        }
        let mut enumeration = Enumeration::new(&options, self.question(), self.run.shard)?;
        let mut output = Output::open(&self.run, None, None)?;
        enumeration.is_detailed = self.details || output.style != Style::Line;
        let context = Context::new(output.style, self.run.limits(), Progress::start(Some(1)));
        let answer = context.limits.run(|control| {
            let show = |done| context.progress.show_pieces(done);
            enumeration.run(self.run.threads(), control.reporting(&show))
        });
        context.progress.clear();
        match answer {
            Ok(answer) => context.send(&mut output, |reply| {
                if reply.style() == Style::Json {
                    return reply.json(&answer);
                }
                reply.text().extend(answer.to_string().as_bytes());
                let divisor = answer.pending_divisor();
                if let Some(divisor) = divisor.filter(|_| !enumeration.is_detailed) {
                    reply
                        .note(format!("add all the parts, and divide by the {divisor} symmetries"));
                }
            }),
            Err(CountError::Stopped(Stopped)) => context.send(&mut output, |reply| reply.timeout()),
            Err(error @ CountError::Undefined(_)) => return Err(error.into()),
            Err(error @ CountError::OutOfReach(_)) => {
                return Err(Failure(format!(
                    "{error}. `kagiru count --estimate` on an empty grid estimates the number of \
                     all grids, and `kagiru enumerate --bounds` bounds it for a plain shape"
                )));
            }
        }
        output.finish(&context.progress)
    }

    fn question(&self) -> Question {
        match self {
            Self { distinct: true, classes, .. } => Question::Distinct { lists_classes: *classes },
            Self { bands: true, .. } => Question::Bands,
            Self { bounds: true, .. } => Question::Bounds,
            _ => Question::Grids,
        }
    }
}
