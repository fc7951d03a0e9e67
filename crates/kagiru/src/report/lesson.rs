//! Hints, explanations and the list of techniques.

use kagiru_logic::{Markup, Mistake, Path, Scoring, Step, Technique, Wording};
use kagiru_model::Puzzle;
use serde::Serialize;

use super::{StepJson, Strength, line_of};

#[derive(Serialize)]
pub struct Hinted<'a> {
    status: &'static str,
    steps: Vec<StepJson<'a>>,
}

impl<'a> Hinted<'a> {
    pub fn status(puzzle: &Puzzle, steps: &[Step]) -> &'static str {
        match steps {
            [] if Markup::new(puzzle).grid().is_full() => "solved",
            [] => "stuck",
            _ => "found",
        }
    }

    pub fn new(puzzle: &'a Puzzle, steps: &[Step], strength: Strength) -> Self {
        Self {
            status: Self::status(puzzle, steps),
            steps: steps.iter().map(|step| StepJson::new(puzzle, step, strength)).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Mistaken {
    status: &'static str,
    steps: [(); 0],
    pub text: String,
    wrong_cells: Vec<String>,
}

impl Mistaken {
    /// The mistakes that a hint of this strength names.
    pub fn shown(mistakes: &[Mistake], strength: Strength) -> &[Mistake] {
        if strength == Strength::Place { &[] } else { mistakes }
    }

    pub fn new(puzzle: &Puzzle, mistakes: &[Mistake], strength: Strength) -> Self {
        let (wording, shown) = (Wording::new(puzzle), Self::shown(mistakes, strength));
        let text = match shown {
            [] => wording.where_mistaken(mistakes[0]),
            _ => Vec::from_iter(shown.iter().map(|&each| wording.mistake(each))).join(" "),
        };
        let wrong_cells =
            shown.iter().map(|each| puzzle.board().name(each.cell()).to_string()).collect();
        Self { status: "mistake", steps: [], text, wrong_cells }
    }
}

/// How a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Solved,
    Stuck,
    Timeout,
}

#[derive(Serialize)]
pub struct Explained<'a> {
    status: End,
    solution: Option<String>,
    grid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    se: Option<f64>,
    steps: Vec<StepJson<'a>>,
}

impl<'a> Explained<'a> {
    /// The first of the hardest steps, by its index, on a path that has scores and is solved.
    pub fn hardest(path: &Path, end: End) -> Option<(usize, Scoring)> {
        let steps = path.steps.iter().enumerate();
        let scored = steps.filter_map(|(index, step)| Some((index, step.scoring?)));
        scored.rev().max_by_key(|(_, scoring)| scoring.tenths).filter(|_| end == End::Solved)
    }

    pub fn new(puzzle: &'a Puzzle, path: &Path, end: End) -> Self {
        let (grid, steps) = (line_of(puzzle, &path.grid), path.steps.iter());
        Self {
            status: end,
            solution: (end == End::Solved).then(|| grid.clone()),
            grid,
            se: Self::hardest(path, end).map(|(_, scoring)| scoring.value()),
            steps: steps.map(|step| StepJson::new(puzzle, step, Strength::Step)).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Listed {
    status: &'static str,
    name: &'static str,
    title: &'static str,
    family: &'static str,
    hodoku: Vec<&'static str>,
    uniqueness: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
}

impl Listed {
    pub fn new(technique: Technique) -> Self {
        Self {
            status: "listed",
            name: technique.name(),
            title: technique.title(),
            family: technique.family().name(),
            hodoku: technique.hodoku_codes().collect(),
            uniqueness: technique.assumes_uniqueness(),
            level: technique.level(),
        }
    }
}
