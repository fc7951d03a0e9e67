use std::collections::BTreeSet;

use kagiru_model::{Control, Random};
use kagiru_theory::{Obstacle, graph::*};
use num_bigint::BigInt;

use crate::{empty, graph_of, numbered, random_graph, small_puzzles, solutions};

fn coefficients(graph: &Graph) -> Vec<i64> {
    let found = polynomial(graph, Control::NONE).unwrap();
    found.coefficients.iter().map(|coefficient| coefficient.try_into().unwrap()).collect()
}

fn count(graph: &Graph, colours: u64) -> u64 {
    count_colourings(graph, colours, Control::NONE).unwrap().try_into().unwrap()
}

/// Theorem 4.8, with a contraction that merges the ends. From the highest power down.
fn deletion_contraction(vertices: usize, mut edges: BTreeSet<[usize; 2]>) -> Vec<i64> {
    let Some([kept, gone]) = edges.pop_last() else {
        return [vec![1], vec![0; vertices]].concat();
    };
    let merge = |edge: &[usize; 2]| {
        let [a, b] = edge.map(|end| if end == gone { kept } else { end });
        [a.min(b), a.max(b)]
    };
    let contracted = deletion_contraction(vertices - 1, edges.iter().map(merge).collect());
    let mut deleted = deletion_contraction(vertices, edges);
    deleted[1..].iter_mut().zip(contracted).for_each(|(term, other)| *term -= other);
    deleted
}

#[test]
fn the_polynomials_of_the_thesis() {
    let graph = graph_of("empty-4x4");
    assert_eq!(
        polynomial(&graph, Control::NONE).unwrap().to_string(),
        "x^16 - 56x^15 + 1492x^14 - 25072x^13 + 296918x^12 - 2621552x^11 + 17795572x^10 \
         - 94352168x^9 + 392779169x^8 - 1279118840x^7 + 3217758336x^6 - 6107865464x^5 \
         + 8413745644x^4 - 7877463064x^3 + 4436831332x^2 - 1117762248x"
    );
    assert_eq!(
        [3, 4, 5, 6, 7].map(|x| count(&graph, x)),
        [0, 288, 166_560, 33_539_040, 2_350_746_720]
    );
    let graph = graph_of("herzberg-murty-end-position");
    assert_eq!(coefficients(&graph), [1, -32, 384, -2047, 4088]);
    assert_eq!(polynomial(&graph, Control::NONE).unwrap().holds_from, 9);
    assert_eq!([6, 9, 10, 11, 12].map(|x| count(&graph, x)), [0, 2, 18, 84, 260]);
    assert_eq!(coefficients(&graph_of("batar-walkthrough-unrepaired")), [0]);
    assert_eq!(coefficients(&graph_of("wordoku")), [1]);
}

#[test]
fn random_graphs_agree_with_deletion_and_contraction() {
    let mut random = Random::new(2);
    for case in 0..400 {
        let graph = random_graph(case % 10, 15 + random.below(70), &mut random);
        let expected = deletion_contraction(graph.vertex_count(), graph.edges().collect());
        assert_eq!(coefficients(&graph), expected);
        for x in 0..6 {
            assert_eq!(
                count(&graph, x as u64) as i64,
                expected.iter().fold(0, |sum, c| sum * x + c)
            );
        }
    }
}

#[test]
fn a_completion_polynomial_counts_the_solutions() {
    for puzzle in small_puzzles(150).iter().filter(|puzzle| puzzle.board().cell_count() == 16) {
        let graph = Graph::of_puzzle(puzzle).unwrap();
        let at = |x: i64| coefficients(&graph).iter().fold(0_i64, |sum, c| sum * x + c) as u64;
        assert_eq!(at(4), solutions(puzzle, 1000).len() as u64);
        assert_eq!(at(6), count(&graph, 6));
    }
}

#[test]
fn long_thin_graphs_are_in_reach_and_wide_ones_are_refused() {
    let cycle = numbered(300, (0..300).map(|vertex| [vertex, (vertex + 1) % 300]));
    let found = polynomial(&cycle, Control::NONE).unwrap().coefficients;
    assert_eq!(found.iter().fold(BigInt::ZERO, |sum, c| sum * 3 + c), BigInt::from(2).pow(300) + 2);
    let tree = numbered(1000, (1..1000).map(|vertex| [vertex, (vertex - 1) / 2]));
    assert_eq!(count_colourings(&tree, 3, Control::NONE), Ok(BigInt::from(2).pow(999) * 3));
    assert_eq!(count(&Graph::of_puzzle(&empty("2x3", &[])).unwrap(), 6), 28_200_960);
    for name in ["empty-9x9", "empty-16x16"] {
        assert!(matches!(polynomial(&graph_of(name), Control::NONE), Err(Obstacle::Refused(_))));
    }
}
