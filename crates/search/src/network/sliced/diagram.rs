//! A constraint as a reduced multi-valued decision diagram (MDD): a layer of nodes before each cell,
//! and an edge for each value that leads on. A pass forwards and one backwards keep just the
//! candidates that lie on a whole path.

use std::collections::HashMap;

use kagiru_model::ones;

use super::{Board, Lanes, VALUES, lanes::WORDS};

/// The most states of a [`Machine`].
pub(super) const MAX_STATES: usize = 1 << 16;

/// A slot has what the pass forwards reads, and then what the pass backwards finds.
const SLOT: usize = 2 * WORDS;
const MAX_SLOTS: usize = (1 << 16) / SLOT;

/// Adds the states that follow from a state, at a place, for a value.
type Transition<'a> = &'a dyn Fn(u32, usize, usize, &mut Vec<u32>);

/// A non-deterministic automaton that reads a value for each of some cells.
pub(super) struct Machine<'a> {
    pub starts: &'a [u32],
    pub next: Transition<'a>,
    /// The label of a state that accepts. Ends with different labels stay apart.
    pub end: &'a dyn Fn(u32) -> Option<u16>,
}

/// The slots of the diagram that is being propagated: one for each candidate, and then one for each
/// node. Any 16-bit offset lies inside, so that none needs a check.
pub(super) struct Slots(Vec<u64>);

pub(super) struct Window<'a>(&'a mut [u64; (1 << 16) + SLOT]);

impl Slots {
    pub fn new() -> Self {
        Self(vec![0; (1 << 16) + 2 * SLOT])
    }

    /// Each slot is one cache line.
    #[inline(always)]
    pub fn window(&mut self) -> Window<'_> {
        let start = self.0.as_ptr().align_offset(8 * SLOT) % SLOT;
        Window(self.0[start..].first_chunk_mut().expect("there is a slot to spare"))
    }
}

const FORWARD: usize = 0;
const BACKWARD: usize = WORDS;

impl Window<'_> {
    #[inline(always)]
    fn get(&self, offset: u16, half: usize) -> Lanes {
        let at = usize::from(offset) + half;
        Lanes([self.0[at], self.0[at + 1], self.0[at + 2], self.0[at + 3]])
    }

    #[inline(always)]
    fn set(&mut self, offset: u16, half: usize, lanes: Lanes) {
        self.0[usize::from(offset) + half..][..WORDS].copy_from_slice(&lanes.0);
    }
}

#[inline(always)]
fn offset(slot: usize) -> u16 {
    (slot * SLOT) as u16
}

/// The offsets of three slots.
#[derive(Clone, Copy)]
struct Edge {
    from: u16,
    to: u16,
    candidate: u16,
}

pub(super) struct Diagram {
    /// Layer after layer.
    edges: Vec<Edge>,
    /// The offsets of the nodes that end a path, with their labels.
    ends: Vec<(u16, u16)>,
    /// The slots from here on are the nodes before the first cell.
    first_start: usize,
    slot_count: usize,
}

/// The edges of a layer while it is being built, in the order of the nodes that they leave.
type Layer = Vec<(u16, u8, u16)>;

/// Builds diagrams, with one table for all of them.
pub(super) struct Compiler {
    /// For each state, one more than its node in the layer that is being built.
    nodes: Vec<u16>,
}

impl Compiler {
    pub fn new() -> Self {
        Self { nodes: vec![0; MAX_STATES] }
    }

    /// The diagram for cells with these candidates, unless it starts out with too many edges.
    pub fn compile(
        &mut self,
        machine: &Machine<'_>,
        domains: &[u16],
        max_edges: usize,
    ) -> Option<Diagram> {
        let mut states = machine.starts.to_vec();
        let mut layers = Vec::new();
        let mut edges_left = max_edges.min(u16::MAX.into()).checked_sub(states.len())?;
        let mut found = Vec::new();
        for (place, &domain) in domains.iter().enumerate() {
            let mut layer = Layer::new();
            let mut following = Vec::new();
            for (from, &state) in states.iter().enumerate() {
                for value in ones(domain) {
                    (machine.next)(state, place, value, &mut found);
                    for to in found.drain(..) {
                        let node = &mut self.nodes[to as usize];
                        if *node == 0 {
                            following.push(to);
                            *node = following.len() as u16;
                        }
                        layer.push((from as u16, value as u8, node.wrapping_sub(1)));
                    }
                }
                if layer.len() > edges_left {
                    break;
                }
            }
            following.iter().for_each(|&state| self.nodes[state as usize] = 0);
            edges_left = edges_left.checked_sub(layer.len())?;
            layers.push((states.len(), layer));
            states = following;
        }
        reduce(&layers, states.into_iter().map(machine.end))
    }
}

/// From the last layer back, drops the nodes that lead to no end, and merges those that lead on alike.
fn reduce(layers: &[(usize, Layer)], labels: impl Iterator<Item = Option<u16>>) -> Option<Diagram> {
    let mut slot_count = VALUES * layers.len();
    let mut ends = Vec::<(u16, u16)>::new();
    let mut offsets = Vec::from_iter(labels.map(|label| {
        let label = label?;
        let at = ends.iter().position(|end| end.1 == label).unwrap_or(ends.len());
        ends.extend((at == ends.len()).then_some((offset(slot_count + at), label)));
        Some(ends[at].0)
    }));
    let mut first_start = slot_count;
    slot_count += ends.len();
    let mut edges = Vec::new();
    for (place, (width, layer)) in layers.iter().enumerate().rev() {
        let (mut sources, mut moves) = (Vec::new(), Vec::new());
        for &(from, value, to) in layer {
            if let Some(to) = offsets[usize::from(to)] {
                sources.push(from);
                moves.push(u32::from(value) << 16 | u32::from(to));
            }
        }
        first_start = slot_count;
        offsets = vec![None; *width];
        let mut known = HashMap::with_capacity(*width);
        let mut rounds = [const { Vec::new() }; VALUES];
        let mut rest = &moves[..];
        for leaving in sources.chunk_by(|a, b| a == b) {
            let own = rest.split_off(..leaving.len())?;
            offsets[usize::from(leaving[0])] = Some(*known.entry(own).or_insert_with(|| {
                for &each in own {
                    let value = (each >> 16) as usize;
                    let candidate = offset(VALUES * place + value);
                    // Edges in a row then share no slot, and need not wait for each other.
                    let edge = Edge { from: offset(slot_count), to: each as u16, candidate };
                    rounds[(value + slot_count) % VALUES].push(edge);
                }
                slot_count += 1;
                offset(slot_count - 1)
            }));
        }
        rounds.iter().for_each(|round| edges.extend_from_slice(round));
    }
    edges.reverse();
    (slot_count <= MAX_SLOTS).then_some(Diagram { edges, ends, first_start, slot_count })
}

impl Diagram {
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Finds the nodes that can be reached.
    #[inline(always)]
    pub fn forward(&self, cells: &[u8], board: &Board, slots: &mut Window<'_>) {
        for (place, &cell) in cells.iter().enumerate() {
            for (value, &lanes) in board[usize::from(cell)].iter().enumerate() {
                slots.set(offset(VALUES * place + value), FORWARD, lanes);
                slots.set(offset(VALUES * place + value), BACKWARD, Lanes::NONE);
            }
        }
        slots.0[SLOT * VALUES * cells.len()..SLOT * self.slot_count].fill(0);
        for start in self.first_start..self.slot_count {
            slots.set(offset(start), FORWARD, Lanes::ALL);
        }
        for &Edge { from, to, candidate } in &self.edges {
            let reached = slots.get(from, FORWARD) & slots.get(candidate, FORWARD);
            slots.set(to, FORWARD, slots.get(to, FORWARD) | reached);
        }
    }

    /// Keeps the candidates on paths to the ends, and returns the lanes that have one. `filter` gets
    /// each end's label and the lanes that reach it, and says in which of them it counts.
    #[inline(always)]
    pub fn backward(
        &self,
        cells: &[u8],
        board: &mut Board,
        slots: &mut Window<'_>,
        mut filter: impl FnMut(u16, Lanes) -> Lanes,
    ) -> Lanes {
        let mut possible = Lanes::NONE;
        for &(end, label) in &self.ends {
            let lanes = filter(label, slots.get(end, FORWARD));
            slots.set(end, BACKWARD, lanes);
            possible |= lanes;
        }
        for &Edge { from, to, candidate } in self.edges.iter().rev() {
            let through =
                slots.get(to, BACKWARD) & slots.get(from, FORWARD) & slots.get(candidate, FORWARD);
            slots.set(from, BACKWARD, slots.get(from, BACKWARD) | through);
            slots.set(candidate, BACKWARD, slots.get(candidate, BACKWARD) | through);
        }
        for (place, &cell) in cells.iter().enumerate() {
            for (value, lanes) in board[usize::from(cell)].iter_mut().enumerate() {
                *lanes &= slots.get(offset(VALUES * place + value), BACKWARD);
            }
        }
        possible
    }
}
