use clap::Args;
use kagiru::report;
use kagiru_theory::graph::{Graph, count_colourings, polynomial};

use super::subject::{Question, Subject};
use crate::{
    output::Style,
    reply::Reply,
    single::write_obstacle,
    status::{Failure, Status},
};

/// The chromatic polynomial, or a puzzle's completion polynomial
#[derive(Args)]
#[command(after_help = "Example: kagiru graph polynomial --shape 2x2 --at 5")]
pub struct Polynomial {
    /// Print only the number of colourings with K colours, which reaches larger graphs
    #[arg(long, value_name = "K")]
    at: Option<u64>,

    #[command(flatten)]
    subject: Subject,
}

impl Polynomial {
    pub fn run(self) -> Result<Status, Failure> {
        match self.at {
            Some(colours) => self.subject.ask(&ValueAt(colours)),
            None => self.subject.ask(&Whole),
        }
    }
}

struct ValueAt(u64);

impl Question for ValueAt {
    fn answer(&self, graph: &Graph, reply: &mut Reply<'_, '_>) {
        match reply.context.limits.run(|control| count_colourings(graph, self.0, control)) {
            Ok(value) if reply.style() == Style::Json => {
                reply.json(&report::polynomial_at(self.0, &value));
            }
            Ok(value) => reply.line(value),
            Err(obstacle) => write_obstacle(obstacle, reply),
        }
    }
}

struct Whole;

impl Question for Whole {
    fn answer(&self, graph: &Graph, reply: &mut Reply<'_, '_>) {
        match reply.context.limits.run(|control| polynomial(graph, control)) {
            Ok(found) if reply.style() == Style::Json => reply.json(&report::polynomial(&found)),
            Ok(found) if found.holds_from == 0 => reply.line(found),
            Ok(found) => reply.line(format_args!("{found} for x >= {}", found.holds_from)),
            Err(obstacle) => write_obstacle(obstacle, reply),
        }
    }
}
