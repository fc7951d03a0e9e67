//! The options that say what to generate.

use clap::Args;
use kagiru_generate::{Method, Order, Span, parse_pattern};
use kagiru_logic::Technique;
use kagiru_rating::{Level, Score};

use crate::{
    choice::{Symmetry, one_of, symmetries},
    status::Failure,
    whole::value_text,
};

#[derive(Args)]
#[command(next_help_heading = "Order")]
pub struct OrderArgs {
    /// The level
    #[arg(long, value_name = "L", value_parser = one_of(Level::ALL.map(|l| (l, l.name(), ""))))]
    level: Option<Level>,

    /// The rating on Sudoku Explainer's scale, such as 7.0..7.5, ..2.3 or 3.2
    #[arg(long, value_name = "A..B")]
    se: Option<Span<Score>>,

    /// A technique that finishes the puzzle where simpler ones cannot, such as x-wing
    #[arg(long, value_name = "TECHNIQUE")]
    needs: Option<Technique>,

    /// The number of clues, such as 22..26, ..24 or 30
    #[arg(long, value_name = "A..B")]
    clues: Option<Span<usize>>,

    /// The number of blanks, or a range
    #[arg(long, value_name = "N")]
    blanks: Option<Span<usize>>,

    /// The cells of the clues, with x for a clue and . for a blank, or a file that holds them
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    pattern: Option<String>,

    /// The symmetry of the clues: mirror is left to right, and flip is top to bottom
    #[arg(long, value_name = "S", value_parser = symmetries(), default_value = "none")]
    symmetry: Symmetry,

    /// Make a Wordoku with this word on the diagonal of its solution
    #[arg(long, value_name = "W")]
    word: Option<String>,

    /// Where the full grid comes from: a search, or Muneta's construction and shuffle
    #[arg(long, value_name = "M", default_value = "search")]
    #[arg(value_parser = one_of(Method::ALL.map(|method| (method, method.name(), ""))))]
    method: Method,

    /// Make full grids
    #[arg(long)]
    grids: bool,
}

impl OrderArgs {
    /// Adds the wishes to `rules`, for a board with this many cells.
    pub fn order(&self, rules: Order, cells: usize) -> Result<Order, Failure> {
        let read = |argument: &str| -> Result<Vec<bool>, Failure> {
            let text = value_text(argument)?;
            // A puzzle's file may hold more than its cells, such as a title or a solution.
            parse_pattern(&text, cells).or_else(|error| {
                let puzzle = kagiru_format::parse(&text, &Default::default()).map_err(|_| error)?;
                Ok(puzzle.givens().iter().map(|value| value.is_some()).collect())
            })
        };
        Ok(Order {
            level: self.level,
            scores: self.se.unwrap_or_default(),
            needs: self.needs,
            clues: self.clues.unwrap_or_default(),
            blanks: self.blanks.unwrap_or_default(),
            pattern: self.pattern.as_deref().map(read).transpose()?,
            symmetry: self.symmetry.0,
            word: self.word.clone(),
            method: self.method,
            is_full_grid: self.grids,
            ..rules
        })
    }
}
