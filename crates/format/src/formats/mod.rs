//! One module a format. Each has a `CODEC`, and one line in the list below.

use std::{fmt, str::FromStr};

use kagiru_model::Puzzle;

use crate::OptionError;

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident => $module:ident,)*) => {
        /// A way to write puzzles down.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $variant,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) const fn codec(self) -> &'static Codec {
                match self {
                    $(Self::$variant => &$module::CODEC,)*
                }
            }
        }
    };
}

pub(crate) mod grid;
pub(crate) mod line;

formats! {
    /// The cells in row order on one line.
    Line => line,
    /// A line for each row.
    Grid => grid,
}

/// How a format is told, read and written.
pub(crate) struct Codec {
    pub name: &'static str,
    pub read: &'static [Reading],
    pub write: Option<Writing>,
}

pub(crate) enum Reading {
    /// As cells on one line, by the `text` module.
    Cells,
    /// As rows of cells, by the `text` module.
    Rows,
}

pub(crate) struct Writing {
    /// Gives a puzzle's text without the last newline, or names what the format cannot hold.
    pub puzzle: fn(&Puzzle) -> Result<String, String>,
    pub header: &'static str,
    pub between: &'static str,
    pub footer: &'static str,
}

impl Writing {
    /// Puzzles that follow each other with only `between` between them.
    const fn each(
        puzzle: fn(&Puzzle) -> Result<String, String>,
        between: &'static str,
    ) -> Option<Self> {
        Some(Self { puzzle, header: "", between, footer: "" })
    }
}

impl Format {
    /// Its name in `--from` and `--to`.
    pub const fn name(self) -> &'static str {
        self.codec().name
    }

    /// Whether puzzles can be read from it.
    pub const fn can_read(self) -> bool {
        !self.codec().read.is_empty()
    }

    /// Whether puzzles can be written in it.
    pub const fn can_write(self) -> bool {
        self.codec().write.is_some()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Self, OptionError> {
        let formats = || Self::ALL.iter().copied();
        formats().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = formats().map(Self::name).collect::<Vec<_>>().join(", ");
            OptionError::new(format!("unknown format `{name}`; the formats are {names}"))
        })
    }
}
