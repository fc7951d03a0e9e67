//! The values of `solve --method`.

use clap::builder::TypedValueParser;
use kagiru_logic as logic;

use crate::choice::one_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Search,
    Backtrack,
    WelshPowell,
    Dsatur,
    Colouring,
    Lp,
    Pencil(logic::Method),
}

impl Method {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let own = [
            (Self::Search, "search", "The fastest way for each puzzle"),
            (Self::Backtrack, "backtrack", "Singles and guesses, with a count of dead ends"),
            (Self::WelshPowell, "welsh-powell", "Greedy colouring by degree; it may get stuck"),
            (Self::Dsatur, "dsatur", "Greedy colouring by saturation; it may get stuck"),
            (Self::Colouring, "colouring", "DSATUR with backtracking"),
            (Self::Lp, "lp", "The linear programme, with branches on fractional variables"),
        ];
        let pencil = logic::Method::PAPERS.map(|m| (Self::Pencil(m), m.name(), m.summary()));
        one_of(own.into_iter().chain(pencil))
    }

    pub fn with_pencil(self) -> Option<logic::Method> {
        if let Self::Pencil(method) = self { Some(method) } else { None }
    }
}
