mod point;

use std::{ffi::OsStr, path::Path};

use clap::{Args, ValueEnum};
use kagiru::report::{Weight, weights};
use kagiru_model::{Control, Puzzle};
use kagiru_theory::{
    Obstacle,
    lp::{Membership, Point, Programme, Relaxation},
};
use serde::Serialize;

use self::point::{read_point, write_point};
use super::graph::single::{Document, each_puzzle_or_empty, text_of, write_obstacle};
use crate::{
    args::Common,
    output::Style,
    reply::Reply,
    run::PuzzleCommand,
    status::{Failure, Status},
};

/// Solve a puzzle's linear relaxation exactly, or export its programme
#[derive(Args)]
#[command(after_help = "Example: kagiru lp --export mps puzzle.txt -o puzzle.mps")]
pub struct Lp {
    /// Write the programme in this format, and do not solve it
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, conflicts_with_all = ["point", "rank", "seed"])]
    export: Option<Format>,

    /// Export the relaxation, whose variables need not be integers
    #[arg(long, requires = "export")]
    relaxed: bool,

    /// Check this point, or the one in this file: an entry such as 8, 2/5 or 2:1/3+5:2/3 for each
    /// cell, or the output of --json
    #[arg(long, alias = "verify", value_name = "POINT")]
    point: Option<String>,

    /// Also give the rank of the equations
    #[arg(long)]
    rank: bool,

    /// Take the vertex that is best for a random objective
    #[arg(long, value_name = "N", conflicts_with = "point")]
    seed: Option<u64>,

    #[command(flatten)]
    common: Common,

    #[arg(skip)]
    document: Document,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The LP format of CPLEX
    Lp,
    /// Free MPS
    Mps,
}

#[derive(Serialize)]
struct Relaxed {
    status: &'static str,
    variables: usize,
    equations: usize,
    inequalities: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    integral: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixes_solution: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    weights: Vec<Weight>,
}

/// What there is to say: a status, the same for a person, and the point that it is about.
struct Finding {
    status: &'static str,
    sentence: String,
    point: Option<Point>,
}

impl Lp {
    pub fn run(mut self) -> Result<Status, Failure> {
        // A point has spaces or commas between its entries, and a file's name mostly has not.
        let is_file = |text: &&str| {
            Path::new(text).exists() || text.split([' ', ',', '\n', ';', '|']).count() < 4
        };
        if let Some(name) = self.point.as_deref().filter(is_file) {
            self.point = Some(text_of(OsStr::new(name), 16)?);
        }
        each_puzzle_or_empty(&self)
    }

    fn find(
        &self,
        puzzle: &Puzzle,
        programme: &Programme,
        control: Control<'_>,
    ) -> Result<Finding, Obstacle> {
        let finding = |status, sentence: &str, point| Finding {
            status,
            sentence: sentence.to_owned(),
            point,
        };
        let Some(text) = &self.point else {
            return Ok(match programme.relax(self.seed, control)? {
                Relaxation::Infeasible => finding(
                    "none",
                    "the relaxation has no point, so the puzzle has no solution",
                    None,
                ),
                Relaxation::Fixed(point) => {
                    finding("fixed", "the relaxation has no point but this solution", Some(point))
                }
                Relaxation::Open(point) if point.grid().is_full() => {
                    finding("multiple", "this vertex is one of several solutions", Some(point))
                }
                Relaxation::Open(point) => finding(
                    "fractional",
                    "this is a vertex, so the relaxation alone does not fix a solution",
                    Some(point),
                ),
            });
        };
        let point = read_point(puzzle, text).map_err(Obstacle::Refused)?;
        Ok(match programme.locate(&point, control)? {
            Membership::Vertex => {
                finding("vertex", "the point keeps every equation, and is a vertex", Some(point))
            }
            Membership::Mixture => {
                finding("feasible", "the point keeps every equation, and is no vertex", Some(point))
            }
            Membership::Outside(cause) => finding("infeasible", &cause, None),
        })
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        programme: &Programme,
        finding: Finding,
        rank: Option<usize>,
        reply: &mut Reply<'_, '_>,
    ) {
        let Finding { status, sentence, point } = finding;
        if point.is_none() {
            reply.raise(Status::Unanswered);
        }
        let facts = Relaxed {
            status,
            variables: programme.variable_count(),
            equations: programme.equation_count(),
            inequalities: programme.inequality_count(),
            rank,
            integral: point.as_ref().is_some_and(|point| point.grid().is_full()),
            fixes_solution: self.point.is_none().then_some(status == "fixed"),
            reason: point.is_none().then(|| sentence.clone()),
            weights: point.as_ref().map_or_else(Vec::new, |point| weights(puzzle, point)),
        };
        let rank = rank.map(|rank| format!(" of rank {rank}")).unwrap_or_default();
        let size = format!("{} variables, {} equations{rank}", facts.variables, facts.equations);
        match (reply.style(), &point) {
            (Style::Json, _) => reply.json(&facts),
            (Style::Drawn, _) => {
                point.iter().for_each(|point| write_point(puzzle, point, reply));
                reply.line(format_args!("{size}\n{status}: {sentence}"));
            }
            (_, None) if self.point.is_none() => reply.line(status),
            (_, None) => reply.line(format_args!("{status}: {sentence}")),
            (_, Some(point)) => {
                reply.text().extend(format!("{status} ({size}): ").as_bytes());
                write_point(puzzle, point, reply);
            }
        }
    }
}

impl PuzzleCommand for Lp {
    fn common(&self) -> &Common {
        &self.common
    }

    fn threads(&self) -> usize {
        if self.export.is_some() { 1 } else { self.common.run.threads() }
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) {
        let programme = Programme::new(&puzzle);
        if let Some(format) = self.export {
            let write = match format {
                Format::Lp => Programme::to_lp,
                Format::Mps => Programme::to_mps,
            };
            return self
                .document
                .write(programme.map(|programme| write(&programme, self.relaxed)), reply);
        }
        let programme = match programme {
            Ok(programme) => programme,
            Err(obstacle) => return write_obstacle(obstacle, reply),
        };
        let outcome = reply.context.limits.run(|control| {
            let finding = self.find(&puzzle, &programme, control)?;
            Ok((finding, self.rank.then(|| programme.rank(control)).transpose()?))
        });
        match outcome {
            Ok((finding, rank)) => self.write(&puzzle, &programme, finding, rank, reply),
            Err(obstacle) => write_obstacle(obstacle, reply),
        }
    }
}
