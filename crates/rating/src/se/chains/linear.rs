//! Cycles and chains without branches, found breadth first from each candidate.

use std::ops::Range;

use kagiru_logic::Technique;
use kagiru_model::{Control, Stopped};

use super::{
    Filter,
    graph::{Graph, Literal, Remainder},
    pool::{Form, Key, Label, Pool},
    prefilter::{CycleMark, Prefilter},
};
use crate::se::{
    bits::push_if,
    board::refill,
    scores::{AIC, CYCLE, X_CHAIN},
};

/// The links that one pass may use. The numbers rank the passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Those in one value.
    X = 2,
    /// Strong links within cells, and weak links between them.
    Y = 3,
    Any = 4,
}

impl Links {
    /// The groups through which a true candidate makes others false.
    #[inline]
    pub fn weak(self, graph: &Graph, id: u32) -> &[u32] {
        &graph.groups(id)[usize::from(self != Self::Any)..]
    }

    /// The groups through which a false candidate may make another true.
    #[inline]
    fn strong(self, graph: &Graph, id: u32) -> &[u32] {
        if self == Self::Y { &graph.groups(id)[..1] } else { self.weak(graph, id) }
    }

    /// The candidates that a false one makes true.
    #[inline]
    pub fn partners(self, graph: &Graph, id: u32) -> impl Iterator<Item = u32> {
        self.strong(graph, id).iter().filter_map(move |&group| graph.partner(group, id))
    }

    /// The name and lowest score of a cycle.
    fn cycle(self) -> (Technique, u8) {
        match self {
            Self::X => (Technique::XCycle, CYCLE),
            Self::Y => (Technique::YCycle, CYCLE),
            Self::Any => (Technique::ContinuousNiceLoop, AIC),
        }
    }

    /// The same for a chain, which cannot return to its source by way of cells alone.
    fn chain(self) -> Option<(Technique, u8)> {
        match self {
            Self::X => Some((Technique::XChain, X_CHAIN)),
            Self::Y => None,
            Self::Any => Some((Technique::Aic, AIC)),
        }
    }
}

/// A candidate that a search has made true, by making `off` false.
#[derive(Clone, Copy)]
struct Visit {
    off: u32,
    on: u32,
    /// Its parent's place in the queue.
    from: u32,
    /// The nodes of the path up to it.
    nodes: u32,
}

const NONE: u32 = u32::MAX;

/// Marks that are all cleared in constant time, by a timestamp.
#[derive(Default)]
struct Marks {
    stamps: Vec<u64>,
    now: u64,
}

impl Marks {
    fn clear(&mut self, graph: &Graph) {
        self.stamps.resize(self.stamps.len().max(graph.len() as usize), 0);
        self.now += 1;
    }

    /// Returns whether it was marked before.
    #[inline]
    fn set(&mut self, id: u32, is_marked: bool) -> bool {
        let stamp = if is_marked { self.now } else { 0 };
        std::mem::replace(&mut self.stamps[id as usize], stamp) == self.now
    }

    #[inline]
    fn has(&self, id: u32) -> bool {
        self.stamps[id as usize] == self.now
    }
}

/// For each true candidate, the pairs of a rival and of a partner that this makes true. The many
/// searches of a pass share them.
#[derive(Default)]
struct Hops {
    /// Where each candidate's are, once they are listed.
    spans: Vec<[u32; 2]>,
    pairs: Vec<[u32; 2]>,
}

impl Hops {
    fn clear(&mut self, graph: &Graph) {
        refill(&mut self.spans, graph.len() as usize, [NONE; 2]);
        self.pairs.clear();
    }

    #[inline]
    fn span(&mut self, graph: &Graph, links: Links, id: u32) -> Range<usize> {
        if self.spans[id as usize][0] == NONE {
            self.list(graph, links, id);
        }
        let [start, end] = self.spans[id as usize];
        start as usize..end as usize
    }

    /// Those that a source makes before any candidate is true.
    fn first_span(&mut self, graph: &Graph, links: Links, source: Literal) -> Range<usize> {
        let start = self.pairs.len();
        if !source.is_on() {
            self.pairs.extend(links.partners(graph, source.id()).map(|on| [source.id(), on]));
        }
        start..self.pairs.len()
    }

    fn list(&mut self, graph: &Graph, links: Links, id: u32) {
        let start = self.pairs.len() as u32;
        for &group in links.weak(graph, id) {
            for &off in graph.members(group) {
                for &strong in links.strong(graph, off) {
                    let Remainder { count, sum } = graph.remainders[strong as usize];
                    push_if(
                        &mut self.pairs,
                        (count == 2) & (off != id) & (sum ^ off != id),
                        [off, sum ^ off],
                    );
                }
            }
        }
        self.spans[id as usize] = [start, self.pairs.len() as u32];
    }
}

#[derive(Default)]
pub(super) struct Paths {
    hops: Hops,
    queue: Vec<Visit>,
    reached: Marks,
    marks: Marks,
    /// Each with the nodes of its shortest chain.
    refuted: Vec<(u32, u32)>,
    may_be_on_cycle: Vec<CycleMark>,
    eliminations: Vec<u32>,
    cycle: Vec<Literal>,
}

pub(super) struct Search<'a> {
    pub graph: &'a Graph,
    pub pool: &'a mut Pool,
    pub filter: Filter<'a>,
    pub prefilter: &'a mut Prefilter,
    pub paths: &'a mut Paths,
    pub control: Control<'a>,
}

impl Search<'_> {
    pub fn all(&mut self) -> Result<(), Stopped> {
        if self.pool.wants_all() {
            // What the widest pass cannot refute, the others cannot either.
            if self.pass(Links::Any)? {
                self.pass(Links::X)?;
                self.pass(Links::Y)?;
            }
            return Ok(());
        }
        [Links::X, Links::Y, Links::Any]
            .into_iter()
            .try_for_each(|links| self.pass(links).map(drop))
    }

    /// Returns whether anything may have been refuted.
    fn pass(&mut self, links: Links) -> Result<bool, Stopped> {
        let graph = self.graph;
        let base = links.cycle().1;
        if self.pool.most_nodes(base) == 0 {
            return Ok(false);
        }
        self.paths.hops.clear(graph);
        let Some(whole) = graph.whole() else {
            for source in 0..graph.len() {
                self.control.poll()?;
                self.chain(links, Literal::on(source), 0);
                self.chain(links, Literal::off(source), 0);
                self.cycles(links, source);
            }
            return Ok(true);
        };
        let mut refuted = std::mem::take(&mut self.paths.refuted);
        refuted.clear();
        self.prefilter.start(whole, links);
        // A candidate that a cycle eliminates is refuted by a chain that has at most two nodes
        // more.
        let mut nodes = 4;
        let mut goes_on = true;
        while goes_on && nodes - 2 <= self.pool.most_nodes(base) {
            let known = refuted.len();
            goes_on = self.prefilter.spread(&mut |source| refuted.push((source, nodes)));
            for &(source, _) in &refuted[known..] {
                self.chain(links, Literal::on(source), nodes);
            }
            nodes += 2;
            if graph.len() > 1000 {
                self.control.poll()?;
            }
        }
        // If a candidate's absence proves it, the same chain refutes a partner.
        for &(source, nodes) in &refuted {
            for id in links.partners(graph, source) {
                if self.prefilter.reaches(source, id) {
                    self.chain(links, Literal::off(id), nodes);
                }
            }
        }
        let Paths { may_be_on_cycle, eliminations, .. } = self.paths;
        refill(may_be_on_cycle, graph.len() as usize, CycleMark::Off);
        for &(victim, nodes) in &refuted {
            if let Some(spare) = self.pool.most_nodes_against(victim, base).checked_sub(nodes - 2) {
                self.prefilter.mark_cycles(
                    graph,
                    links,
                    (victim, spare / 2),
                    may_be_on_cycle,
                    eliminations,
                );
            }
        }
        for source in 0..graph.len() {
            if self.paths.may_be_on_cycle[source as usize] != CycleMark::Off {
                self.cycles(links, source);
            }
        }
        self.paths.refuted = refuted;
        Ok(!self.paths.refuted.is_empty())
    }

    /// Offers the shortest chain from `source` to its opposite, which has at least `least` nodes.
    fn chain(&mut self, links: Links, source: Literal, least: u32) {
        let Some((technique, base)) = links.chain() else { return };
        let graph = self.graph;
        let id = source.id();
        let order = u64::from(id) << 32 | u64::from(u32::MAX - u32::from(source.is_on()));
        let key = |nodes| Key::new(base, nodes, links as u8, order);
        if !self.pool.wants(graph, key(least), source.opposite()) {
            return;
        }
        // The chain ends at a true node that is a rival of a true source, or is the false source.
        let marks = &mut self.paths.marks;
        let extra = u32::from(source.is_on());
        marks.clear(graph);
        for &group in links.weak(graph, id).iter().filter(|_| source.is_on()) {
            graph.members(group).iter().for_each(|&rival| _ = marks.set(rival, true));
        }
        marks.set(id, !source.is_on());
        let limit = self.pool.most_nodes(base).saturating_sub(extra);
        self.spread(
            links,
            source,
            limit,
            |_, _| true,
            |search, visit| {
                let is_end = search.paths.marks.has(visit.on);
                if is_end {
                    let label = Label { key: key(visit.nodes + extra), technique };
                    search.pool.conclude(graph, search.filter, label, source.opposite(), |trail| {
                        let start = trail.len();
                        trace(&search.paths.queue, visit, trail);
                        trail.extend(source.is_on().then_some(source.opposite()));
                        Form::Chain(start..trail.len())
                    });
                }
                is_end
            },
        );
    }

    /// Offers each way back to `source` from the tree of shortest paths.
    fn cycles(&mut self, links: Links, source: u32) {
        let (technique, base) = links.cycle();
        let mut order = u64::from(source) << 32;
        let most = self.pool.most_nodes(base);
        let loses_a_tie =
            most < u32::MAX && !self.pool.could_win(Key::new(base, most, links as u8, order));
        let limit = most.saturating_add(u32::from(!loses_a_tie));
        let is_prefiltered = self.graph.whole().is_some();
        let returns = |search: &Self, id| !is_prefiltered || search.prefilter.reaches(id, source);
        self.spread(links, Literal::on(source), limit, returns, |search, visit| {
            // A way back through a false node that the path has used only retraces it.
            let is_fresh =
                || back(&search.paths.queue, visit).skip(1).all(|old| old.off != visit.off);
            if visit.on == source && visit.nodes > 3 && is_fresh() {
                order += 1;
                let key = Key::new(base, visit.nodes - 1, links as u8, order);
                search.close_cycle(Label { key, technique }, visit);
            }
            false
        });
    }

    /// Passes each arrival at a true node within `limit` nodes, until `is_end` says so. The search
    /// leaves only those nodes that `goes_on` allows.
    #[inline]
    fn spread(
        &mut self,
        links: Links,
        source: Literal,
        limit: u32,
        goes_on: impl Fn(&Self, u32) -> bool,
        mut is_end: impl FnMut(&mut Self, Visit) -> bool,
    ) {
        let graph = self.graph;
        self.paths.reached.clear(graph);
        self.paths.queue.clear();
        let mut from = NONE;
        let mut nodes = 2;
        let mut hops = self.paths.hops.first_span(graph, links, source);
        if source.is_on() {
            self.paths.reached.set(source.id(), true);
            self.paths.queue.push(Visit { off: NONE, on: source.id(), from, nodes: 1 });
        }
        loop {
            for hop in hops {
                let [off, on] = self.paths.hops.pairs[hop];
                let visit = Visit { off, on, from, nodes };
                let is_new = !self.paths.reached.set(on, true) & goes_on(self, on);
                push_if(&mut self.paths.queue, is_new, visit);
                if is_end(self, visit) {
                    return;
                }
            }
            from = from.wrapping_add(1);
            let next = self.paths.queue.get(from as usize).filter(|visit| visit.nodes + 2 <= limit);
            let Some(next) = next else { return };
            nodes = next.nodes + 2;
            hops = self.paths.hops.span(graph, links, next.on);
        }
    }

    /// Either the true nodes of a cycle hold or its false ones do, so a candidate outside its
    /// cells that sees one of each is false.
    fn close_cycle(&mut self, label: Label, last: Visit) {
        let graph = self.graph;
        if !self.pool.could_win(label.key) {
            return;
        }
        let Paths { cycle, eliminations, marks, queue, .. } = &mut *self.paths;
        cycle.clear();
        trace(queue, last, cycle);
        cycle.pop();

        let rivals = |literal: &Literal| {
            graph.groups(literal.id())[1..].iter().flat_map(|&group| graph.members(group))
        };
        marks.clear(graph);
        cycle.iter().step_by(2).flat_map(rivals).for_each(|&id| _ = marks.set(id, true));
        for cell in cycle.iter().map(|literal| graph.groups(literal.id())[0]) {
            graph.members(cell).iter().for_each(|&id| _ = marks.set(id, false));
        }
        eliminations.clear();
        let seen = cycle[1..].iter().step_by(2).flat_map(rivals);
        seen.for_each(|&id| eliminations.extend(marks.set(id, false).then_some(id)));
        eliminations.sort_unstable();
        self.pool.offer(graph, self.filter, label, None, eliminations.iter().copied(), |trail| {
            trail.extend_from_slice(cycle);
            Form::Cycle(trail.len() - cycle.len()..trail.len())
        });
    }
}

/// The visits from `last` to the source.
fn back(queue: &[Visit], last: Visit) -> impl Iterator<Item = Visit> {
    std::iter::successors(Some(last), |visit| queue.get(visit.from as usize).copied())
}

/// Adds the literals from the source to `last`.
fn trace(queue: &[Visit], last: Visit, trail: &mut Vec<Literal>) {
    let start = trail.len();
    for visit in back(queue, last) {
        trail.push(Literal::on(visit.on));
        trail.extend((visit.off != NONE).then_some(Literal::off(visit.off)));
    }
    trail[start..].reverse();
}
