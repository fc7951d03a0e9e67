//! One module for each command.

mod check;
mod convert;
mod count;
mod explain;
mod generate;
mod hint;
mod solve;
mod techniques;

use clap::Subcommand;

pub use self::check::write_diagnosis;
use crate::{
    run::each_puzzle,
    status::{Failure, Status, complain},
};

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Check(check::Check),
    Convert(convert::Convert),
    Hint(hint::Hint),
    Explain(explain::Explain),
    Techniques(techniques::Techniques),
    Generate(generate::Generate),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Convert(command) => each_puzzle(&command),
            Self::Hint(command) => each_puzzle(&command),
            Self::Explain(command) => command.run(),
            Self::Techniques(command) => command.run(),
            Self::Generate(command) => command.run(),
        }
    }
}

/// The seed that was given, or else a fresh one, which is reported so that the run can be repeated.
fn seed_or_drawn(seed: Option<u64>) -> Result<u64, Failure> {
    if let Some(seed) = seed {
        return Ok(seed);
    }
    // Short enough to type, and for JavaScript's numbers.
    let seed = getrandom::u64().map_err(|error| Failure(error.to_string()))? >> 16;
    complain(&format!("seed {seed}"));
    Ok(seed)
}
