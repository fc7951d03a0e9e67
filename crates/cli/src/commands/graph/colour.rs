use clap::Args;
use kagiru::{internal::Colourer, report::Coloured};
use kagiru_model::Value;
use kagiru_theory::graph::{Colouring, Graph, MOST_STEPS, Step, grid_of};
use serde_json::json;

use super::subject::{Question, Subject};
use crate::{
    choice::one_of,
    output::Style,
    reply::{Reply, line_of},
    single::write_failure,
    status::{Failure, Status},
};

/// Colour the vertices so that neighbours differ, keeping a puzzle's clues
#[derive(Args)]
#[command(after_help = "Example: kagiru graph colour --method dsatur --steps borders.txt")]
pub struct Colour {
    #[command(flatten)]
    how: How,

    #[command(flatten)]
    subject: Subject,
}

#[derive(Args)]
struct How {
    /// How to colour
    #[arg(long, value_parser = one_of(Colourer::ALL), default_value = "exact")]
    method: Colourer,

    /// Show each step
    #[arg(long)]
    steps: bool,
}

impl Colour {
    pub fn run(self) -> Result<Status, Failure> {
        self.subject.ask(&self.how)
    }
}

impl Question for How {
    fn answer(&self, graph: &Graph, reply: &mut Reply<'_, '_>) {
        let found = reply.context.limits.run(|control| self.method.colour(graph, control));
        let Some(found) = found else { return write_failure("none", reply) };
        let is_late = self.method == Colourer::Exact && !found.is_optimal();
        if is_late {
            reply.raise(Status::Unanswered);
        }
        if self.steps && found.steps.len() == MOST_STEPS {
            reply.note(format_args!("only the first {MOST_STEPS} steps are shown"));
        }
        let steps = self.steps.then_some(found.steps.iter());
        if reply.style() == Style::Json {
            let mut coloured = Coloured::new(graph, &found, self.method == Colourer::Exact);
            coloured.steps = steps.map(|steps| steps.map(|&step| step_json(graph, step)).collect());
            return reply.json(&coloured);
        }
        steps.into_iter().flatten().for_each(|&step| reply.line(step_text(graph, step)));
        let count = match found.colour_count() {
            _ if is_late => format!("{} colours", bounds(&found)),
            1 => "1 colour".to_owned(),
            count => format!("{count} colours"),
        };
        write_colouring(graph, &found, &count, reply);
    }
}

/// The fewest colours, or what is known of them.
pub fn bounds(best: &Colouring) -> String {
    match best.is_optimal() {
        true => best.colour_count().to_string(),
        false => format!("{}..{} (timeout)", best.lower_bound, best.colour_count()),
    }
}

fn write_colouring(graph: &Graph, found: &Colouring, count: &str, reply: &mut Reply<'_, '_>) {
    let numbers = found.colours.iter().map(|colour| (colour + 1).to_string());
    let list = match graph.puzzle().map(|puzzle| (puzzle, grid_of(puzzle, &found.colours))) {
        Some((puzzle, _)) if reply.style() == Style::Drawn => {
            let text = |cell: kagiru_model::Cell| colour_name(graph, found.colours[cell.index()]);
            let drawing = kagiru_format::draw_texts(puzzle, &text, &|_| Default::default());
            return reply.line(format_args!("{drawing}{count}"));
        }
        Some((puzzle, grid)) if grid.is_full() => line_of(puzzle, &grid),
        None if graph.names().iter().zip(1..).any(|(name, number)| name.parse() != Ok(number)) => {
            let pairs = graph.names().iter().zip(numbers).map(|(name, n)| format!("{name}={n}"));
            pairs.collect::<Vec<_>>().join(", ")
        }
        _ => numbers.collect::<Vec<_>>().join(" "),
    };
    reply.line(format_args!("{count}: {list}"));
}

/// A puzzle's symbol, or `+1` for its first extra colour.
fn colour_name(graph: &Graph, colour: usize) -> String {
    match graph.puzzle().map(|puzzle| puzzle.symbols()) {
        Some(symbols) if colour < symbols.count() => symbols.symbol(Value::new(colour)).to_owned(),
        Some(symbols) => format!("+{}", colour + 1 - symbols.count()),
        None => (colour + 1).to_string(),
    }
}

fn step_text(graph: &Graph, step: Step) -> String {
    let names = graph.names();
    match step {
        Step::Colour { vertex, colour } => {
            format!("{} takes colour {}", names[vertex], colour_name(graph, colour))
        }
        Step::Undo(vertex) => format!("dead end: {} gives its colour back", names[vertex]),
        Step::Restart(colours) => format!("start again with {colours} colours"),
    }
}

fn step_json(graph: &Graph, step: Step) -> serde_json::Value {
    let names = graph.names();
    match step {
        Step::Colour { vertex, colour } => {
            json!({"action": "colour", "vertex": names[vertex], "colour": colour + 1})
        }
        Step::Undo(vertex) => json!({"action": "undo", "vertex": names[vertex]}),
        Step::Restart(colours) => json!({"action": "restart", "colours": colours}),
    }
}
