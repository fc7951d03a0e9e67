//! Minimum cuts: Karger's random contraction, and Stoer and Wagner's exact method.

use std::collections::BinaryHeap;

use foldhash::HashMap;
use kagiru_model::{Control, Random, Stopped};
use petgraph::unionfind::UnionFind;

use super::Graph;
use crate::Obstacle;

/// A division of the vertices in two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cut {
    /// The number of edges that cross it.
    pub size: usize,
    /// The vertices of the smaller side, in order.
    pub side: Vec<usize>,
}

impl Cut {
    fn new(graph: &Graph, is_inside: impl Fn(usize) -> bool) -> Self {
        let size = graph.edges().filter(|&[a, b]| is_inside(a) != is_inside(b)).count();
        let (inside, outside): (Vec<_>, _) = (0..graph.vertex_count()).partition(|&v| is_inside(v));
        Self { size, side: if inside.len() <= outside.len() { inside } else { outside } }
    }
}

/// How often a contraction is run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeats {
    /// The number of runs.
    pub runs: u64,
    /// They find a minimum cut with at least this probability.
    pub confidence: f64,
}

impl Repeats {
    /// This many runs.
    pub fn of(graph: &Graph, runs: u64) -> Self {
        Self { runs, confidence: -(runs as f64 * log_of_miss(graph)).exp_m1() }
    }

    /// The fewest runs that reach a confidence between 0 and 1.
    pub fn for_confidence(graph: &Graph, confidence: f64) -> Self {
        Self::of(graph, (((-confidence).ln_1p() / log_of_miss(graph)).ceil() as u64).max(1))
    }

    /// No more runs than take some seconds.
    pub fn affordable(self, graph: &Graph) -> Self {
        const EDGE_VISITS: u64 = 1_000_000_000;
        let each = (graph.edge_count() + graph.vertex_count()).max(1) as u64;
        Self::of(graph, self.runs.min(EDGE_VISITS / each))
    }
}

/// One run finds a given minimum cut with a probability of at least 2 / (V (V - 1)).
fn log_of_miss(graph: &Graph) -> f64 {
    let vertices = graph.vertex_count().max(2) as f64;
    (-2.0 / (vertices * (vertices - 1.0))).ln_1p()
}

/// The smallest cut that so many contractions find. Each merges the ends of random edges until
/// two vertices are left.
pub fn karger_cut(
    graph: &Graph,
    runs: u64,
    seed: u64,
    control: Control<'_>,
) -> Result<Cut, Obstacle> {
    check_size(graph)?;
    let (mut edges, mut random): (Vec<_>, _) = (graph.edges().collect(), Random::new(seed));
    let mut contract = || {
        let (mut merged, mut left) = (UnionFind::new(graph.vertex_count()), graph.vertex_count());
        // Skipping loops in a random order of the edges picks each time a random one that is left.
        let mut drawn = 0;
        while left > 2 && drawn < edges.len() {
            let next = drawn + random.below(edges.len() - drawn);
            edges.swap(drawn, next);
            left -= usize::from(merged.union(edges[drawn][0], edges[drawn][1]));
            drawn += 1;
        }
        let labels = merged.into_labeling();
        (edges[drawn..].iter().filter(|&&[a, b]| labels[a] != labels[b]).count(), labels)
    };
    let (mut size, mut labels) = contract();
    for _ in 1..runs {
        control.poll()?;
        let other = contract();
        if other.0 < size {
            (size, labels) = other;
        }
    }
    Ok(Cut::new(graph, |vertex| labels[vertex] == labels[0]))
}

/// A minimum cut, by the method of Stoer and Wagner.
pub fn exact_cut(graph: &Graph, control: Control<'_>) -> Result<Cut, Obstacle> {
    check_size(graph)?;
    let vertices = 0..graph.vertex_count();
    let weigh = |vertex| graph.neighbours(vertex).iter().map(|&other| (other, 1)).collect();
    let mut weights: Vec<HashMap<usize, usize>> = vertices.clone().map(weigh).collect();
    let mut members: Vec<Vec<usize>> = vertices.map(|vertex| vec![vertex]).collect();
    let mut best = (usize::MAX, Vec::new());
    for left in (2..=graph.vertex_count()).rev() {
        let order = tightest_first(&weights, control)?;
        if order.len() < left {
            best = (0, order.iter().flat_map(|&(vertex, _)| members[vertex].clone()).collect());
            break;
        }
        let [(kept, _), (last, size)] = [order[left - 2], order[left - 1]];
        if size < best.0 {
            best = (size, members[last].clone());
        }
        if size == 1 {
            // The graph is connected, so no cut is smaller.
            break;
        }
        for (other, weight) in std::mem::take(&mut weights[last]) {
            weights[other].remove(&last);
            if other != kept {
                *weights[other].entry(kept).or_default() += weight;
                *weights[kept].entry(other).or_default() += weight;
            }
        }
        let moved = std::mem::take(&mut members[last]);
        members[kept].extend(moved);
    }
    best.1.sort_unstable();
    Ok(Cut::new(graph, |vertex| best.1.binary_search(&vertex).is_ok()))
}

/// From vertex 0, takes each time the vertex with the most edges to those taken, and lists it with
/// that number. For the last, these edges are a minimum cut between it and the one before.
fn tightest_first(
    weights: &[HashMap<usize, usize>],
    control: Control<'_>,
) -> Result<Vec<(usize, usize)>, Stopped> {
    control.poll()?;
    let (mut order, mut queue) = (Vec::new(), BinaryHeap::from([(0, 0)]));
    let mut ties = vec![Some(0); weights.len()];
    while let Some((tie, vertex)) = queue.pop() {
        if ties[vertex].take().is_some() {
            order.push((vertex, tie));
            for (&other, weight) in &weights[vertex] {
                if let Some(tie) = &mut ties[other] {
                    *tie += weight;
                    queue.push((*tie, other));
                }
            }
        }
    }
    Ok(order)
}

fn check_size(graph: &Graph) -> Result<(), Obstacle> {
    let refusal = || Obstacle::Refused("a cut needs at least two vertices".to_owned());
    (graph.vertex_count() >= 2).then_some(()).ok_or_else(refusal)
}
