use clap::Args;

use crate::status::{Failure, Status};

#[derive(Args)]
#[command(hide = true)]
pub struct Minimize {}

impl Minimize {
    pub fn run(self) -> Result<Status, Failure> {
        Err(Failure("this command is not built yet".to_owned()))
    }
}
