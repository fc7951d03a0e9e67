use clap::{Args, builder::TypedValueParser};
use kagiru::internal::{Lesson, Obstacle};
use kagiru_logic::{Method, Path, Wording};
use kagiru_model::{Control, Puzzle};
use serde::Serialize;

use crate::{
    args::Common,
    choice::one_of,
    output::Style,
    reply::{Reply, line_of},
    run::{PuzzleCommand, each_puzzle},
    status::{Failure, Status},
    teach::{Choices, Repertoire, StepJson, Strength, attempt, coloured, draw_paths, paragraphs},
};

/// Show every step from a puzzle to its solution, with the reasons
#[derive(Args)]
#[command(after_help = "Example: kagiru explain --essential puzzle.txt")]
pub struct Explain {
    /// How to choose the steps
    #[arg(long, value_parser = methods(), default_value = "simplest")]
    method: Route,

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

#[derive(Clone, Copy, PartialEq)]
enum Route {
    Pencil(Method),
    Rated,
}

fn methods() -> impl TypedValueParser<Value = Route> {
    let all = [Method::Simplest].into_iter().chain(Method::PAPERS);
    let rated = (Route::Rated, "se", "The steps behind the rating, each with its score");
    one_of(
        all.map(|method| (Route::Pencil(method), method.name(), method.summary())).chain([rated]),
    )
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum End {
    Solved,
    Stuck,
    Timeout,
}

#[derive(Serialize)]
struct Explained<'a> {
    status: End,
    solution: Option<&'a str>,
    grid: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    se: Option<f64>,
    steps: Vec<StepJson<'a>>,
}

impl Explain {
    pub fn run(mut self) -> Result<Status, Failure> {
        let method =
            if let Route::Pencil(method) = self.method { method } else { Method::Simplest };
        let (choices, is_rated) = (self.choices.under(Some(method))?, self.method == Route::Rated);
        let lesson = self.repertoire.lesson(method)?;
        self.lesson = Lesson { choices, is_rated, is_essential: self.essential, ..lesson };
        self.lesson.check().map_err(Failure)?;
        each_puzzle(&self)
    }
}

impl PuzzleCommand for Explain {
    fn common(&self) -> &Common {
        &self.common
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) {
        let work = |control: Control<'_>| match self.lesson.path(&puzzle, control) {
            Ok(path) if path.grid.is_full() => Ok((path, End::Solved)),
            Ok(path) => Ok((path, End::Stuck)),
            Err(Obstacle::CutShort(path)) => Ok((path, End::Timeout)),
            Err(obstacle) => Err(obstacle),
        };
        if let Some((path, end)) = attempt(&puzzle, Strength::Step, reply, work) {
            write(&puzzle, &path, end, reply);
        }
    }
}

fn write(puzzle: &Puzzle, path: &Path, end: End, reply: &mut Reply<'_, '_>) {
    let (grid, is_solved, style) = (line_of(puzzle, &path.grid), end == End::Solved, reply.style());
    if !is_solved {
        reply.raise(Status::Unanswered);
    }
    let scored =
        path.steps.iter().enumerate().filter_map(|(index, step)| Some((index, step.scoring?)));
    let hardest = scored.rev().max_by_key(|(_, scoring)| scoring.tenths);
    if style == Style::Json {
        return reply.json(&Explained {
            status: end,
            solution: is_solved.then_some(&grid),
            grid: &grid,
            se: hardest.filter(|_| is_solved).map(|(_, scoring)| scoring.value()),
            steps: path
                .steps
                .iter()
                .map(|step| StepJson::new(puzzle, step, Strength::Step))
                .collect(),
        });
    }
    for (index, step) in path.steps.iter().enumerate() {
        let line = paragraphs(Wording::new(puzzle), step, style);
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
    }
    if let Some((index, scoring)) = hardest.filter(|_| is_solved) {
        reply.line(format_args!("The hardest is step {}, at {:.1}.", index + 1, scoring.value()));
    }
    match (end, style) {
        (End::Solved, Style::Drawn) => reply.line("solved"),
        (End::Stuck, Style::Drawn) => reply.line("stuck: the method gets no further"),
        (End::Timeout, Style::Drawn) => reply.line("timeout: the time ran out here"),
        (End::Solved, _) => reply.line(grid),
        (End::Stuck, _) => reply.line(format_args!("{grid} stuck")),
        (End::Timeout, _) => reply.line("timeout"),
    }
}
