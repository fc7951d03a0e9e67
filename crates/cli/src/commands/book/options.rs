//! The options that describe a book. They are the keys of a manifest, and override them.

use clap::Args;
use kagiru::book::internal::{Description, Section};
use kagiru_format::Format;

use crate::{args::formats, status::Failure, whole::value_text};

#[derive(Args)]
#[command(next_help_heading = "Front matter")]
pub struct FrontArgs {
    /// The title [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// The subtitle
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,

    /// The author
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,

    /// The small print behind the title page, such as the copyright and the ISBN
    #[arg(long, value_name = "TEXT")]
    imprint: Option<String>,

    /// Text to stand before the rules
    #[arg(long, value_name = "TEXT")]
    introduction: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Pages")]
pub struct PageArgs {
    /// A4, A5, Letter or any size in mm, cm, in or pt, such as 6x9in [default: A4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<String>,

    /// 1, 2, 4 or 6 puzzles a page [default: as many as leave room to write, up to 4]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,

    /// 1, 2, 4, 6, 9 or 12 solutions a page [default: as many as are easy to read]
    #[arg(long, value_name = "N")]
    solutions_per_page: Option<usize>,

    /// Set the text in 16 points, and keep the grids large
    #[arg(long)]
    large_print: bool,

    /// The margin on every side, such as 15mm or 0.5in [default: to suit the paper]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<String>,

    /// What the margin at the spine has more [default: to suit the thickness]
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<String>,

    /// Use coloured ink where a variant has it, and not only black and grey
    #[arg(long, alias = "color")]
    colour: bool,

    /// Do not rate the puzzles or print their levels
    #[arg(long)]
    no_levels: bool,
}

/// What holds for the puzzles of the inputs and the order. A manifest says it for each section.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Puzzle")]
pub struct SectionArgs {
    /// Sort the puzzles into a section for each level
    #[arg(long)]
    by_level: bool,

    /// Read this format, and do not detect it
    #[arg(long, value_name = "FORMAT", value_parser = formats(Format::can_read))]
    from: Option<Format>,

    /// Rows and columns of a box: 3x3 is 9x9, and 2x3 is 6x6
    #[arg(long, value_name = "RxC")]
    shape: Option<String>,

    /// Further rules, as for `solve` and `generate`
    #[arg(long, value_name = "A,B")]
    rules: Vec<String>,

    /// The symbols in order, such as ADEHIKNST or 0-F
    #[arg(long, value_name = "TEXT")]
    symbols: Option<String>,

    /// Irregular regions in place of boxes: a label for each cell, or a file that holds them
    #[arg(long, value_name = "LABELS")]
    regions: Option<String>,
}

/// Puts each option that was given in the place of its key.
macro_rules! overrule {
    ($description:ident: $($($path:ident).+ = $value:expr),+ $(,)?) => {$(
        if let Some(value) = $value {
            $description.$($path).+ = Some(value);
            $description.origin.forget(&[$(stringify!($path)),+].join("."));
        }
    )+};
}

impl FrontArgs {
    pub fn apply(self, description: &mut Description) {
        overrule!(description:
            title = self.title,
            subtitle = self.subtitle,
            author = self.author,
            imprint = self.imprint,
            introduction = self.introduction,
        );
    }
}

impl PageArgs {
    pub fn apply(self, description: &mut Description) {
        if self.per_page.is_some() {
            description.sections.iter_mut().for_each(|section| section.per_page = None);
        }
        overrule!(description:
            layout.paper = self.paper,
            layout.per_page = self.per_page,
            layout.solutions_per_page = self.solutions_per_page,
            layout.large_print = self.large_print.then_some(true),
            layout.margin = self.margin,
            layout.gutter = self.gutter,
            layout.colour = self.colour.then_some(true),
            layout.levels = self.no_levels.then_some(false),
        );
    }
}

impl SectionArgs {
    /// A section with these options and no puzzles.
    pub fn section(self) -> Result<Section, Failure> {
        Ok(Section {
            by_level: self.by_level.then_some(true),
            from: self.from.map(|format| format.name().to_owned()),
            shape: self.shape,
            rules: (!self.rules.is_empty()).then(|| self.rules.join(",")),
            symbols: self.symbols,
            regions: self.regions.as_deref().map(value_text).transpose()?,
            ..Section::default()
        })
    }
}
