//! A bit-parallel breadth-first search from all candidates at once. It finds the few that are worth
//! a search of their own.

use super::{
    graph::{Block, Graph, Remainder, block_of, only},
    linear::Links,
};
use crate::se::board::refill;

/// What is left of a graph within a trial.
#[derive(Clone, Copy)]
pub(super) struct Subgraph<'a> {
    pub graph: &'a Graph,
    pub remainders: &'a [Remainder],
    /// The candidates that are not false, by block.
    pub alive: &'a [Block],
}

impl Subgraph<'_> {
    #[inline]
    fn has(self, id: u32) -> bool {
        self.alive[block_of(id)].has(id as usize)
    }
}

/// Only candidates with a strong link can lie within a chain. They are the *vertices* of this
/// search. Links hold both ways, so the sources that make a vertex false are also the candidates
/// that it makes false.
#[derive(Default)]
pub(super) struct Prefilter {
    vertices: Vec<u32>,
    /// For each candidate, its vertex or [`NONE`].
    vertex_of: Vec<u32>,
    /// The pairs of vertices that are linked.
    strong: Vec<[u32; 2]>,
    weak: Vec<[u32; 2]>,
    /// By block and vertex: the sources that are its rivals, that make it false by way of at most
    /// one strong link, that make it false so far, and true.
    opposed: Vec<Block>,
    near: Vec<Block>,
    off: Vec<Block>,
    on: Vec<Block>,
    /// By block: the sources that make a rival of their own true.
    refuted: Vec<Block>,
    groups: Vec<u32>,
    spare: Vec<Block>,
}

/// Whether a candidate may lie on a cycle that is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CycleMark {
    Off,
    Tied,
    /// All that are tied to it are marked too.
    Centre,
}

const NONE: u32 = u32::MAX;

impl Prefilter {
    pub fn start(&mut self, part: Subgraph<'_>, links: Links) {
        self.link_strongly(part, links);
        let graph = part.graph;
        let count = self.vertices.len();
        let blocks = part.alive.len();
        refill(&mut self.on, blocks * count, Block::EMPTY);
        refill(&mut self.refuted, blocks, Block::EMPTY);
        self.opposed.clear();
        self.near.clear();
        self.weak.clear();
        for (block, &alive) in part.alive.iter().enumerate() {
            // Each weak link is listed from the later of its vertices.
            let mut earlier = Block::EMPTY;
            for (vertex, &id) in (0..).zip(&self.vertices) {
                let rivals = graph.rivals(block, id, links) & alive;
                self.opposed.push(rivals);
                (rivals & earlier).each(|rival| {
                    self.weak.push([vertex, self.vertex_of[block * Block::WIDTH + rival]])
                });
                if block_of(id) == block {
                    earlier |= only(id);
                }
            }
        }
        self.off.clone_from(&self.opposed);
    }

    fn link_strongly(&mut self, part: Subgraph<'_>, links: Links) {
        let graph = part.graph;
        let groups = match links {
            Links::X => graph.cell_groups as usize..part.remainders.len(),
            Links::Y => 0..graph.cell_groups as usize,
            Links::Any => 0..part.remainders.len(),
        };
        // Lists are written one ahead, as a branch for each item would often be mispredicted.
        self.groups.resize(part.remainders.len() + 1, 0);
        let mut pairs = 0;
        for (group, remainder) in (groups.start as u32..).zip(&part.remainders[groups]) {
            self.groups[pairs] = group;
            pairs += usize::from(remainder.count == 2);
        }
        refill(&mut self.vertex_of, graph.len() as usize, NONE);
        self.vertices.resize(2 * pairs + 1, 0);
        self.strong.clear();
        let mut count = 0;
        for &group in &self.groups[..pairs] {
            let last = |last, &id: &u32| if part.has(id) { id } else { last };
            let one = graph.members(group).iter().fold(0, last);
            self.strong.push([one, one ^ part.remainders[group as usize].sum].map(|id| {
                let vertex = &mut self.vertex_of[id as usize];
                *vertex = count.min(*vertex);
                self.vertices[count as usize] = id;
                count += u32::from(*vertex == count);
                *vertex
            }));
        }
        self.vertices.truncate(count as usize);
    }

    /// Goes one strong link further, and passes the sources that this refutes. Returns whether
    /// there may be any further to go.
    pub fn spread(&mut self, refute: &mut dyn FnMut(u32)) -> bool {
        let count = self.vertices.len();
        self.spare.clone_from(&self.on);
        for (block, known) in self.refuted.iter_mut().enumerate() {
            let range = block * count..(block + 1) * count;
            let on = &mut self.on[range.clone()];
            let off = &mut self.off[range.clone()];
            for &[a, b] in &self.strong {
                on[a as usize] |= off[b as usize];
                on[b as usize] |= off[a as usize];
            }
            for &[a, b] in &self.weak {
                off[a as usize] |= on[b as usize];
                off[b as usize] |= on[a as usize];
            }
            let sets = on.iter().zip(&self.opposed[range]);
            let all = sets.fold(*known, |all, (&on, &opposed)| all | on & opposed);
            (all - std::mem::replace(known, all))
                .each(|id| refute((block * Block::WIDTH + id) as u32));
        }
        if self.near.is_empty() {
            self.near.clone_from(&self.off);
        }
        self.on != self.spare
    }

    /// Whether any chain refutes a candidate. If not, the search has gone all the way.
    pub fn has_chain(&mut self) -> bool {
        let mut has_any = false;
        while self.spread(&mut |_| has_any = true) && !has_any {}
        has_any
    }

    /// The cells and houses whose candidates all lead to one result, in order.
    pub fn common_groups(&mut self, part: Subgraph<'_>) -> &[u32] {
        while self.spread(&mut |_| {}) {}
        let graph = part.graph;
        let count = self.vertices.len();
        self.groups.clear();
        for (block, &alive) in part.alive.iter().enumerate() {
            // What each candidate makes false. A true one has other candidates in its cell to lose.
            let falsified = &mut self.spare;
            let own =
                |id| if part.has(id) { graph.rivals(block, id, Links::Any) } else { Block::FULL };
            falsified.clear();
            falsified.extend((0..graph.len()).map(own));
            for (vertex, &on) in self.on[block * count..][..count].iter().enumerate() {
                for (other, rivals) in self.opposed[vertex..].iter().step_by(count).enumerate() {
                    rivals.each(|rival| falsified[other * Block::WIDTH + rival] |= on);
                }
            }
            for (group, remainder) in (0..).zip(part.remainders) {
                let members = graph.members(group);
                let common = members.iter().fold(alive, |all, &id| all & falsified[id as usize]);
                if !common.is_empty() & (2..=members.len() as u32).contains(&remainder.count) {
                    self.groups.push(group);
                }
            }
        }
        self.groups.sort_unstable();
        &self.groups
    }

    /// Whether a table has the source `id` for a vertex.
    #[inline]
    fn has(&self, table: &[Block], vertex: u32, id: u32) -> bool {
        table[block_of(id) * self.vertices.len() + vertex as usize].has(id as usize)
    }

    /// Whether one vertex has made another true.
    #[inline]
    pub fn reaches(&self, from: u32, to: u32) -> bool {
        (from == to) | self.has(&self.on, self.vertex_of[to as usize], from)
    }

    /// Marks the candidates that may lie on a cycle which eliminates `victim`. It sees a true node
    /// and a false one. A chain leads from the false one to the true one, and the cycle closes with
    /// at most `slack` strong links more.
    pub fn mark_cycles(
        &self,
        graph: &Graph,
        links: Links,
        (victim, slack): (u32, u32),
        marks: &mut [CycleMark],
        seen: &mut Vec<u32>,
    ) {
        let are_tied = |a, b| self.reaches(a, b) & self.reaches(b, a);
        let closing = [&self.opposed, &self.near, &self.off][slack.min(2) as usize];
        seen.clear();
        for &group in &graph.groups(victim)[1..] {
            let rivals = graph.members(group).iter().filter(|&&rival| rival != victim);
            seen.extend(rivals.filter(|&&id| self.vertex_of[id as usize] != NONE));
        }
        for &on in seen.iter() {
            if marks[on as usize] == CycleMark::Centre {
                continue;
            }
            let closes = |&&off: &&u32| self.has(closing, self.vertex_of[off as usize], on);
            let mut after = seen.iter().filter(closes).flat_map(|&off| links.partners(graph, off));
            if after.any(|next| are_tied(on, next)) {
                for &id in &self.vertices {
                    let mark = if are_tied(on, id) { CycleMark::Tied } else { CycleMark::Off };
                    marks[id as usize] = marks[id as usize].max(mark);
                }
                marks[on as usize] = CycleMark::Centre;
            }
        }
    }
}
