//! A trial: everything that follows from one assumption, in the order in which the scale derives
//! it.

use std::ops::Range;

use super::{
    ChainKind,
    graph::{Graph, Literal, Remainder},
};
use crate::se::bits::push_if;

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Assumed,
    /// This node is a true rival.
    Rival(u32),
    /// The other members of this group are false.
    Last(u32),
    /// This one of the trial's lemmas rules it out.
    Lemma(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub literal: Literal,
    pub cause: Cause,
    /// The nodes of its longest line of causes, which is no more than its proof has.
    pub depth: u32,
}

/// A pattern or an inner chain that was used when the trial had stalled.
#[derive(Clone, Debug)]
pub(super) struct Lemma {
    /// Its causes, among the trial's `causes`.
    pub causes: Range<usize>,
    pub inner: Option<InnerChain>,
    pub stall: Stall,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct InnerChain {
    pub nodes: u32,
    /// Tells it from other chains, since each counts once in a proof.
    pub hash: u64,
}

/// The point at which singles ran out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stall {
    /// The number of nodes so far.
    pub nodes: u32,
    /// The index of the fallback that was tried.
    pub fallback: usize,
}

#[derive(Default)]
pub(super) struct Trial {
    pub nodes: Vec<Node>,
    pub lemmas: Vec<Lemma>,
    pub causes: Vec<u32>,
    /// A literal whose opposite is among the nodes. The trial ends there.
    pub conflict: Option<Node>,
    /// For each literal, its node's number plus one.
    index: Vec<u32>,
    /// The false nodes before this one have had their turn.
    next: usize,
}

impl Trial {
    /// Assumes `literal`. `left` is the trial's own until it has ended.
    pub fn start(
        &mut self,
        graph: &Graph,
        kind: ChainKind,
        left: &mut Vec<Remainder>,
        literal: Literal,
    ) {
        for node in self.nodes.drain(..) {
            self.index[node.literal.index()] = 0;
        }
        self.index.resize(2 * graph.len() as usize, 0);
        self.lemmas.clear();
        self.causes.clear();
        self.conflict = None;
        self.next = 0;
        left.clone_from(&graph.remainders);
        self.add(Node { literal, cause: Cause::Assumed, depth: 1 });
        if literal.is_on() {
            self.eliminate_rivals(graph, usize::from(kind == ChainKind::Nishio), 0);
        }
    }

    #[inline]
    pub fn find(&self, literal: Literal) -> Option<u32> {
        self.index[literal.index()].checked_sub(1)
    }

    /// Adds a node if it is new, and returns `false` if it conflicts.
    #[inline]
    pub fn add(&mut self, node: Node) -> bool {
        if self.index[node.literal.opposite().index()] != 0 {
            self.conflict = Some(node);
            return false;
        }
        let index = &mut self.index[node.literal.index()];
        if *index == 0 {
            self.nodes.push(node);
            *index = self.nodes.len() as u32;
        }
        true
    }

    /// Follows singles until they stall or conflict. A false node has its turn only when every true
    /// one has eliminated its rivals. Without dynamic links, nodes deeper than `limit` are not
    /// needed.
    pub fn advance(&mut self, graph: &Graph, kind: ChainKind, left: &mut [Remainder], limit: u32) {
        let skipped = usize::from(kind == ChainKind::Nishio);
        let is_dynamic = kind != ChainKind::Multiple;
        while let Some(&Node { literal, depth, .. }) = self.nodes.get(self.next) {
            self.next += 1;
            if literal.is_on() {
                continue;
            }
            if self.conflict.is_some() || !is_dynamic && depth >= limit {
                return;
            }
            let id = literal.id();
            let known = self.nodes.len();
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
                if !self.eliminate_rivals(graph, skipped, node) {
                    return;
                }
            }
        }
    }

    #[inline]
    fn eliminate_rivals(&mut self, graph: &Graph, skipped: usize, node: usize) -> bool {
        let Node { literal, depth, .. } = self.nodes[node];
        let cause = Cause::Rival(node as u32);
        for &group in &graph.groups(literal.id())[skipped..] {
            for &rival in graph.members(group) {
                let off = Node { literal: Literal::off(rival), cause, depth: depth + 1 };
                let is_other = rival != literal.id();
                let [as_false, as_true] = &mut self.index.as_chunks_mut().0[rival as usize];
                if is_other & (*as_true != 0) {
                    self.conflict = Some(off);
                    return false;
                }
                let is_new = is_other & (*as_false == 0);
                push_if(&mut self.nodes, is_new, off);
                *as_false |= u32::from(is_new) * self.nodes.len() as u32;
            }
        }
        true
    }

    /// Passes the nodes that `node` follows from.
    #[inline]
    pub fn each_cause(&self, graph: &Graph, node: &Node, mut visit: impl FnMut(u32)) {
        match node.cause {
            Cause::Assumed => {}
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

    /// The two sides of the conflict.
    pub fn conflicting_nodes(&self) -> Option<[Node; 2]> {
        let conflict = self.conflict?;
        Some([conflict, self.nodes[self.find(conflict.literal.opposite())? as usize]])
    }

    pub fn node(&self, literal: Literal) -> Option<Node> {
        Some(self.nodes[self.find(literal)? as usize])
    }
}
