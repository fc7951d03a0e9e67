use clap::Args;
use kagiru_logic::{Markup, Wording};
use kagiru_model::{Control, Puzzle};
use serde::Serialize;

use crate::{
    args::Common,
    output::Style,
    reply::Reply,
    run::PuzzleCommand,
    status::Status,
    teach::{Repertoire, StepJson, Strength, attempt, draw_step},
};

/// Give the simplest next step from a player's entries and marks, or point out a mistake
#[derive(Args)]
#[command(after_help = "Example: kagiru hint --strength 1 game.sdk")]
pub struct Hint {
    /// How much to give away
    #[arg(long, value_enum, value_name = "N", default_value = "3")]
    strength: Strength,

    /// List every step that is available, from the simplest
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    repertoire: Repertoire,

    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Hinted<'a> {
    status: &'static str,
    steps: Vec<StepJson<'a>>,
}

impl PuzzleCommand for Hint {
    fn common(&self) -> &Common {
        &self.common
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) {
        let (lesson, style) = (self.repertoire.lesson(), reply.style());
        let work = |control: Control<'_>| lesson.hints(&puzzle, self.all, control);
        let Some(steps) = attempt(&puzzle, self.strength, reply, work) else { return };
        let status = if !steps.is_empty() {
            "found"
        } else if Markup::new(&puzzle).grid().is_full() {
            "solved"
        } else {
            reply.raise(Status::Unanswered);
            "stuck"
        };
        if style == Style::Json {
            let steps =
                steps.iter().map(|step| StepJson::new(&puzzle, step, self.strength)).collect();
            return reply.json(&Hinted { status, steps });
        }
        match &steps[..] {
            [] if style == Style::Drawn && status == "stuck" => {
                reply.line("stuck: none of these techniques applies")
            }
            [] => reply.line(status),
            [step] if style == Style::Drawn && self.strength == Strength::Step => {
                draw_step(&puzzle, step, reply)
            }
            _ => {}
        }
        for step in &steps {
            reply.line(self.strength.line(Wording::new(&puzzle), step, style));
        }
    }
}
