use kagiru_model::{Control, Random};
use kagiru_theory::graph::*;

use crate::{graph_of, numbered, random_graph};

fn crossing(graph: &Graph, is_inside: impl Fn(usize) -> bool) -> usize {
    graph.edges().filter(|&[a, b]| is_inside(a) != is_inside(b)).count()
}

#[test]
fn the_minimum_cut_of_a_sudoku_is_its_degree() {
    for (name, degree) in [("empty-4x4", 7), ("empty-9x9", 20)] {
        let graph = graph_of(name);
        let runs = Repeats::for_confidence(&graph, 0.9).runs;
        assert_eq!(karger_cut(&graph, runs, 1, Control::NONE).unwrap().size, degree);
        assert_eq!(exact_cut(&graph, Control::NONE).unwrap().size, degree);
    }
    // (1 - 1/120)^550 is just above 0.01.
    assert_eq!(Repeats::for_confidence(&graph_of("empty-4x4"), 0.99).runs, 551);
    assert!(exact_cut(&numbered(1, []), Control::NONE).is_err());
}

#[test]
fn both_methods_agree_with_trying_every_side() {
    let mut random = Random::new(3);
    for case in 0..400 {
        let graph = random_graph(2 + case % 9, 20 + random.below(70), &mut random);
        let sides = 1..(1 << graph.vertex_count()) - 1;
        let least = sides.map(|side| crossing(&graph, |vertex| side >> vertex & 1 == 1)).min();
        let runs = Repeats::for_confidence(&graph, 0.999_999).runs;
        for cut in [exact_cut(&graph, Control::NONE), karger_cut(&graph, runs, 5, Control::NONE)] {
            let cut = cut.unwrap();
            assert_eq!(Some(cut.size), least);
            assert_eq!(crossing(&graph, |vertex| cut.side.contains(&vertex)), cut.size);
            assert!((1..=graph.vertex_count() / 2).contains(&cut.side.len()));
        }
    }
}

#[test]
fn one_contraction_can_miss() {
    let graph = graph_of("empty-4x4");
    assert!((0..100).any(|seed| karger_cut(&graph, 1, seed, Control::NONE).unwrap().size > 7));
}
