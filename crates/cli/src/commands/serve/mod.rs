//! `kagiru serve`.

use crate::status::{Failure, Status};

/// Open a page to play, study and set puzzles in
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Serve {}

impl Serve {
    pub fn run(self) -> Result<Status, Failure> {
        Err(Failure("this command is not available".to_owned()))
    }
}
