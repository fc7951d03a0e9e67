use clap::Args;
use kagiru::{
    internal::{Lesson, Route},
    report::{End, Explained, Strength},
};
use kagiru_logic::{Path, Wording};
use kagiru_model::{Control, Puzzle};

use crate::{
    args::Common,
    choice::one_of,
    output::Style,
    played::Played,
    reply::{Reply, line_of},
    run::{PuzzleCommand, each_puzzle},
    status::{Failure, Status},
    teach::{Choices, Repertoire, attempt, coloured, draw_paths, paragraphs},
};

/// Show every step from a puzzle to its solution, with the reasons
#[derive(Args)]
#[command(after_help = "Example: kagiru explain --essential puzzle.txt")]
pub struct Explain {
    /// How to choose the steps
    #[arg(long, value_parser = one_of(Route::all()), default_value = "simplest")]
    method: Route,

    /// Leave out the eliminations that no later placement needs
    #[arg(long)]
    essential: bool,

    #[command(flatten)]
    played: Played,

    #[command(flatten)]
    repertoire: Repertoire,

    #[command(flatten)]
    choices: Choices,

    #[command(flatten)]
    common: Common,

    #[arg(skip)]
    lesson: Lesson,
}

impl Explain {
    pub fn run(mut self) -> Result<Status, Failure> {
        self.lesson = self.repertoire.path(self.method, &self.choices, self.essential)?;
        self.played.read()?;
        each_puzzle(&self)
    }
}

impl PuzzleCommand for Explain {
    fn common(&self) -> &Common {
        &self.common
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) {
        let Some(puzzle) = self.played.add_to(puzzle, reply) else { return };
        let work = |control: Control<'_>| self.lesson.ended_path(&puzzle, control);
        if let Some((path, end)) = attempt(&puzzle, Strength::Step, reply, work) {
            write(&puzzle, &path, end, reply);
        }
    }
}

fn write(puzzle: &Puzzle, path: &Path, end: End, reply: &mut Reply<'_, '_>) {
    if end != End::Solved {
        reply.raise(Status::Unanswered);
    }
    if reply.style() == Style::Json {
        return reply.json(&Explained::new(puzzle, path, end));
    }
    let (grid, style) = (line_of(puzzle, &path.grid), reply.style());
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
    if let Some((index, scoring)) = Explained::hardest(path, end) {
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
