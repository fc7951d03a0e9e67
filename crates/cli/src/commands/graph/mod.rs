mod colour;
mod export;
mod info;
mod mincut;
mod polynomial;
mod subject;

use clap::{Args, Subcommand};

use crate::status::{Failure, Status};

/// Treat a puzzle, a DIMACS file or a map as a graph: colours, polynomials and cuts
#[derive(Args)]
#[command(after_help = "Example: kagiru graph info --shape 3x3")]
pub struct Graph {
    #[command(subcommand)]
    question: Question,
}

#[derive(Subcommand)]
enum Question {
    Info(info::Info),
    #[command(alias = "color")]
    Colour(colour::Colour),
    Polynomial(polynomial::Polynomial),
    Mincut(mincut::Mincut),
    Export(export::Export),
}

impl Graph {
    pub fn run(self) -> Result<Status, Failure> {
        match self.question {
            Question::Info(question) => question.run(),
            Question::Colour(question) => question.run(),
            Question::Polynomial(question) => question.run(),
            Question::Mincut(question) => question.run(),
            Question::Export(question) => question.run(),
        }
    }
}
