mod drawn;

use std::num::NonZero;

use clap::Args;
use kagiru::{
    internal::{DIAGNOSIS_TIME, Limits},
    report::Checked,
};
use kagiru_model::{Control, Puzzle};
use kagiru_search::{
    Found, Solutions,
    diagnose::{DEFAULT_LIMIT, Finding, diagnose},
};

use crate::{
    args::{Common, positive},
    output::Style,
    played::Played,
    reply::Reply,
    run::{PuzzleCommand, each_puzzle},
    status::{Failure, Status},
};

/// Say whether each puzzle has one solution, and which cells to look at if it has not
#[derive(Args)]
#[command(after_help = "Example: kagiru check puzzle.txt --progress my-grid.txt")]
pub struct Check {
    #[command(flatten)]
    played: Played,

    /// Count at most this many solutions [default: 1000]
    #[arg(long, value_name = "N", value_parser = positive::<NonZero<u64>>)]
    limit: Option<NonZero<u64>>,

    #[command(flatten)]
    common: Common,
}

impl Check {
    pub fn run(mut self) -> Result<Status, Failure> {
        self.played.read()?;
        each_puzzle(&self)
    }
}

impl PuzzleCommand for Check {
    fn common(&self) -> &Common {
        &self.common
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) {
        let Some(puzzle) = self.played.add_to(puzzle, reply) else { return };
        reply.context.within_limits(|control| {
            let found = Solutions::new(&puzzle).tally(2, control);
            reply.warn_of(&puzzle, &found);
            write_diagnosis(
                &puzzle,
                &found,
                self.limit.map_or(DEFAULT_LIMIT, NonZero::get),
                control,
                reply,
            );
        });
    }
}

/// Writes what `check` says about a puzzle, given what a search for two solutions has `found`.
pub fn write_diagnosis(
    puzzle: &Puzzle,
    found: &Found,
    limit: u64,
    control: Control<'_>,
    reply: &mut Reply<'_, '_>,
) {
    if found.stopped {
        return reply.timeout();
    }
    let diagnosis = match reply.context.limits.timeout {
        Some(_) => diagnose(puzzle, found, limit, control),
        None => Limits { timeout: Some(DIAGNOSIS_TIME), stop: None }
            .run(|control| diagnose(puzzle, found, limit, control)),
    };
    if !matches!(diagnosis.finding, Finding::Unique(_)) || !diagnosis.is_complete {
        reply.raise(Status::Unanswered);
    }
    let reasons = diagnosis.reasons(puzzle);
    match reply.style() {
        Style::Json => reply.json(&Checked::new(puzzle, &diagnosis)),
        Style::Drawn => drawn::write(puzzle, &diagnosis, &reasons, reply),
        _ => reply.word(&format!("{} {}", diagnosis.verdict(), reasons.join("; "))),
    }
}
