//! The greedy methods as published: the lowest free colour, and no way back.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Colouring, Graph, MOST_STEPS, Step, bits, clique::lower_bound};

/// Welsh and Powell's method: each colour in turn goes to every vertex that can take it, by
/// falling degree. There is no colouring if clues clash.
pub fn welsh_powell(graph: &Graph) -> Option<Colouring> {
    let mut partial = Partial::new(graph)?;
    let mut order: Vec<usize> = graph.blanks().collect();
    order.sort_by_key(|&vertex| Reverse(graph.neighbours(vertex).len()));
    // One pass with the lowest free colour gives the same result as a pass for each colour.
    order.iter().for_each(|&vertex| partial.colour(vertex, |_, _| {}));
    order.sort_by_key(|&vertex| partial.colours[vertex]);
    Some(partial.finish(&order))
}

/// Brélaz's DSATUR, which is the code that Batar lists: the next vertex is the one that sees the
/// most colours, then that of the highest degree, then the first.
pub fn dsatur(graph: &Graph) -> Option<Colouring> {
    let mut partial = Partial::new(graph)?;
    let entry = |vertex, seen| (seen, graph.neighbours(vertex).len(), Reverse(vertex));
    let mut queue: BinaryHeap<_> =
        graph.blanks().map(|vertex| entry(vertex, partial.seen[vertex].len())).collect();
    let mut order = Vec::new();
    while let Some((_, _, Reverse(vertex))) = queue.pop() {
        if partial.colours[vertex].is_none() {
            partial.colour(vertex, |other, seen| queue.push(entry(other, seen)));
            order.push(vertex);
        }
    }
    Some(partial.finish(&order))
}

struct Partial<'a> {
    graph: &'a Graph,
    colours: Vec<Option<usize>>,
    /// The colours that each blank vertex cannot take, in order.
    seen: Vec<Vec<usize>>,
}

impl<'a> Partial<'a> {
    fn new(graph: &'a Graph) -> Option<Self> {
        let vertices = 0..graph.vertex_count();
        (!graph.has_clash()).then(|| Self {
            graph,
            colours: vertices.clone().map(|vertex| graph.clue(vertex)).collect(),
            seen: vertices.map(|vertex| bits(graph.barred(vertex)).collect()).collect(),
        })
    }

    /// `saturate` is told each neighbour that sees one colour more, and how many that makes.
    fn colour(&mut self, vertex: usize, mut saturate: impl FnMut(usize, usize)) {
        let seen = std::mem::take(&mut self.seen[vertex]);
        let colour = seen.iter().enumerate().take_while(|&(place, &seen)| place == seen).count();
        self.colours[vertex] = Some(colour);
        for &other in self.graph.neighbours(vertex) {
            let seen = &mut self.seen[other];
            if let (None, Err(place)) = (self.colours[other], seen.binary_search(&colour)) {
                seen.insert(place, colour);
                saturate(other, seen.len());
            }
        }
    }

    fn finish(self, order: &[usize]) -> Colouring {
        let colours: Vec<usize> = self.colours.into_iter().flatten().collect();
        let step = |&vertex| Step::Colour { vertex, colour: colours[vertex] };
        let steps = order.iter().take(MOST_STEPS).map(step).collect();
        Colouring { colours, lower_bound: lower_bound(self.graph), steps }
    }
}
