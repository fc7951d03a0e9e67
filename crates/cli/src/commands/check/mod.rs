mod drawn;

use std::num::NonZero;

use clap::Args;
use kagiru::{
    internal::{DIAGNOSIS_TIME, Limits},
    report::Checked,
};
use kagiru_format::{ReadOptions, Reader};
use kagiru_model::{Boxes, Control, Puzzle, Rule};
use kagiru_search::{
    Found, Solutions,
    diagnose::{DEFAULT_LIMIT, Finding, diagnose},
};

use crate::{
    args::{Common, contents, positive},
    output::Style,
    reply::Reply,
    run::{PuzzleCommand, each_puzzle},
    status::{Failure, Status},
};

/// Say whether each puzzle has one solution, and which cells to look at if it has not
#[derive(Args)]
#[command(after_help = "Example: kagiru check puzzle.txt --progress my-grid.txt")]
pub struct Check {
    /// A player's grid or pencil marks, or a file that holds them. Its mistakes are named
    #[arg(long, value_name = "GRID")]
    progress: Option<String>,

    /// Count at most this many solutions [default: 1000]
    #[arg(long, value_name = "N", value_parser = positive::<NonZero<u64>>)]
    limit: Option<NonZero<u64>>,

    #[command(flatten)]
    common: Common,

    /// What `progress` holds or names.
    #[arg(skip)]
    played: Option<Vec<u8>>,
}

impl Check {
    pub fn run(mut self) -> Result<Status, Failure> {
        self.played = self.progress.as_deref().map(contents).transpose()?;
        each_puzzle(&self)
    }
}

impl PuzzleCommand for Check {
    fn common(&self) -> &Common {
        &self.common
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) {
        let puzzle = match &self.played {
            None => puzzle,
            Some(bytes) => match with_progress(puzzle, bytes) {
                Ok(puzzle) => puzzle,
                Err(cause) => return reply.refuse(format!("--progress: {cause}")),
            },
        };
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
        reply.raise(Status::Unanswered);
        return match reply.style() {
            Style::Json => reply.json(&serde_json::json!({"status": "timeout"})),
            _ => reply.word("timeout"),
        };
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

/// The puzzle with the cells and marks of a file's `bytes` as its player's. Those may repeat the givens.
fn with_progress(puzzle: Puzzle, bytes: &[u8]) -> Result<Puzzle, String> {
    let (board, setup) = (puzzle.board(), puzzle.layout().setup());
    let options = ReadOptions {
        shape: setup.boxes.shape(),
        latin: !matches!(setup.boxes, Boxes::Regular(_)),
        rules: setup
            .rules
            .iter()
            .filter(|rule| {
                rule.needs_cube() || rule.needs_values_from_zero() || **rule == Rule::Samurai
            })
            .cloned()
            .collect(),
        symbols: Some(puzzle.symbols().clone()),
        ..ReadOptions::default()
    };
    let record = Reader::new(bytes, options).next_record().map_err(|error| error.to_string())?;
    let played = record.ok_or("there is no grid")?.map_err(|error| error.to_string())?.puzzle;
    if played.board() != board {
        return Err(format!(
            "it has {} cells, but the puzzle has {}",
            played.board().cell_count(),
            board.cell_count()
        ));
    }
    let mut draft = puzzle.into_draft();
    let mut entries = kagiru_model::Grid::blank(board.cell_count());
    for (cell, value) in
        played.givens().filled().chain(played.entries().into_iter().flat_map(|e| e.filled()))
    {
        match draft.givens.get(cell) {
            None => entries.set(cell, Some(value)),
            Some(given) if given == value => {}
            Some(given) => {
                let [played, given] = [value, given].map(|value| draft.symbols.symbol(value));
                return Err(format!(
                    "{} holds {played}, but the puzzle gives {given} there",
                    board.name(cell)
                ));
            }
        }
    }
    draft.entries = Some(entries);
    if !draft.marks_are_givens {
        draft.marks = played.marks().cloned();
    }
    draft.finish().map_err(|error| error.to_string())
}
