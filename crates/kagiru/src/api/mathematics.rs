//! Counts, graphs, the linear programme and timetables.

use kagiru_model::{Control, Puzzle, Shape};
use kagiru_theory::{
    Obstacle,
    counting::{self, CountError, Distinct, Pieces},
    graph::{self, Graph},
    lp::{Programme, Relaxation},
    timetable::School,
};
use serde_json::json;

use super::{
    reply::{Answer, Fault, Reply},
    request::{Request, required},
};
use crate::{
    Error,
    census::count_pieces,
    generator::empty_puzzle,
    report::{Coloured, Facts, planned, polynomial, polynomial_at, weights},
};

impl From<Obstacle> for Fault {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Stopped(_) => Self::Timeout,
            Obstacle::Refused(cause) => Self::new(cause),
        }
    }
}

impl From<CountError> for Fault {
    fn from(error: CountError) -> Self {
        if matches!(error, CountError::Stopped(_)) { Self::Timeout } else { Self::new(error) }
    }
}

/// The puzzle, or else the empty one that the options describe.
fn puzzle_or_empty(request: &mut Request) -> Result<Puzzle, Fault> {
    if request.has("puzzle") {
        return request.puzzle();
    }
    request.take("puzzle");
    empty_puzzle(&request.options()?).map_err(Fault::new)
}

pub fn enumerate(mut request: Request) -> Answer {
    let mut options = request.options()?;
    if let Some(side) = request.whole("latin", 1..=64)? {
        if options.shape.is_some() {
            return Err(Fault::new("give `latin` or `shape`, not both"));
        }
        let shape = Shape::squarest(side as usize).map_err(|e| Fault::in_field("latin", e))?;
        (options.latin, options.shape) = (true, Some(shape));
    }
    let (layout, is_distinct) = (options.layout().map_err(Fault::new)?, request.flag("distinct")?);
    let (part, parts) = request.read("shard", parse_shard)?.unwrap_or((1, 1));
    let solver = request.finish()?;
    solver.limits.run(|control| {
        let pieces: Box<dyn Pieces> = match is_distinct {
            true => Box::new(Distinct::new(&layout, control)?),
            false => counting::grids(&layout, control)?,
        };
        let indices = Vec::from_iter((part - 1..pieces.count()).step_by(parts));
        let terms = count_pieces(&*pieces, &indices, solver.thread_count(), control)?;
        let sum: u128 = terms.iter().sum();
        let mut reply = json!({
            "status": if parts == 1 { "counted" } else { "part" },
            "count": if parts == 1 { sum / pieces.divisor() } else { sum }.to_string(),
            "exact": true,
            "pieces": pieces.count().to_string(),
        });
        if is_distinct {
            reply["symmetries"] = pieces.divisor().to_string().into();
        }
        Ok(Reply::json(&reply))
    })
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
    numbers
        .filter(|(part, parts)| (1..=*parts).contains(part))
        .ok_or("write K/N with K from 1 to N, such as 2/8")
}

pub fn graph(mut request: Request) -> Answer {
    type Question = fn(Request, &Graph) -> Answer;
    let questions: [(Question, _); 4] =
        [(info, "info"), (colour, "colour"), (count, "polynomial"), (mincut, "mincut")];
    let question = request.choice("question", questions)?.unwrap_or(info);
    let in_text = |field, error| Fault::in_field(field, Error::in_text(error));
    let graph = if let Some(text) = request.text("dimacs")? {
        graph::read_dimacs(&text).map_err(|error| in_text("dimacs", error))?
    } else if let Some(text) = request.text("map")? {
        graph::read_map(&text).map_err(|error| in_text("map", error))?.graph
    } else {
        Graph::of_puzzle(&puzzle_or_empty(&mut request)?)?
    };
    question(request, &graph)
}

fn info(request: Request, graph: &Graph) -> Answer {
    let best = request.run(|control| Ok(graph::chromatic_number(graph, control)))?;
    Ok(Reply::json(&Facts::new(graph, &best)))
}

fn colour(mut request: Request, graph: &Graph) -> Answer {
    type Greedy = fn(&Graph) -> Option<graph::Colouring>;
    let methods: [(Option<Greedy>, _); 3] = [
        (Some(graph::welsh_powell), "welsh-powell"),
        (Some(graph::dsatur), "dsatur"),
        (None, "exact"),
    ];
    let greedy = request.choice("method", methods)?.flatten();
    let exact = |control: Control<'_>| graph::fewest_colours(graph, control);
    let found = request.run(|c| Ok(greedy.map_or_else(|| exact(c), |greedy| greedy(graph))))?;
    Ok(match found {
        Some(found) => Reply::json(&Coloured::new(graph, &found, greedy.is_none())),
        None => Reply::json(&json!({"status": "none"})),
    })
}

fn count(mut request: Request, graph: &Graph) -> Answer {
    let at = request.whole("at", 0..=u64::MAX)?;
    request.run(|control| {
        Ok(Reply::json(&match at {
            Some(at) => polynomial_at(at, &graph::count_colourings(graph, at, control)?),
            None => polynomial(&graph::polynomial(graph, control)?),
        }))
    })
}

fn mincut(request: Request, graph: &Graph) -> Answer {
    let cut = request.run(|control| Ok(graph::exact_cut(graph, control)?))?;
    let side = Vec::from_iter(cut.side.iter().map(|&vertex| &graph.names()[vertex]));
    Ok(Reply::json(&json!({"status": "cut", "cut": cut.size, "side": side})))
}

pub fn lp(mut request: Request) -> Answer {
    let (puzzle, seed) = (puzzle_or_empty(&mut request)?, request.whole("seed", 0..=u64::MAX)?);
    request.run(|control| {
        let programme = Programme::new(&puzzle)?;
        let (status, point) = match programme.relax(seed, control)? {
            Relaxation::Infeasible => ("none", None),
            Relaxation::Fixed(point) => ("fixed", Some(point)),
            Relaxation::Open(point) if point.grid().is_full() => ("multiple", Some(point)),
            Relaxation::Open(point) => ("fractional", Some(point)),
        };
        Ok(Reply::json(&json!({
            "status": status,
            "variables": programme.variable_count(),
            "equations": programme.equation_count(),
            "inequalities": programme.inequality_count(),
            "integral": point.as_ref().is_some_and(|point| point.grid().is_full()),
            "fixes_solution": status == "fixed",
            "weights": point.map_or_else(Vec::new, |point| weights(&puzzle, &point)),
        })))
    })
}

pub fn timetable(mut request: Request) -> Answer {
    let text = required("text", request.text("text")?)?;
    let school = School::parse(&text).map_err(|e| Fault::in_field("text", Error::in_text(e)))?;
    request.run(|control| Ok(Reply::json(&planned(&school, &school.plan(control)?))))
}
