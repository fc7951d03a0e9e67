use clap::Args;
use kagiru::{
    internal::{Extent, Lesson},
    report::{Hinted, Strength},
};
use kagiru_logic::{Method, Step, Wording, novel_steps};
use kagiru_model::{Control, Puzzle};

use crate::{
    args::Common,
    choice::one_of,
    output::Style,
    played::Played,
    reply::Reply,
    run::{PuzzleCommand, each_puzzle},
    status::{Failure, Status},
    teach::{Repertoire, attempt, draw_step, step_text},
};

/// Give the simplest next step from a player's entries and marks, or point out a mistake
#[derive(Args)]
#[command(after_help = "Example: kagiru hint --strength 1 game.sdk")]
pub struct Hint {
    /// How much to give away
    #[arg(long, value_parser = one_of(Strength::ALL), value_name = "N", default_value = "3")]
    strength: Strength,

    /// List every step that is available, from the simplest
    #[arg(long)]
    all: bool,

    /// Go on until a cell is filled, for a player who keeps no marks
    #[arg(long, conflicts_with = "all")]
    to_placement: bool,

    #[command(flatten)]
    played: Played,

    #[command(flatten)]
    repertoire: Repertoire,

    #[command(flatten)]
    common: Common,

    #[arg(skip)]
    lesson: Lesson,
}

impl Hint {
    pub fn run(mut self) -> Result<Status, Failure> {
        self.lesson = self.repertoire.lesson(Method::Simplest)?;
        self.played.read()?;
        each_puzzle(&self)
    }

    fn extent(&self) -> Extent {
        match (self.all, self.to_placement) {
            (true, _) => Extent::All,
            (_, true) => Extent::ToPlacement,
            _ => Extent::One,
        }
    }

    fn show_on_terminal(&self, puzzle: &Puzzle, steps: &[Step], reply: &mut Reply<'_, '_>) {
        // The general techniques restate the simple ones thousands of times.
        let is_folded = self.all && self.lesson.techniques.is_none();
        let shown =
            if is_folded { novel_steps(steps, puzzle.layout()) } else { steps.iter().collect() };
        if let ([step], Strength::Step) = (&shown[..], self.strength) {
            draw_step(puzzle, step, reply);
        }
        for step in &shown {
            reply.line(step_text(Wording::new(puzzle), step, self.strength, Style::Drawn));
        }
        if shown.len() < steps.len() {
            reply.line(format_args!(
                "{} harder steps conclude nothing more. --technique or a pipe lists them.",
                steps.len() - shown.len()
            ));
        }
        let fills_nothing = steps.iter().all(|step| step.placements.is_empty());
        if !self.all && fills_nothing && puzzle.marks().is_none() {
            reply.line("This fills no cell. --to-placement goes on until a step does.");
        }
    }
}

impl PuzzleCommand for Hint {
    fn common(&self) -> &Common {
        &self.common
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) {
        let Some(puzzle) = self.played.add_to(puzzle, reply) else { return };
        let style = reply.style();
        let work = |control: Control<'_>| self.lesson.hints(&puzzle, self.extent(), control);
        let Some(steps) = attempt(&puzzle, self.strength, reply, work) else { return };
        let status = Hinted::status(&puzzle, &steps);
        if status == "stuck" {
            reply.raise(Status::Unanswered);
        }
        match style {
            Style::Json => reply.json(&Hinted::new(&puzzle, &steps, self.strength)),
            Style::Drawn if status == "stuck" => {
                reply.line("stuck: these techniques get no further")
            }
            _ if steps.is_empty() => reply.line(status),
            Style::Drawn => self.show_on_terminal(&puzzle, &steps, reply),
            _ => {
                let line = |step| step_text(Wording::new(&puzzle), step, self.strength, style);
                let lines: Vec<_> = steps.iter().map(line).collect();
                reply.line(lines.join(if self.all { "\n" } else { " " }));
            }
        }
    }
}
