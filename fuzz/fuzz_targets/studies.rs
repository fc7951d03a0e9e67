//! DIMACS graphs, maps, timetables, book manifests, transformations, patterns and points of the
//! linear programme. The setting `as` names the reader.

#![no_main]

use std::sync::atomic::{AtomicUsize, Ordering};

use kagiru::book::Manifest;
use kagiru_fuzz::Case;
use kagiru_model::{Control, Puzzle};
use kagiru_symmetry::Notation;
use kagiru_theory::{
    graph::{self, Graph},
    lp::Point,
    timetable::School,
};

kagiru_fuzz::target!(check);

fn check(input: &[u8]) {
    let case = Case::new(input);
    let text = case.text();
    let puzzle = || {
        let cells = case.get("puzzle").unwrap_or("1..2..1........3");
        kagiru_format::parse(cells, &case.options()?).ok()
    };
    _ = match case.get("as") {
        Some("dimacs") => graph::read_dimacs(&text).ok().map(|graph| check_graph(&graph)),
        Some("map") => graph::read_map(&text).ok().map(|map| check_graph(&map.graph)),
        Some("timetable") => School::parse(&text).ok().map(|school| plan(&school)),
        Some("manifest") => text.parse().ok().map(|manifest| check_manifest(&manifest)),
        Some("transform") => puzzle().and_then(|puzzle| check_transform(&text, &puzzle)),
        Some("pattern") => puzzle().and_then(|puzzle| check_pattern(&text, &puzzle)),
        Some("point") => puzzle().and_then(|puzzle| Point::parse(&puzzle, &text).ok().map(drop)),
        _ => [graph::looks_like_dimacs, graph::looks_like_map, graph::looks_like_matrix]
            .into_iter()
            .find(|detects| detects(&text))
            .map(drop),
    };
}

fn check_graph(graph: &Graph) {
    let back = graph::read_dimacs(&graph::to_dimacs(graph)).unwrap();
    assert!(back.vertex_count() == graph.vertex_count() && back.edges().eq(graph.edges()));
    assert!(graph.names().iter().all(|name| !name.is_empty() && !name.contains(char::is_control)));
}

fn plan(school: &School) {
    let polls = AtomicUsize::new(0);
    let has_had_enough = || polls.fetch_add(1, Ordering::Relaxed) > 20;
    if school.classes.len() * school.teachers.len() * school.periods.len() <= 500 {
        _ = school.plan(Control::stop_when(&has_had_enough));
    }
}

fn check_manifest(manifest: &Manifest) {
    let text = manifest.to_string();
    assert_eq!(text.parse::<Manifest>().unwrap().to_string(), text);
}

fn check_transform(text: &str, puzzle: &Puzzle) -> Option<()> {
    let transform = text.parse::<Notation>().ok()?.transform(puzzle).ok()?;
    let image = transform.carry(puzzle).ok()?;
    assert_eq!(transform.inverse().apply(image.givens()), *puzzle.givens());
    let described: Notation = transform.describe(puzzle.symbols()).parse().unwrap();
    assert_eq!(described.transform(puzzle).unwrap().apply(puzzle.givens()), *image.givens());
    Some(())
}

fn check_pattern(text: &str, puzzle: &Puzzle) -> Option<()> {
    let cells = puzzle.board().cell_count();
    let pattern = kagiru_generate::parse_pattern(text, cells).ok()?;
    let drawn = String::from_iter(pattern.iter().map(|&is_clue| if is_clue { 'x' } else { '.' }));
    assert_eq!(kagiru_generate::parse_pattern(&drawn, cells).unwrap(), pattern);
    Some(())
}
