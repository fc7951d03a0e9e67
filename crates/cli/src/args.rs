//! The options that commands share.

use std::{
    ffi::OsString,
    num::NonZero,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use clap::{
    Args,
    builder::{PossibleValue, TypedValueParser},
};
pub use kagiru::internal::Shard;
use kagiru::internal::{Limits, default_threads};
use kagiru_format::{Format, ReadOptions, parse_regions, parse_symbols};
use kagiru_model::{Rule, Shape};

use crate::{status::Failure, whole::value_text};

/// The options of a command that answers each puzzle of its input.
#[derive(Args)]
pub struct Common {
    /// Files, `-`, puzzles or links [default: standard input]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<OsString>,

    /// Read this format, and do not detect it
    #[arg(long, value_name = "FORMAT", value_parser = formats(Format::can_read), help_heading = "Puzzle")]
    pub from: Option<Format>,

    #[command(flatten)]
    pub puzzle: PuzzleArgs,

    #[command(flatten)]
    pub run: RunArgs,
}

impl Common {
    /// Whether the output would replace one of the inputs.
    pub fn is_in_place(&self) -> bool {
        let output = self.run.output.as_ref().and_then(|path| path.canonicalize().ok());
        output.is_some_and(|output| {
            self.inputs
                .iter()
                .any(|input| Path::new(input).canonicalize().is_ok_and(|path| path == output))
        })
    }

    pub fn read_options(&self) -> Result<ReadOptions, Failure> {
        Ok(ReadOptions { format: self.from, ..self.puzzle.options()? })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleArgs {
    /// Rows and columns of a box: 3x3 is 9x9, and 2x3 is 6x6
    #[arg(long, value_name = "RxC")]
    shape: Option<Shape>,

    #[arg(long, value_name = "A,B", help = format!("Further rules: latin, {}", Rule::names().join(", ")))]
    rules: Vec<String>,

    /// The symbols in order, such as ADEHIKNST, 0-F or red,green,blue,gold
    #[arg(long, value_name = "TEXT")]
    symbols: Option<String>,

    /// Irregular regions in place of boxes: a label for each cell, or a file that holds them
    #[arg(long, value_name = "LABELS")]
    regions: Option<String>,
}

impl PuzzleArgs {
    /// Moves the rules that the generator lays out itself from `--rules` into an order.
    pub fn take_rules(&mut self, order: &mut kagiru_generate::Order) -> Result<(), Failure> {
        self.rules = vec![order.take_rules(&self.rules.join(","))?];
        Ok(())
    }

    pub fn options(&self) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions { shape: self.shape, ..ReadOptions::default() };
        self.rules.iter().try_for_each(|names| options.add_rules(names))?;
        options.symbols = self.symbols.as_deref().map(parse_symbols).transpose()?;
        if let Some(labels) = &self.regions {
            options.regions = Some(parse_regions(&value_text(labels)?)?);
        }
        options.check()?;
        Ok(options)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Run")]
pub struct RunArgs {
    /// Write one JSON object for each puzzle
    #[arg(long)]
    pub json: bool,

    /// Write to this file, which is replaced whole when the run ends
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<NonZero<usize>>)]
    threads: Option<NonZero<usize>>,

    /// Take only puzzles K, K+N, K+2N and so on, with K from 1
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    pub shard: Shard,

    /// The time limit for each puzzle
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
}

impl RunArgs {
    pub fn threads(&self) -> usize {
        const MOST: usize = 1024;
        self.threads.map_or_else(default_threads, NonZero::get).min(MOST)
    }

    pub fn limits(&self) -> Limits {
        Limits { timeout: self.timeout, stop: None }
    }
}

/// The formats that pass a test, so that help lists them and a slip gets a suggestion.
pub fn formats(is_wanted: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let named = |format: &Format| PossibleValue::new(format.name()).aliases(format.aliases());
    let names = Format::ALL.iter().filter(|&&format| is_wanted(format)).map(named);
    clap::builder::PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

/// Whether the format of `--to` says where regions and groups lie, so that they may move.
pub fn holds_rules(format: Option<Format>) -> bool {
    !matches!(format, None | Some(Format::Line | Format::Grid))
}

/// Parses one of the `NonZero` types, with a message that users can follow.
pub fn positive<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| "it must be a whole number of at least 1".to_owned())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("it must be a number of seconds above 0, such as 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
