//! What the linear programme shows.

use kagiru_model::{Control, Puzzle};
use kagiru_theory::{
    Obstacle,
    lp::{Membership, Point, Programme, Relaxation, approximate},
};
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
pub struct Relaxed {
    pub status: &'static str,
    pub variables: usize,
    pub equations: usize,
    inequalities: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    integral: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixes_solution: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    weights: Vec<Weight>,
    /// The status for a person.
    #[serde(skip)]
    pub sentence: String,
    #[serde(skip)]
    pub point: Option<Point>,
}

impl Relaxed {
    /// A vertex, which with a seed is the best for a random objective.
    pub fn solved(
        puzzle: &Puzzle,
        programme: &Programme,
        seed: Option<u64>,
        control: Control<'_>,
    ) -> Result<Self, Obstacle> {
        let (status, sentence, point) = match programme.relax(seed, control)? {
            Relaxation::Infeasible => {
                ("none", "the relaxation has no point, so the puzzle has no solution", None)
            }
            Relaxation::Fixed(point) => {
                ("fixed", "the relaxation has no point but this solution", Some(point))
            }
            Relaxation::Open(point) if point.grid().is_full() => {
                ("multiple", "this vertex is one of several solutions", Some(point))
            }
            Relaxation::Open(point) => (
                "fractional",
                "this is a vertex, so the relaxation alone does not fix a solution",
                Some(point),
            ),
        };
        let fixes_solution = Some(status == "fixed");
        Ok(Self { fixes_solution, ..Self::new(puzzle, programme, status, sentence, point) })
    }

    /// Where a given point lies.
    pub fn located(
        puzzle: &Puzzle,
        programme: &Programme,
        point: Point,
        control: Control<'_>,
    ) -> Result<Self, Obstacle> {
        let (status, sentence) = match programme.locate(&point, control)? {
            Membership::Vertex => ("vertex", "the point keeps every equation, and is a vertex"),
            Membership::Mixture => ("feasible", "the point keeps every equation, and is no vertex"),
            Membership::Outside(cause) => {
                return Ok(Self::new(puzzle, programme, "infeasible", &cause, None));
            }
        };
        Ok(Self::new(puzzle, programme, status, sentence, Some(point)))
    }

    fn new(
        puzzle: &Puzzle,
        programme: &Programme,
        status: &'static str,
        sentence: &str,
        point: Option<Point>,
    ) -> Self {
        Self {
            status,
            variables: programme.variable_count(),
            equations: programme.equation_count(),
            inequalities: programme.inequality_count(),
            rank: None,
            integral: point.as_ref().is_some_and(|point| point.grid().is_full()),
            fixes_solution: None,
            reason: point.is_none().then(|| sentence.to_owned()),
            weights: point.as_ref().map_or_else(Vec::new, |point| weights(puzzle, point)),
            sentence: sentence.to_owned(),
            point,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Weight {
    pub cell: String,
    pub digit: String,
    #[serde(skip_deserializing)]
    pub weight: f64,
    pub exact: String,
}

fn weights(puzzle: &Puzzle, point: &Point) -> Vec<Weight> {
    let mut list = Vec::new();
    for (cell, weights) in puzzle.board().cells().zip(&point.0) {
        list.extend(weights.iter().map(|(value, weight)| Weight {
            cell: puzzle.board().name(cell).to_string(),
            digit: puzzle.symbols().symbol(*value).to_owned(),
            weight: approximate(weight),
            exact: weight.to_string(),
        }));
    }
    list
}
