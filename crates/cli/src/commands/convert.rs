use clap::Args;
use kagiru::report::written;
use kagiru_format::Format;
use kagiru_model::Puzzle;
use serde_json::json;

use crate::{
    args::{Common, formats},
    output::Style,
    reply::Reply,
    run::PuzzleCommand,
};

/// Write puzzles in another format
#[derive(Args)]
#[command(after_help = "Example: kagiru convert --to json --rules diagonal puzzle.txt")]
pub struct Convert {
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = formats(Format::can_write))]
    to: Format,

    #[command(flatten)]
    common: Common,
}

impl PuzzleCommand for Convert {
    fn common(&self) -> &Common {
        &self.common
    }

    fn format(&self) -> Option<Format> {
        Some(self.to)
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) {
        if reply.style() != Style::Json {
            return reply.formatted(puzzle);
        }
        match written(&puzzle, self.to) {
            Ok(text) => {
                reply.json(&json!({"status": "converted", "puzzle": text.trim_end_matches('\n')}));
            }
            Err(error) => reply.refuse(error),
        }
    }
}
