//! `kagiru render`.

use crate::status::{Failure, Status};

/// Draw a puzzle, a step or a picture of the mathematics
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Render {}

impl Render {
    pub fn run(self) -> Result<Status, Failure> {
        Err(Failure("this command is not available".to_owned()))
    }
}
