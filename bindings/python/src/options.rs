//! Keyword arguments, which arrive as the command line would spell them.

use std::{collections::HashMap, fmt::Display, str::FromStr};

use kagiru_format::{ReadError, ReadOptions, parse_regions, parse_symbols};
use pyo3::prelude::*;

pyo3::import_exception!(kagiru._errors, InvalidInput);

pub fn invalid(argument: &str, cause: impl Display) -> PyErr {
    InvalidInput::new_err((format!("{argument}: {cause}"), argument.to_owned()))
}

/// For options that do not go together, which the cause names.
pub fn refused(cause: impl Display) -> PyErr {
    InvalidInput::new_err(cause.to_string())
}

pub fn unreadable(argument: &str, error: &ReadError) -> PyErr {
    let place = match (error.line, error.column) {
        (Some(line), Some(column)) => format!("line {line}, column {column}: "),
        (Some(line), None) => format!("line {line}: "),
        _ => String::new(),
    };
    let message = format!("{argument}: {place}{error}");
    InvalidInput::new_err((message, argument.to_owned(), error.line, error.column))
}

#[derive(FromPyObject)]
pub struct Spelt(HashMap<String, String>);

impl Spelt {
    /// Each option is given out once.
    pub fn read<T, E: Display>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        self.0.remove(name).as_deref().map(parse).transpose().map_err(|cause| invalid(name, cause))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&mut self, name: &str) -> PyResult<Option<T>> {
        self.read(name, str::parse)
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.0.remove(name).is_some()
    }

    pub fn choice<T>(
        &mut self,
        name: &str,
        choices: impl IntoIterator<Item = (T, &'static str)>,
    ) -> PyResult<Option<T>> {
        let (values, names): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        self.read(name, |given| {
            let found = names.iter().zip(values).find(|&(&own, _)| own == given);
            found.map(|(_, value)| value).ok_or_else(|| {
                format!("no {name} is called `{given}`; the choices are {}", names.join(", "))
            })
        })
    }

    /// What a text does not say about its puzzle.
    pub fn board(&mut self) -> PyResult<ReadOptions> {
        let mut options = ReadOptions {
            format: self.parsed("from_")?,
            shape: self.parsed("shape")?,
            regions: self.read("regions", parse_regions)?,
            symbols: self.read("symbols", parse_symbols)?,
            ..ReadOptions::default()
        };
        self.read("rules", |names| options.add_rules(names))?;
        options.check().map_err(refused)?;
        Ok(options)
    }
}
