use std::time::Duration;

use clap::Args;
use kagiru::report::Facts;
use kagiru_theory::graph::{Graph, chromatic_number};

use super::{
    colour::bounds,
    subject::{Question, Subject},
};
use crate::{
    output::Style,
    reply::{Reply, line_of},
    status::{Failure, Status},
};

/// The other figures should not wait for ever on a hard chromatic number.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// Vertices, edges, degree and chromatic number, whatever the clues
///
/// After --timeout, which is 30 seconds here by default, the chromatic number is given as bounds.
#[derive(Args)]
#[command(after_help = "Example: kagiru graph info --shape 3x3")]
pub struct Info {
    #[command(flatten)]
    subject: Subject,
}

impl Info {
    pub fn run(mut self) -> Result<Status, Failure> {
        self.subject.run.timeout.get_or_insert(DEFAULT_TIMEOUT);
        self.subject.ask(&Describe)
    }
}

struct Describe;

impl Question for Describe {
    fn answer(&self, graph: &Graph, reply: &mut Reply<'_, '_>) {
        let best = reply.context.limits.run(|control| chromatic_number(graph, control));
        let (facts, explicit) = (Facts::new(graph, &best), Facts::explicit(graph));
        if !best.is_optimal() {
            reply.raise(Status::Unanswered);
        }
        let Facts { vertices, edges, degree, least_degree, .. } = facts;
        let least = if least_degree < degree { format!("{least_degree}..") } else { String::new() };
        let line = format!(
            "vertices {vertices}, edges {edges}, degree {least}{degree}, chromatic number {}",
            bounds(&best)
        );
        match (reply.style(), explicit) {
            (Style::Json, _) => reply.json(&facts),
            (_, None) => reply.line(line),
            (Style::Drawn, Some((empty, grid))) => {
                reply.line(format_args!(
                    "{line}\nThe explicit colouring, with each row a shift of the first:"
                ));
                reply.grid(&empty, &grid);
            }
            (_, Some((empty, grid))) => {
                reply.line(format_args!("{line}, explicit colouring {}", line_of(&empty, &grid)));
            }
        }
    }
}
