//! Options whose values are listed by a library.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use kagiru_model::PatternSymmetry;

/// Parses one of some values, each with its name and its help, which may be empty.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (T, &'static str, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    let listed = choices.iter().map(|&(_, name, help)| match help {
        "" => PossibleValue::new(name),
        _ => PossibleValue::new(name).help(help),
    });
    PossibleValuesParser::new(listed).map(move |given| {
        let chosen = choices.iter().find(|(_, name, _)| *name == given);
        chosen.expect("only listed names get this far").0.clone()
    })
}

/// The value of `--symmetry`. It is no plain `Option`, as clap would then take it as left out.
#[derive(Clone, Copy)]
pub struct Symmetry(pub Option<PatternSymmetry>);

pub fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    one_of(PatternSymmetry::choices().map(|(symmetry, name)| (Symmetry(symmetry), name, "")))
}
