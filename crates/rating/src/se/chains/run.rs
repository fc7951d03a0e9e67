//! Everything that follows from one supposition, in the order in which the scale derives it.

use std::ops::Range;

use super::{
    Reach,
    graph::{Graph, Literal, Remainder},
};

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Supposed,
    /// This node is a true rival.
    Rival(u32),
    /// The other members of this group are false.
    Last(u32),
    /// This one of the run's lemmas rules it out.
    Lemma(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub literal: Literal,
    pub cause: Cause,
    /// The nodes of its longest line of causes, which is no more than its proof has.
    pub depth: u32,
}

/// A pattern or an inner chain that was used when the run had stalled.
#[derive(Clone, Debug)]
pub(super) struct Lemma {
    /// Its causes, among the run's `causes`.
    pub causes: Range<usize>,
    /// The size of an inner chain, and a hash that tells it from others.
    pub inner: Option<(u32, u64)>,
    /// The number of nodes that the run had then, and the number of the means that was used.
    pub stall: (u32, usize),
}

#[derive(Default)]
pub(super) struct Run {
    pub nodes: Vec<Node>,
    pub lemmas: Vec<Lemma>,
    pub causes: Vec<u32>,
    /// A literal whose opposite is among the nodes. The run ends there.
    pub clash: Option<Node>,
    /// For each literal, its node's number plus one.
    index: Vec<u32>,
    /// The false nodes before this one have had their turn.
    next: usize,
}

impl Run {
    /// Supposes `literal`. `left` is the run's own until it has ended.
    pub fn start(
        &mut self,
        graph: &Graph,
        reach: Reach,
        left: &mut Vec<Remainder>,
        literal: Literal,
    ) {
        for node in self.nodes.drain(..) {
            self.index[node.literal.index()] = 0;
        }
        self.index.resize(2 * graph.len() as usize, 0);
        self.lemmas.clear();
        self.causes.clear();
        (self.clash, self.next) = (None, 0);
        left.clone_from(&graph.remainders);
        self.add(Node { literal, cause: Cause::Supposed, depth: 1 });
        if literal.is_on() {
            self.strike_rivals(graph, usize::from(reach == Reach::Nishio), 0);
        }
    }

    #[inline]
    pub fn find(&self, literal: Literal) -> Option<u32> {
        self.index[literal.index()].checked_sub(1)
    }

    /// Adds a node if it is new, and returns `false` if it clashes.
    #[inline]
    pub fn add(&mut self, node: Node) -> bool {
        if self.index[node.literal.opposite().index()] != 0 {
            self.clash = Some(node);
            return false;
        }
        let index = &mut self.index[node.literal.index()];
        if *index == 0 {
            self.nodes.push(node);
            *index = self.nodes.len() as u32;
        }
        true
    }

    /// Follows singles until they stall or clash. A false node has its turn only when every true
    /// one has struck its rivals. Without dynamic links, nodes deeper than `limit` are not needed.
    pub fn advance(&mut self, graph: &Graph, reach: Reach, left: &mut [Remainder], limit: u32) {
        let (skipped, is_dynamic) = (usize::from(reach == Reach::Nishio), reach != Reach::Multiple);
        while let Some(&Node { literal, depth, .. }) = self.nodes.get(self.next) {
            self.next += 1;
            if literal.is_on() {
                continue;
            }
            if self.clash.is_some() || !is_dynamic && depth >= limit {
                return;
            }
            let (id, known) = (literal.id(), self.nodes.len());
            for &group in &graph.groups(id)[skipped..] {
                let Remainder { count, sum } = left[group as usize];
                if is_dynamic {
                    left[group as usize] = Remainder { count: count - 1, sum: sum ^ id };
                }
                let last = Literal::on(sum ^ id);
                if count == 2 && self.find(last).is_none() {
                    let mut node = Node { literal: last, cause: Cause::Last(group), depth };
                    self.each_cause(graph, &node.clone(), |cause| {
                        node.depth = node.depth.max(self.nodes[cause as usize].depth);
                    });
                    if !self.add(Node { depth: node.depth + 1, ..node }) {
                        return;
                    }
                }
            }
            for node in known..self.nodes.len() {
                if !self.strike_rivals(graph, skipped, node) {
                    return;
                }
            }
        }
    }

    #[inline]
    fn strike_rivals(&mut self, graph: &Graph, skipped: usize, node: usize) -> bool {
        let Node { literal, depth, .. } = self.nodes[node];
        let cause = Cause::Rival(node as u32);
        for &group in &graph.groups(literal.id())[skipped..] {
            for &rival in graph.members(group) {
                let off = Node { literal: Literal::off(rival), cause, depth: depth + 1 };
                if rival != literal.id() && !self.add(off) {
                    return false;
                }
            }
        }
        true
    }

    /// Passes the nodes that `node` follows from.
    #[inline]
    pub fn each_cause(&self, graph: &Graph, node: &Node, mut visit: impl FnMut(u32)) {
        match node.cause {
            Cause::Supposed => {}
            Cause::Rival(rival) => visit(rival),
            Cause::Last(group) => {
                let others = graph.members(group).iter().filter(|&&id| id != node.literal.id());
                others.filter_map(|&id| self.find(Literal::off(id))).for_each(visit);
            }
            Cause::Lemma(lemma) => {
                self.causes[self.lemmas[lemma as usize].causes.clone()]
                    .iter()
                    .copied()
                    .for_each(visit);
            }
        }
    }

    /// The two sides of the clash.
    pub fn clashing(&self) -> Option<[Node; 2]> {
        let clash = self.clash?;
        Some([clash, self.nodes[self.find(clash.literal.opposite())? as usize]])
    }

    pub fn node(&self, literal: Literal) -> Option<Node> {
        Some(self.nodes[self.find(literal)? as usize])
    }
}
