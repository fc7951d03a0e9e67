use clap::{Args, ValueEnum};
use kagiru::internal::Lesson;
use kagiru_logic::{self as logic, Path, Wording};
use kagiru_model::Puzzle;
use serde::Serialize;

use crate::{
    args::Common,
    output::Style,
    reply::{Reply, line_of},
    run::{PuzzleCommand, each_puzzle},
    status::{Failure, Status},
    teach::{Choices, Repertoire, StepJson, Strength, attempt, coloured, draw_paths},
};

/// Show every step from a puzzle to its solution, with the reasons
#[derive(Args)]
#[command(after_help = "Example: kagiru explain --essential puzzle.txt")]
pub struct Explain {
    /// How to choose the steps
    #[arg(long, value_enum, default_value_t)]
    method: Method,

    /// Leave out the eliminations that no later placement needs
    #[arg(long)]
    essential: bool,

    #[command(flatten)]
    repertoire: Repertoire,

    #[command(flatten)]
    choices: Choices,

    #[command(flatten)]
    common: Common,

    #[arg(skip)]
    lesson: Lesson,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Method {
    /// The simplest step there is, each time
    #[default]
    Simplest,
    /// Batar's cross-hatching, with singles
    Scan,
    /// Muneta's singles, naked pairs and naked triples
    Muneta,
    /// Crook's preemptive sets and coloured guesses
    Crook,
    /// Eppstein's rules, with their levels
    Eppstein,
}

#[derive(Serialize)]
struct Explained<'a> {
    status: &'static str,
    solution: Option<&'a str>,
    grid: &'a str,
    steps: Vec<StepJson<'a>>,
}

impl Explain {
    pub fn run(mut self) -> Result<Status, Failure> {
        let method = match self.method {
            Method::Simplest => logic::Method::Simplest,
            Method::Scan => logic::Method::Scan,
            Method::Muneta => logic::Method::Muneta,
            Method::Crook => logic::Method::Crook,
            Method::Eppstein => logic::Method::Eppstein,
        };
        let choices = self.choices.under(Some(method))?;
        self.lesson =
            Lesson { method, choices, is_essential: self.essential, ..self.repertoire.lesson() };
        each_puzzle(&self)
    }
}

impl PuzzleCommand for Explain {
    fn common(&self) -> &Common {
        &self.common
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) {
        if let Some(path) =
            attempt(&puzzle, Strength::Step, reply, |control| self.lesson.path(&puzzle, control))
        {
            write(&puzzle, &path, reply);
        }
    }
}

fn write(puzzle: &Puzzle, path: &Path, reply: &mut Reply<'_, '_>) {
    let (grid, is_solved, style) =
        (line_of(puzzle, &path.grid), path.grid.is_full(), reply.style());
    if !is_solved {
        reply.raise(Status::Unanswered);
    }
    if style == Style::Json {
        return reply.json(&Explained {
            status: if is_solved { "solved" } else { "stuck" },
            solution: is_solved.then_some(&grid),
            grid: &grid,
            steps: path
                .steps
                .iter()
                .map(|step| StepJson::new(puzzle, step, Strength::Step))
                .collect(),
        });
    }
    for (index, step) in path.steps.iter().enumerate() {
        let line = Strength::Step.line(Wording::new(puzzle), step, style);
        let Some(trail) = step.trail else {
            reply.line(format_args!("{:3}. {line}", index + 1));
            continue;
        };
        // Crook numbers only his placements.
        let number = trail.number.map_or_else(String::new, |number| format!("{number}."));
        let line = match trail.path {
            0 => format!("{number:>4} {line}"),
            _ => format!("{number:>4} [{}] {line}", trail.colour()),
        };
        reply.line(if style == Style::Drawn { coloured(line, step) } else { line });
    }
    if style == Style::Drawn {
        draw_paths(puzzle, path, reply);
        reply.line(if is_solved { "solved" } else { "stuck: the method gets no further" });
    } else {
        reply.line(format_args!("{grid}{}", if is_solved { "" } else { " stuck" }));
    }
}
