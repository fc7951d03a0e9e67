use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use kagiru::internal::{Turn, empty_puzzle, generate, in_order};
use kagiru_format::Format;
use kagiru_generate::GenerateError;
use kagiru_model::{Grid, Puzzle};
use serde::Serialize;

use super::seed_or_drawn;
use crate::{
    args::{PuzzleArgs, RunArgs, formats},
    output::{Output, Report, Style},
    progress::Progress,
    reply::{Context, Reply, line_of},
    status::{Failure, Status},
};

/// Make puzzles that have one solution
#[derive(Args)]
#[command(after_help = "Example: kagiru generate -n 10 --shape 2x3 --rules diagonal --seed 7")]
pub struct Generate {
    /// How many to make
    #[arg(short = 'n', long = "number", value_name = "N", default_value_t = 1)]
    count: u64,

    /// Make full grids
    #[arg(long)]
    grids: bool,

    /// The same seed and options give the same puzzles [default: drawn and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write them in this format
    #[arg(long, value_name = "FORMAT", value_parser = formats(Format::can_write), conflicts_with = "json")]
    to: Option<Format>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(Serialize)]
struct Generated {
    status: &'static str,
    puzzle: String,
    solution: String,
    seed: String,
}

impl Generate {
    pub fn run(self) -> Result<Status, Failure> {
        let empty = empty_puzzle(&self.puzzle.options()?)?;
        let mut output = Output::open(&self.run, self.to, None)?;
        let (seed, shard) = (seed_or_drawn(self.seed)?, self.run.shard);
        let total = self.count.saturating_sub(shard.first).div_ceil(shard.step);
        let mut indices = (0..total).map(|place| shard.first + place * shard.step);
        let context = Context {
            style: output.style,
            limits: self.run.limits(),
            progress: Progress::start(Some(total)),
        };
        let has_ended = AtomicBool::new(false);
        context.limits.run(|control| {
            in_order(
                self.run.threads().min(total.try_into().unwrap_or(usize::MAX)),
                |index: &mut u64| {
                    !has_ended.load(Ordering::Relaxed)
                        && indices.next().map(|next| *index = next).is_some()
                },
                |&mut index, turn: &mut Turn<'_, Report>| {
                    let made = control.poll().map_err(GenerateError::from);
                    let made =
                        made.and_then(|()| generate(&empty, seed, index, !self.grids, control));
                    write(made, seed, &mut Reply { context: &context, turn, place: None });
                },
                |report| {
                    // What is written stays the start of the run that the seed stands for.
                    if has_ended.load(Ordering::Relaxed) {
                        *report = Report::default();
                    }
                    output.write(report, &context.progress);
                    has_ended.store(output.status() != Status::Answered, Ordering::Relaxed);
                },
            );
        });
        output.finish(&context.progress)
    }
}

fn write(made: Result<(Puzzle, Grid), GenerateError>, seed: u64, reply: &mut Reply<'_, '_>) {
    match made {
        Ok((puzzle, solution)) => {
            if reply.style() == Style::Json {
                let [puzzle, solution] =
                    [puzzle.givens(), &solution].map(|grid| line_of(&puzzle, grid));
                reply.json(&Generated {
                    status: "generated",
                    puzzle,
                    solution,
                    seed: seed.to_string(),
                });
            } else {
                reply.grid(&puzzle, puzzle.givens());
            }
            reply.turn.piece.done = (1, 1);
        }
        Err(GenerateError::Stopped(_)) => {
            reply.note("timeout: the time ran out before all the puzzles were made");
            reply.raise(Status::Unanswered);
        }
        Err(error @ GenerateError::Impossible) => {
            reply.note(error);
            reply.raise(Status::Failed);
            reply.turn.piece.is_incomplete = true;
        }
    }
}
