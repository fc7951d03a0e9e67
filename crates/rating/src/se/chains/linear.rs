//! Cycles and chains without branches, found breadth first from each candidate.

use kagiru_model::{Control, Stopped};

use super::{
    Judge,
    graph::{Graph, Literal},
    pool::{Form, Key, Pool},
};
use crate::se::{bits::Lists, board::refill, kind::Kind};

/// Links in one value.
const X: u8 = 1;
/// Strong links within cells.
const Y: u8 = 2;
const ANY: u8 = 4;

/// The links that one search may use, and what its finds are called and score.
struct Pass {
    links: u8,
    rank: u8,
    cycle: (Kind, u8),
    chain: Option<(Kind, u8)>,
}

const PASSES: [Pass; 3] = [
    Pass { links: X, rank: 2, cycle: (Kind::XCycle, 65), chain: Some((Kind::XChain, 66)) },
    Pass { links: Y, rank: 3, cycle: (Kind::YCycle, 65), chain: None },
    Pass {
        links: ANY,
        rank: 4,
        cycle: (Kind::ContinuousNiceLoop, 70),
        chain: Some((Kind::Aic, 70)),
    },
];

/// From a true candidate: `off` is false, and so `on` is true.
#[derive(Clone, Copy)]
struct Hop {
    off: u32,
    on: u32,
    links: u8,
}

/// A true candidate that a search has reached.
#[derive(Clone, Copy)]
struct Visit {
    off: u32,
    on: u32,
    /// Its parent's place in the queue.
    from: u32,
    /// The nodes of the chain up to it.
    nodes: u32,
}

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Paths {
    /// For each candidate, the hops from its being false.
    partners: Lists<Hop>,
    /// The same from its being true.
    hops: Lists<Hop>,
    queue: Vec<Visit>,
    /// For each candidate, the last stamp under which it was reached.
    reached: Vec<u32>,
    /// The same for being a rival of the source, or of a true node of a cycle.
    rival: Vec<u32>,
    marked: Vec<u32>,
    stamp: u32,
    /// The candidates that this pass has refuted.
    is_refuted: Vec<bool>,
    victims: Vec<u32>,
    cycle: Vec<Literal>,
}

impl Paths {
    pub fn search(
        &mut self,
        graph: &Graph,
        pool: &mut Pool,
        judge: Judge<'_>,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        self.link(graph);
        for pass in &PASSES {
            refill(&mut self.is_refuted, graph.len() as usize, false);
            for source in 0..graph.len() {
                self.suppose_true(graph, pool, judge, pass, source);
                if source % 256 == 255 {
                    control.poll()?;
                }
            }
            for source in 0..graph.len() {
                // If a candidate's absence proves it, the same chain refutes a partner.
                let is_refuted = |hop: &Hop| self.is_refuted[hop.on as usize];
                if self.partners[source as usize].iter().any(is_refuted) {
                    self.suppose_false(graph, pool, judge, pass, source);
                }
            }
        }
        Ok(())
    }

    fn link(&mut self, graph: &Graph) {
        self.partners.clear();
        self.hops.clear();
        for off in 0..graph.len() {
            for (index, &group) in graph.groups(off).iter().enumerate() {
                if let Some(on) = graph.partner(group, off) {
                    self.partners.push(Hop {
                        off,
                        on,
                        links: ANY | if index == 0 { Y } else { X },
                    });
                }
            }
            self.partners.close();
        }
        for id in 0..graph.len() {
            for (index, &group) in graph.groups(id).iter().enumerate() {
                let links = if index == 0 { ANY } else { ANY | X | Y };
                for &rival in graph.members(group).iter().filter(|&&rival| rival != id) {
                    for hop in self.partners[rival as usize].iter().filter(|hop| hop.on != id) {
                        self.hops.push(Hop { links: hop.links & links, ..*hop });
                    }
                }
            }
            self.hops.close();
        }
        for stamps in [&mut self.reached, &mut self.rival, &mut self.marked] {
            refill(stamps, graph.len() as usize, 0);
        }
        self.stamp = 0;
    }

    fn suppose_true(
        &mut self,
        graph: &Graph,
        pool: &mut Pool,
        judge: Judge<'_>,
        pass: &Pass,
        source: u32,
    ) {
        let can_return =
            self.partners[source as usize].iter().any(|hop| hop.links & pass.links != 0);
        let cycle_limit = if can_return { pool.most_nodes(pass.cycle.1) } else { 0 };
        let mut chain_limit = pass.chain.map_or(0, |(_, base)| pool.most_nodes(base));
        if cycle_limit.max(chain_limit) == 0 {
            return;
        }
        self.stamp += 1;
        let (stamp, mut order) = (self.stamp, u64::from(source) << 32);
        for &group in graph.groups(source).iter().filter(|_| chain_limit > 0) {
            graph.members(group).iter().for_each(|&id| self.rival[id as usize] = stamp);
        }
        self.reached[source as usize] = stamp;
        self.queue.clear();
        self.queue.push(Visit { off: NONE, on: source, from: NONE, nodes: 1 });
        let mut next = 0;
        while let Some(&Visit { on: id, nodes, .. }) = self.queue.get(next) {
            if nodes + 1 > cycle_limit && nodes + 3 > chain_limit {
                break;
            }
            for index in 0..self.hops[id as usize].len() {
                let Hop { off, on, links } = self.hops[id as usize][index];
                if links & pass.links == 0 {
                    continue;
                }
                if on == source && nodes < cycle_limit {
                    order += 1;
                    let key = Key::new(pass.cycle.1, nodes + 1, pass.rank, order);
                    self.close_cycle(graph, pool, judge, (key, pass.cycle.0), next, off);
                }
                if std::mem::replace(&mut self.reached[on as usize], stamp) == stamp {
                    continue;
                }
                self.queue.push(Visit { off, on, from: next as u32, nodes: nodes + 2 });
                if self.rival[on as usize] == stamp
                    && let Some((kind, base)) = pass.chain.filter(|_| nodes + 3 <= chain_limit)
                {
                    (chain_limit, self.is_refuted[source as usize]) = (0, true);
                    let key =
                        Key::new(base, nodes + 3, pass.rank, u64::from(source) << 32 | 0xffff_fffe);
                    pool.conclude((graph, judge), (key, kind), Literal::off(source), |trail| {
                        let start = trail.len();
                        trace(&self.queue, self.queue.len() - 1, trail);
                        trail.push(Literal::off(source));
                        Form::Chain(start..trail.len())
                    });
                }
            }
            next += 1;
        }
    }

    fn suppose_false(
        &mut self,
        graph: &Graph,
        pool: &mut Pool,
        judge: Judge<'_>,
        pass: &Pass,
        source: u32,
    ) {
        let Some((kind, base)) = pass.chain else { return };
        let limit = pool.most_nodes(base);
        self.stamp += 1;
        self.queue.clear();
        let (mut hops, mut from, mut nodes) = (&self.partners[source as usize], NONE, 2);
        while nodes <= limit {
            for &Hop { off, on, .. } in hops.iter().filter(|hop| hop.links & pass.links != 0) {
                if std::mem::replace(&mut self.reached[on as usize], self.stamp) != self.stamp {
                    self.queue.push(Visit { off, on, from, nodes });
                }
                if on == source {
                    let key =
                        Key::new(base, nodes, pass.rank, u64::from(source) << 32 | 0xffff_ffff);
                    return pool.conclude(
                        (graph, judge),
                        (key, kind),
                        Literal::on(source),
                        |trail| {
                            let start = trail.len();
                            trace(&self.queue, self.queue.len() - 1, trail);
                            Form::Chain(start..trail.len())
                        },
                    );
                }
            }
            from = from.wrapping_add(1);
            let Some(visit) = self.queue.get(from as usize) else { return };
            (hops, nodes) = (&self.hops[visit.on as usize], visit.nodes + 2);
        }
    }

    /// Either the true nodes of a cycle hold or its false ones do, so a candidate outside its
    /// cells that sees one of each is false.
    fn close_cycle(
        &mut self,
        graph: &Graph,
        pool: &mut Pool,
        judge: Judge<'_>,
        label: (Key, Kind),
        last: usize,
        off: u32,
    ) {
        let Self { cycle, victims, marked, stamp, queue, .. } = self;
        cycle.clear();
        trace(queue, last, cycle);
        if cycle.contains(&Literal::off(off)) {
            return;
        }
        cycle.push(Literal::off(off));
        *stamp += 1;
        let rivals = |literal: &Literal| {
            graph.groups(literal.id())[1..].iter().flat_map(|&group| graph.members(group))
        };
        cycle.iter().step_by(2).flat_map(rivals).for_each(|&id| marked[id as usize] = *stamp);
        for literal in cycle.iter() {
            graph
                .members(graph.groups(literal.id())[0])
                .iter()
                .for_each(|&id| marked[id as usize] = 0);
        }
        victims.clear();
        for &id in cycle[1..].iter().step_by(2).flat_map(rivals) {
            if std::mem::take(&mut marked[id as usize]) == *stamp {
                victims.push(id);
            }
        }
        victims.sort_unstable();
        pool.offer((graph, judge), label, None, victims.iter().copied(), |trail| {
            trail.extend_from_slice(cycle);
            Form::Cycle(trail.len() - cycle.len()..trail.len())
        });
    }
}

/// Adds the literals from the source to `queue[last]`.
fn trace(queue: &[Visit], mut last: usize, trail: &mut Vec<Literal>) {
    let start = trail.len();
    while let Some(visit) = queue.get(last) {
        trail.push(Literal::on(visit.on));
        trail.extend((visit.off != NONE).then_some(Literal::off(visit.off)));
        last = visit.from as usize;
    }
    trail[start..].reverse();
}

/// The first group that holds both candidates, and, for a strong link, no other.
pub(super) fn link_between(graph: &Graph, from: Literal, to: Literal) -> Option<u32> {
    graph.groups(from.id()).iter().copied().find(|&group| {
        if to.is_on() {
            graph.partner(group, from.id()) == Some(to.id())
        } else {
            graph.members(group).contains(&to.id())
        }
    })
}
