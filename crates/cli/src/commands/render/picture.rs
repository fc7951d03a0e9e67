//! The options that say what is drawn, and how.

use std::num::NonZero;

use clap::{ArgGroup, Args, builder::TypedValueParser};
use kagiru::internal::{
    Colourer, Lesson, Route,
    picture::{CAPTIONS, MOST_NODES, PictureOptions, Subject},
};
use kagiru_render::{Caption, Detail};

use crate::{
    args::positive,
    choice::one_of,
    status::Failure,
    teach::{Choices, Repertoire},
    whole::value_text,
};

#[derive(Args)]
#[command(group = ArgGroup::new("subject").args(SUBJECTS), next_help_heading = "Subject")]
pub struct PictureArgs {
    /// Fill in the solution
    #[arg(long)]
    solution: bool,

    /// Draw the simplest next step
    #[arg(long)]
    hint: bool,

    /// Only tint where to look for the next step
    #[arg(long)]
    nudge: bool,

    /// Draw this step of the explanation, from 1
    #[arg(long, value_name = "N", value_parser = positive::<NonZero<usize>>)]
    step: Option<NonZero<usize>>,

    /// Draw every step with its words, as a PDF
    #[arg(long)]
    pub explain: bool,

    /// Draw the grid that the method reaches; with crook, its numbers and coloured paths
    #[arg(long)]
    path: bool,

    /// Draw the graph with a colouring
    #[arg(long)]
    graph: bool,

    /// Draw a solution as a lattice of rows, columns and values
    #[arg(long)]
    lattice: bool,

    /// Draw the fractional cells of the linear programme
    #[arg(long, visible_alias = "lp")]
    fractions: bool,

    /// Draw the search tree of backtracking
    #[arg(long)]
    tree: bool,

    /// How to choose the steps, or to colour the graph
    #[arg(long, value_parser = ways(), help_heading = "Details")]
    method: Option<Way>,

    #[command(flatten, next_help_heading = "Details")]
    repertoire: Repertoire,

    #[command(flatten, next_help_heading = "Details")]
    choices: Choices,

    /// Leave out the eliminations that no later placement needs
    #[arg(long, help_heading = "Details")]
    essential: bool,

    /// Turn the lattice [default: 27]
    #[arg(long, value_name = "DEGREES", value_parser = degrees, allow_negative_numbers = true, help_heading = "Details")]
    yaw: Option<f32>,

    /// Look down on the lattice [default: 19]
    #[arg(long, value_name = "DEGREES", value_parser = degrees, allow_negative_numbers = true, help_heading = "Details")]
    pitch: Option<f32>,

    /// For the fractions, take the vertex that is best for a random objective
    #[arg(long, value_name = "N", conflicts_with = "point", help_heading = "Details")]
    seed: Option<u64>,

    /// For the fractions, take this point or the one in this file: an entry such as 8, 2/5 or
    /// 2:1/3+5:2/3 for each cell
    #[arg(long, value_name = "POINT", help_heading = "Details")]
    point: Option<String>,

    /// Draw so many nodes of the tree [default: 120]
    #[arg(long, value_name = "N", help_heading = "Details")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_NODES as i64))]
    nodes: Option<u16>,

    /// Show the candidates of each blank cell
    #[arg(long, help_heading = "Look")]
    candidates: bool,

    /// Number the rows and columns
    #[arg(long, help_heading = "Look")]
    coordinates: bool,

    /// Use black, white and greys alone
    #[arg(long, visible_alias = "black-and-white", help_heading = "Look")]
    monochrome: bool,

    /// Make digits larger and lines heavier
    #[arg(long, help_heading = "Look")]
    large_print: bool,

    /// Leave out the title and the author
    #[arg(long, help_heading = "Look")]
    no_heading: bool,

    /// What to write below the picture
    #[arg(long, value_name = "KIND", default_value = "key", help_heading = "Look", value_parser = one_of(CAPTIONS))]
    caption: Caption,
}

const SUBJECTS: [&str; 10] = [
    "solution",
    "hint",
    "nudge",
    "step",
    "explain",
    "path",
    "graph",
    "lattice",
    "fractions",
    "tree",
];

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Path(Route),
    Colouring(Colourer),
}

fn ways() -> impl TypedValueParser<Value = Way> {
    let paths = Route::all().map(|(route, name, help)| (Way::Path(route), name, help));
    one_of(paths.chain(Colourer::ALL.map(|(how, name, help)| (Way::Colouring(how), name, help))))
}

fn degrees(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|angle: &f32| angle.is_finite())
        .ok_or("it must be an angle, such as 30")
}

impl PictureArgs {
    pub fn options(&self) -> Result<PictureOptions, Failure> {
        let (lesson, usual) = (self.lesson()?, PictureOptions::default());
        self.refuse_idle_options(&lesson)?;
        Ok(PictureOptions {
            subject: self.subject(),
            lesson,
            detail: if self.nudge { Detail::Region } else { Detail::Whole },
            yaw: self.yaw.unwrap_or(usual.yaw),
            pitch: self.pitch.unwrap_or(usual.pitch),
            colourer: if let Some(Way::Colouring(own)) = self.method {
                own
            } else {
                usual.colourer
            },
            seed: self.seed,
            point: self.point.as_deref().map(value_text).transpose()?,
            nodes: self.nodes.map_or(usual.nodes, usize::from),
            candidates: self.candidates,
            coordinates: self.coordinates,
            heading: !self.no_heading,
            caption: self.caption,
            monochrome: self.monochrome,
            large_print: self.large_print,
        })
    }

    fn subject(&self) -> Subject {
        let flags = [
            (self.solution, Subject::Solution),
            (self.hint || self.nudge, Subject::Hint),
            (self.path, Subject::Path),
            (self.graph, Subject::Graph),
            (self.lattice, Subject::Lattice),
            (self.fractions, Subject::Fractions),
            (self.tree, Subject::Tree),
        ];
        let flagged = flags.into_iter().find_map(|(is_set, subject)| is_set.then_some(subject));
        self.step.map(|number| Subject::Step(number.get())).or(flagged).unwrap_or_default()
    }

    fn lesson(&self) -> Result<Lesson, Failure> {
        let route = if let Some(Way::Path(own)) = self.method { own } else { Route::default() };
        self.repertoire.path(route, &self.choices, self.essential)
    }

    /// An option that the picture would ignore is a wrong call.
    fn refuse_idle_options(&self, lesson: &Lesson) -> Result<(), Failure> {
        const PATHS: &str = "--step, --explain or --path";
        let has_path = self.step.is_some() || self.explain || self.path;
        let colours = matches!(self.method, Some(Way::Colouring(_)));
        let is_limited = lesson.techniques.is_some() || lesson.avoids_uniqueness;
        let needs = [
            (colours, "this --method", self.graph, "--graph"),
            (self.method.is_some() && !colours, "this --method", has_path, PATHS),
            (self.essential, "--essential", has_path, PATHS),
            (
                is_limited,
                "a choice of techniques",
                has_path || self.hint || self.nudge,
                "--hint or a path",
            ),
            (self.yaw.or(self.pitch).is_some(), "an angle", self.lattice, "--lattice"),
            (self.seed.is_some(), "--seed", self.fractions, "--fractions"),
            (self.point.is_some(), "--point", self.fractions, "--fractions"),
            (self.nodes.is_some(), "--nodes", self.tree, "--tree"),
        ];
        match needs.into_iter().find(|&(is_given, _, is_met, _)| is_given && !is_met) {
            Some((_, option, _, subject)) => Err(Failure(format!("{option} needs {subject}"))),
            None => Ok(()),
        }
    }
}
