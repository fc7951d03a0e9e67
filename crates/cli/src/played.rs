//! The option that gives a player's own grid.

use clap::Args;
use kagiru::internal::with_progress_in;
use kagiru_model::Puzzle;

use crate::{reply::Reply, status::Failure, whole::value_bytes};

#[derive(Args)]
pub struct Played {
    /// A player's grid or pencil marks, or a file that holds them. Its mistakes are named
    #[arg(long, value_name = "GRID")]
    progress: Option<String>,

    /// What `progress` holds or names.
    #[arg(skip)]
    bytes: Option<Vec<u8>>,
}

impl Played {
    pub fn read(&mut self) -> Result<(), Failure> {
        self.bytes = self.progress.as_deref().map(value_bytes).transpose()?;
        Ok(())
    }

    /// The puzzle with the player's entries and marks. If they do not fit it, that is the reply.
    pub fn add_to(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Option<Puzzle> {
        let Some(bytes) = &self.bytes else { return Some(puzzle) };
        let played = with_progress_in(&puzzle, bytes);
        played.map_err(|cause| reply.refuse(format!("--progress: {cause}"))).ok()
    }
}
