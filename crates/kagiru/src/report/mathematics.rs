//! Graphs and timetables.

use kagiru_model::{Grid, Puzzle};
use kagiru_theory::{
    graph::{Colouring, Cut, Graph, Polynomial, explicit_colouring, grid_of},
    timetable::{Outcome, School, lessons},
};
use serde::Serialize;
use serde_json::{Value, json};

use super::line_of;

#[derive(Serialize)]
pub struct Facts {
    status: &'static str,
    pub vertices: usize,
    pub edges: usize,
    /// The highest.
    pub degree: usize,
    pub least_degree: usize,
    chromatic_number: Option<usize>,
    lower_bound: usize,
    upper_bound: usize,
    explicit_colouring: Option<String>,
}

impl Facts {
    /// The empty puzzle of a Sudoku graph, and the grid in which each row is a shift of the first.
    pub fn explicit(graph: &Graph) -> Option<(Puzzle, Grid)> {
        let puzzle = graph.puzzle()?;
        let empty = puzzle.with_givens(Grid::blank(graph.vertex_count())).ok()?;
        Some((empty, grid_of(puzzle, &explicit_colouring(puzzle.layout())?)))
    }

    pub fn new(graph: &Graph, best: &Colouring) -> Self {
        Self {
            status: if best.is_optimal() { "described" } else { "timeout" },
            vertices: graph.vertex_count(),
            edges: graph.edge_count(),
            degree: graph.degrees().max().unwrap_or(0),
            least_degree: graph.degrees().min().unwrap_or(0),
            chromatic_number: best.is_optimal().then(|| best.colour_count()),
            lower_bound: best.lower_bound,
            upper_bound: best.colour_count(),
            explicit_colouring: Self::explicit(graph).map(|(empty, grid)| line_of(&empty, &grid)),
        }
    }
}

#[derive(Serialize)]
pub struct Coloured<'a> {
    status: &'static str,
    colours: usize,
    lower_bound: usize,
    colouring: Vec<usize>,
    names: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Value>>,
}

impl<'a> Coloured<'a> {
    pub fn new(graph: &'a Graph, found: &Colouring, wants_fewest: bool) -> Self {
        Self {
            status: if wants_fewest && !found.is_optimal() { "timeout" } else { "coloured" },
            colours: found.colour_count(),
            lower_bound: found.lower_bound,
            colouring: found.colours.iter().map(|colour| colour + 1).collect(),
            names: graph.names(),
            steps: None,
        }
    }
}

pub fn polynomial(found: &Polynomial) -> Value {
    json!({
        "status": "counted",
        "coefficients": Vec::from_iter(found.coefficients.iter().map(ToString::to_string)),
        "polynomial": found.to_string(),
        "holds_from": found.holds_from,
    })
}

pub fn polynomial_at(colours: u64, value: &dyn ToString) -> Value {
    json!({"status": "counted", "at": colours, "value": value.to_string()})
}

/// A minimum cut, with `more` about how it was found.
#[derive(Serialize)]
pub struct Severed<'a, More> {
    status: &'static str,
    cut: usize,
    pub side: Vec<&'a str>,
    #[serde(flatten)]
    pub more: More,
}

impl<'a, More> Severed<'a, More> {
    pub fn new(graph: &'a Graph, cut: &Cut, more: More) -> Self {
        let side = cut.side.iter().map(|&vertex| graph.names()[vertex].as_str()).collect();
        Self { status: "cut", cut: cut.size, side, more }
    }
}

pub fn planned(school: &School, outcome: &Outcome) -> Value {
    let School { classes, teachers, periods, .. } = school;
    let named = |[class, teacher, period]: [usize; 3]| json!({"class": classes[class], "teacher": teachers[teacher], "period": periods[period]});
    match outcome {
        Outcome::Table(table) => json!({
            "status": "solved",
            "classes": classes,
            "teachers": teachers,
            "periods": periods,
            "lessons": Vec::from_iter(lessons(table).map(named)),
        }),
        Outcome::Clash(clash) => {
            let demands = clash.demands.iter();
            let demands = demands.map(|d| json!({"line": d.line, "text": school.describe(d.wish)}));
            json!({
                "status": "none",
                "clash": Vec::from_iter(demands),
                "minimal": clash.is_minimal,
                "reason": clash.reason,
            })
        }
    }
}
