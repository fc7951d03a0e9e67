//! `kagiru book`.

use crate::status::{Failure, Status};

/// Make a print-ready PDF of puzzles
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Book {}

impl Book {
    pub fn run(self) -> Result<Status, Failure> {
        Err(Failure("this command is not available".to_owned()))
    }
}
