//! Counts colourings one vertex at a time.
//!
//! All that the coloured vertices tell the rest is, for each colour, which blanks it is barred
//! from. Which colour is which does not matter, and one that is barred from none is as good as
//! new. So a state is a sorted list of such sets, and the next vertex takes either one of their
//! colours or any of the others.

use foldhash::HashMap;
use kagiru_model::{Control, Stopped};

use super::{Graph, bits, order::narrow_order};
use crate::Obstacle;

/// The most memory for the states after one vertex. Those before it take as much.
const MOST_BYTES: usize = 192 << 20;

/// Blanks beside a coloured vertex, each of which borrows a bit until its turn comes.
type Front = u128;

/// What is summed over the colourings that lead to a state.
pub(super) trait Weight: Clone {
    fn zero(&self) -> Self;

    fn add(&mut self, other: &Self);

    /// Its product with the number of colours less `taken`.
    fn times_colours_but(&self, taken: usize) -> Self;

    fn bytes(&self) -> usize;
}

pub(super) struct Plan {
    /// The state that the clues give.
    start: Vec<Front>,
    turns: Vec<Turn>,
    /// For each vertex that was set aside, the number of colours that it cannot take.
    factors: Vec<usize>,
}

struct Turn {
    /// The bit of the vertex, if it has one.
    own: Front,
    /// Its neighbours that come later.
    later: Front,
}

impl Plan {
    pub fn new(graph: &Graph, control: Control<'_>) -> Result<Self, Obstacle> {
        let vertices = 0..graph.vertex_count();
        let mut is_left: Vec<bool> = vertices.map(|v| graph.clue(v).is_none()).collect();
        let factors = remove_simplicial(graph, &mut is_left, control)?;
        let mut loans = Loans { bits: vec![0; graph.vertex_count()], lent: 0 };
        let mut start = vec![0; 64];
        for vertex in graph.blanks() {
            for colour in bits(graph.barred(vertex)) {
                start[colour] |= loans.bit(vertex)?;
            }
        }
        start.retain(|&front| front != 0);
        let mut turns = Vec::new();
        for vertex in narrow_order(graph, &is_left, control)? {
            is_left[vertex] = false;
            let mut turn = Turn { own: loans.bits[vertex], later: 0 };
            for &other in graph.neighbours(vertex).iter().filter(|&&other| is_left[other]) {
                turn.later |= loans.bit(other)?;
            }
            loans.lent &= !turn.own;
            turns.push(turn);
        }
        Ok(Self { start, turns, factors })
    }

    /// If the size of the `palette` is known, states that cannot be finished are dropped.
    pub fn run<W: Weight>(
        &self,
        one: W,
        palette: Option<u64>,
        control: Control<'_>,
    ) -> Result<W, Obstacle> {
        let mut states = HashMap::default();
        states.insert(self.start.clone().into_boxed_slice(), one.clone());
        for turn in &self.turns {
            let mut next = Layer { states: HashMap::default(), bytes: 0, palette };
            for (place, (state, weight)) in states.into_iter().enumerate() {
                if place % 256 == 0 {
                    control.poll()?;
                }
                let rest = || state.iter().map(|front| front & !turn.own).collect::<Vec<_>>();
                for colour in (0..state.len()).filter(|&colour| state[colour] & turn.own == 0) {
                    let mut fronts = rest();
                    fronts[colour] |= turn.later;
                    next.add(fronts, &weight)?;
                }
                if palette.is_none_or(|palette| palette > state.len() as u64) {
                    let mut fronts = rest();
                    fronts.push(turn.later);
                    next.add(fronts, &weight.times_colours_but(state.len()))?;
                }
            }
            states = next.states;
        }
        // Only the empty state can be left.
        let total = states.into_values().next().unwrap_or_else(|| one.zero());
        Ok(self.factors.iter().fold(total, |product, &taken| product.times_colours_but(taken)))
    }
}

struct Layer<W> {
    states: HashMap<Box<[Front]>, W>,
    bytes: usize,
    palette: Option<u64>,
}

impl<W: Weight> Layer<W> {
    fn add(&mut self, mut fronts: Vec<Front>, weight: &W) -> Result<(), Obstacle> {
        fronts.retain(|&front| front != 0);
        let barred_from_all = fronts.iter().fold(Front::MAX, |all, front| all & front);
        if self.palette == Some(fronts.len() as u64) && barred_from_all != 0 {
            return Ok(());
        }
        fronts.sort_unstable();
        if let Some(sum) = self.states.get_mut(&fronts[..]) {
            sum.add(weight);
            return Ok(());
        }
        self.bytes += 128 + size_of_val(&fronts[..]) + weight.bytes();
        self.states.insert(fronts[..].into(), weight.clone());
        if self.bytes > MOST_BYTES {
            return Err(Obstacle::Refused(format!(
                "the graph is too large: the partial colourings that must be told apart take more \
                 than {} MB",
                MOST_BYTES >> 20
            )));
        }
        Ok(())
    }
}

struct Loans {
    bits: Vec<Front>,
    lent: Front,
}

impl Loans {
    fn bit(&mut self, vertex: usize) -> Result<Front, Obstacle> {
        if self.bits[vertex] == 0 {
            let place = bits(!self.lent).next().ok_or_else(|| {
                Obstacle::Refused(format!(
                    "the graph is too large: more than {} vertices would border on the coloured \
                     ones at once",
                    Front::BITS
                ))
            })?;
            self.bits[vertex] = 1 << place;
            self.lent |= 1 << place;
        }
        Ok(self.bits[vertex])
    }
}

/// A vertex whose neighbours form a clique has all colours but theirs, however the rest is coloured.
/// Takes such vertices out while there are any, and returns their degrees. Trees vanish whole.
fn remove_simplicial(
    graph: &Graph,
    is_left: &mut [bool],
    control: Control<'_>,
) -> Result<Vec<usize>, Stopped> {
    let (mut degrees, mut pending) = (Vec::new(), graph.blanks().collect::<Vec<_>>());
    let mut is_pending = is_left.to_vec();
    while let Some(vertex) = pending.pop() {
        control.poll()?;
        is_pending[vertex] = false;
        let left: Vec<usize> =
            graph.neighbours(vertex).iter().copied().filter(|&other| is_left[other]).collect();
        let is_joined = |(place, &a): (usize, &usize)| {
            let mut neighbours = graph.neighbours(a).iter();
            left[..place].iter().all(|b| neighbours.find(|&other| other >= b) == Some(b))
        };
        if graph.barred(vertex) == 0 && left.iter().enumerate().all(is_joined) {
            is_left[vertex] = false;
            degrees.push(left.len());
            pending.extend(left.iter().filter(|&&v| !std::mem::replace(&mut is_pending[v], true)));
        }
    }
    Ok(degrees)
}
