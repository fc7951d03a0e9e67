use std::sync::atomic::{AtomicUsize, Ordering};

use kagiru_model::{Control, Random};
use kagiru_testing::worked_examples;
use kagiru_theory::{Obstacle, graph::*};

use crate::{empty, example, graph_of, numbered, random_graph, small_puzzles, solutions};

#[test]
fn sudoku_graphs_have_the_degree_and_colouring_of_the_theorems() {
    for n in 2..=5 {
        let graph = Graph::of_puzzle(&empty(&format!("{n}x{n}"), &[])).unwrap();
        assert!(graph.degrees().all(|degree| degree == 3 * n * n - 2 * n - 1));
        let best = chromatic_number(&graph, Control::NONE);
        assert!(best.is_optimal() && best.colour_count() == n * n && graph.accepts(&best.colours));
    }
    let edges = ["empty-4x4", "empty-9x9", "empty-16x16"].map(|name| graph_of(name).edge_count());
    assert_eq!(edges, [56, 810, 4992]);
    let colours = explicit_colouring(example("empty-9x9").layout()).unwrap();
    assert_eq!(
        colours.iter().map(|colour| (colour + 1).to_string()).collect::<String>(),
        "123456789456789123789123456234567891567891234891234567345678912678912345912345678"
    );
    for shape in ["2x3", "3x2", "2x5", "4x3"] {
        assert!(explicit_colouring(empty(shape, &[]).layout()).is_some(), "{shape}");
    }
    assert_eq!(explicit_colouring(empty("3x3", &["diagonal"]).layout()), None);
}

#[test]
fn rules_that_no_grid_keeps_need_more_colours() {
    let graph = Graph::of_puzzle(&empty("2x2", &["anti-king"])).unwrap();
    let best = chromatic_number(&graph, Control::NONE);
    assert!(best.is_optimal() && best.colour_count() > 4 && graph.accepts(&best.colours));
    assert_eq!(best.colour_count(), plain_fewest(&graph));
}

#[test]
fn the_greedy_methods_need_the_colours_of_the_table() {
    for (name, counts) in [
        ("batar-walkthrough", [9, 11]),
        ("slides-opening-puzzle", [9, 11]),
        ("herzberg-murty-end-position", [9, 9]),
        ("herzberg-murty-two-solutions", [10, 12]),
        ("slides-half-integral", [10, 10]),
        ("crook-shortz-301", [10, 14]),
        ("crook-mepham-diabolical", [10, 11]),
        ("seventeen-clues", [11, 12]),
        ("inkala-2012", [11, 12]),
        ("ai-escargot", [10, 12]),
        ("empty-4x4", [4, 4]),
        ("empty-9x9", [9, 14]),
        ("empty-16x16", [18, 16]),
    ] {
        let graph = graph_of(name);
        let found = [dsatur, welsh_powell].map(|method| method(&graph).unwrap());
        assert!(found.iter().all(|colouring| graph.accepts(&colouring.colours)));
        assert_eq!(found.map(|colouring| colouring.colour_count()), counts, "{name}");
    }
    assert_eq!(dsatur(&graph_of("batar-walkthrough-unrepaired")), None);
}

/// Tries each colour at each vertex in order.
fn plain_fewest(graph: &Graph) -> usize {
    fn extends(graph: &Graph, palette: usize, colours: &mut Vec<usize>) -> bool {
        let vertex = colours.len();
        vertex == graph.vertex_count()
            || (0..palette).any(|colour| {
                let colour_of = |other: usize| colours.get(other).copied().or(graph.clue(other));
                if graph.clue(vertex).is_some_and(|clue| clue != colour)
                    || graph
                        .neighbours(vertex)
                        .iter()
                        .any(|&other| colour_of(other) == Some(colour))
                {
                    return false;
                }
                colours.push(colour);
                let is_done = extends(graph, palette, colours);
                colours.pop();
                is_done
            })
    }
    (0..).find(|&palette| extends(graph, palette, &mut Vec::new())).unwrap()
}

#[test]
fn the_exact_method_agrees_with_trying_everything() {
    let (mut random, mut improved) = (Random::new(1), 0);
    for case in 0..3000 {
        let graph = random_graph(case % 14, 10 + random.below(60), &mut random);
        let best = fewest_colours(&graph, Control::NONE).unwrap();
        assert!(best.is_optimal() && graph.accepts(&best.colours));
        assert_eq!(best.colour_count(), plain_fewest(&graph));
        improved += usize::from(best.colour_count() < dsatur(&graph).unwrap().colour_count());
    }
    assert!(improved > 5, "{improved}");
}

fn queens(side: usize) -> Graph {
    let attacks = |&[a, b]: &[usize; 2]| {
        let [down, right] = [(a / side).abs_diff(b / side), (a % side).abs_diff(b % side)];
        down == 0 || right == 0 || down == right
    };
    numbered(
        side * side,
        (0..side * side).flat_map(|a| (0..a).map(move |b| [a, b])).filter(attacks),
    )
}

#[test]
fn queens_need_their_published_colours_and_the_steps_lead_there() {
    for (side, colours) in [(5, 5), (6, 7), (7, 7)] {
        assert_eq!(fewest_colours(&queens(side), Control::NONE).unwrap().colour_count(), colours);
    }
    let graph = graph_of("crook-mepham-diabolical");
    let best = fewest_colours(&graph, Control::NONE).unwrap();
    let clues: Vec<_> = (0..81).map(|vertex| graph.clue(vertex)).collect();
    let mut colours = clues.clone();
    for &step in &best.steps {
        match step {
            Step::Colour { vertex, colour } => assert_eq!(colours[vertex].replace(colour), None),
            Step::Undo(vertex) => assert!(colours[vertex].take().is_some()),
            Step::Restart(_) => colours.clone_from(&clues),
        }
    }
    assert_eq!(colours.into_iter().collect::<Option<Vec<_>>>(), Some(best.colours));
}

#[test]
fn a_stop_leaves_bounds() {
    let (graph, polls) = (queens(9), AtomicUsize::new(0));
    let is_late = || polls.fetch_add(1, Ordering::Relaxed) > 100;
    let best = fewest_colours(&graph, Control::stop_when(&is_late)).unwrap();
    assert!(graph.accepts(&best.colours));
    assert!(best.lower_bound == 9 && best.colour_count() >= 10);
}

#[test]
fn colouring_solves_puzzles_as_the_reference_does() {
    for puzzle in small_puzzles(300) {
        let (found, all) = (solve(&puzzle, 20, Control::NONE).unwrap(), solutions(&puzzle, 20));
        assert_eq!(found.count, all.len() as u64);
        assert!(found.first.is_none_or(|grid| puzzle.accepts(&grid)));
        let graph = Graph::of_puzzle(&puzzle).unwrap();
        let Some(best) = fewest_colours(&graph, Control::NONE) else { continue };
        assert!(best.is_optimal() && graph.accepts(&best.colours));
        assert_eq!(best.colour_count() == puzzle.layout().values().count(), !all.is_empty());
        if graph.vertex_count() == 16 && !puzzle.marks_are_givens() {
            assert_eq!(best.colour_count(), plain_fewest(&graph));
        }
    }
    for example in worked_examples() {
        match solve(&example.puzzle, 2, Control::NONE) {
            Ok(found) => {
                assert_eq!(found.count, example.count.unwrap_or(2).min(2), "{}", example.name)
            }
            Err(Obstacle::Refused(cause)) => assert!(cause.contains("magic"), "{cause}"),
            Err(Obstacle::Stopped(_)) => unreachable!(),
        }
    }
}
