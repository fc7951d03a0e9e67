//! What the commands that show steps have in common.

mod board;
mod json;

use clap::{Args, ValueEnum};
use kagiru::internal::{Lesson, Obstacle};
use kagiru_logic::{Line, Method, Mistake, Step, TechniqueSet, Wording};
use kagiru_model::{Control, Puzzle};
use kagiru_search::{Found, diagnose::DEFAULT_LIMIT};
use serde::Serialize;
use textwrap::Options;

pub use self::{
    board::{coloured, draw_paths, draw_step},
    json::StepJson,
};
use crate::{
    commands::write_diagnosis,
    output::Style,
    reply::Reply,
    status::{Failure, Status},
};

/// The options that limit the techniques.
#[derive(Args)]
pub struct Repertoire {
    /// Use only these techniques and families, such as singles,subsets,x-wing
    #[arg(long = "technique", visible_alias = "techniques", value_name = "A,B")]
    techniques: Vec<TechniqueSet>,

    /// Do not use the fact that the solution is unique
    #[arg(long)]
    no_uniqueness: bool,
}

impl Repertoire {
    pub fn lesson(&self, method: Method) -> Result<Lesson, Failure> {
        let techniques = self.techniques.iter().copied().reduce(|all, more| all | more);
        let avoids_uniqueness = self.no_uniqueness;
        let lesson = Lesson { method, techniques, avoids_uniqueness, ..Lesson::default() };
        lesson.check().map_err(|cause| Failure(format!("--technique: {cause}")))?;
        Ok(lesson)
    }
}

/// The option that replays guesses.
#[derive(Args)]
pub struct Choices {
    /// With --method crook, guess these first, such as r2c1=4,r7c8=4
    #[arg(long, value_name = "CELL=DIGIT", value_delimiter = ',')]
    choose: Vec<String>,
}

impl Choices {
    pub fn under(&self, method: Option<Method>) -> Result<Vec<String>, Failure> {
        if !self.choose.is_empty() && method != Some(Method::Crook) {
            return Err(Failure("--choose needs --method crook".to_owned()));
        }
        Ok(self.choose.clone())
    }
}

/// How much a hint gives away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Strength {
    /// Where to look
    #[value(name = "1")]
    Place,
    /// The technique too
    #[value(name = "2")]
    Technique,
    /// The whole step
    #[value(name = "3")]
    Step,
}

impl Strength {
    fn text(self, wording: Wording<'_>, step: &Step) -> String {
        match self {
            Self::Place => wording.where_to_look(step),
            Self::Technique => wording.what_to_look_for(step),
            Self::Step => wording.text(step),
        }
    }

    /// A step as one line, or on a terminal as [`paragraphs`].
    pub fn line(self, wording: Wording<'_>, step: &Step, style: Style) -> String {
        match self {
            Self::Step if style == Style::Drawn => paragraphs(wording, step, style),
            Self::Step => wording.text(step) + &eureka_suffix(wording, step),
            _ => self.text(wording, step),
        }
    }
}

fn eureka_suffix(wording: Wording<'_>, step: &Step) -> String {
    wording.eureka(step).map_or_else(String::new, |eureka| format!(" Eureka: {eureka}"))
}

/// A step with its inner nets indented. On a terminal it is wrapped, with its chains below.
pub fn paragraphs(wording: Wording<'_>, step: &Step, style: Style) -> String {
    // Leaves room for a step's number.
    const BREAK: &str = "\n     ";
    let set = |Line { depth, text }| {
        let indent = if depth == 0 { String::new() } else { "  ".repeat(depth - 1) + "- " };
        if style != Style::Drawn {
            return if depth == 0 { text } else { indent + &text };
        }
        let hanging = " ".repeat(indent.len());
        let options = Options::new(74).initial_indent(&indent).subsequent_indent(&hanging);
        textwrap::wrap(&text, options).join(BREAK)
    };
    let mut lines = wording.outline(step);
    if style == Style::Drawn {
        lines.extend(wording.eureka(step).map(|text| Line { depth: 0, text }));
    } else if let Some(last) = lines.last_mut() {
        last.text += &eureka_suffix(wording, step);
    }
    lines.into_iter().map(set).collect::<Vec<_>>().join(BREAK)
}

#[derive(Serialize)]
struct Mistaken {
    status: &'static str,
    steps: [(); 0],
    text: String,
    wrong_cells: Vec<String>,
}

/// Does `work` within the time limit. If there is an obstacle, that is the reply.
pub fn attempt<T>(
    puzzle: &Puzzle,
    strength: Strength,
    reply: &mut Reply<'_, '_>,
    work: impl FnOnce(Control<'_>) -> Result<T, Obstacle>,
) -> Option<T> {
    reply.context.limits.run(|control| {
        let stopped = Found { stopped: true, ..Found::default() };
        match work(control) {
            Ok(done) => return Some(done),
            Err(Obstacle::NotUnique(found)) => {
                write_diagnosis(puzzle, &found, DEFAULT_LIMIT, control, reply)
            }
            Err(Obstacle::Stopped | Obstacle::CutShort(_)) => {
                write_diagnosis(puzzle, &stopped, DEFAULT_LIMIT, control, reply)
            }
            Err(Obstacle::BadChoice(cause)) => reply.refuse(cause),
            Err(Obstacle::Mistakes(mistakes)) => point_out(puzzle, &mistakes, strength, reply),
        }
        None
    })
}

fn point_out(puzzle: &Puzzle, mistakes: &[Mistake], strength: Strength, reply: &mut Reply<'_, '_>) {
    let wording = Wording::new(puzzle);
    let (shown, text) = if strength == Strength::Place {
        (&[][..], wording.where_mistaken(mistakes[0]))
    } else {
        let sentences: Vec<_> = mistakes.iter().map(|&each| wording.mistake(each)).collect();
        (mistakes, sentences.join(" "))
    };
    reply.raise(Status::Unanswered);
    if reply.style() == Style::Json {
        let wrong_cells =
            shown.iter().map(|each| puzzle.board().name(each.cell()).to_string()).collect();
        return reply.json(&Mistaken { status: "mistake", steps: [], text, wrong_cells });
    }
    if reply.style() == Style::Drawn {
        board::draw_mistakes(puzzle, shown, reply);
    }
    reply.line(text);
}
