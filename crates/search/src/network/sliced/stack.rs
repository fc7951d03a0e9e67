//! The nodes that are still to be searched, with their candidates packed into words.

use kagiru_model::{Cell, Grid, ValueSet, ones};

use super::{VALUES, branching::Decision};

pub(super) const CELLS_PER_WORD: usize = 64 / VALUES;
const ALL: u64 = (1 << VALUES) - 1;

/// What is known of a node beside its candidates.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    /// The part of all fillings that lies below it.
    pub share: f32,
    /// The last decision. It has no value if that was ruled out.
    pub decision: Decision,
}

#[derive(Clone)]
pub(super) struct Stack {
    pub cell_count: usize,
    /// The words of a node.
    pub length: usize,
    words: Vec<u64>,
    origins: Vec<Origin>,
}

/// The word of a cell in a node, and its lowest bit there.
#[inline(always)]
fn place(cell: usize) -> (usize, usize) {
    (cell / CELLS_PER_WORD, VALUES * (cell % CELLS_PER_WORD))
}

#[inline(always)]
fn domain(node: &[u64], cell: usize) -> u64 {
    let (word, shift) = place(cell);
    node[word] >> shift & ALL
}

impl Stack {
    pub fn new(cell_count: usize) -> Self {
        let length = cell_count.div_ceil(CELLS_PER_WORD);
        Self { cell_count, length, words: Vec::new(), origins: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// The part of all fillings that lies below its nodes. It is not 0.
    pub fn share(&self) -> f64 {
        self.origins.iter().fold(f64::MIN_POSITIVE, |all, origin| all + f64::from(origin.share))
    }

    pub fn holds(&self, grid: &Grid) -> bool {
        let bit = |cell: usize| grid.get(Cell::new(cell)).map_or(0, |value| 1 << value.index());
        let holds = |node: &[u64]| (0..self.cell_count).all(|at| domain(node, at) & bit(at) != 0);
        self.words.chunks(self.length).any(holds)
    }

    pub fn push_domains(&mut self, domains: &[u16], share: f64) {
        let word =
            |cells: &[u16]| cells.iter().rfold(0, |word, &own| word << VALUES | u64::from(own));
        let origin = Origin { share: share as f32, ..Origin::default() };
        self.push(domains.chunks(CELLS_PER_WORD).map(word), origin);
    }

    /// Returns the node's words.
    #[inline(always)]
    pub fn push(&mut self, node: impl Iterator<Item = u64>, origin: Origin) -> &[u64] {
        let start = self.words.len();
        self.words.extend(node);
        self.origins.push(origin);
        &self.words[start..]
    }

    /// Takes off up to `most` nodes, shows each with its number to `visit`, and returns how many.
    #[inline(always)]
    pub fn pop_many(&mut self, most: usize, mut visit: impl FnMut(usize, &[u64], Origin)) -> usize {
        let count = self.len().min(most);
        let bottom = self.len() - count;
        let nodes = self.words[bottom * self.length..].chunks(self.length);
        for (number, (node, &origin)) in nodes.zip(&self.origins[bottom..]).enumerate() {
            visit(number, node, origin);
        }
        self.origins.truncate(bottom);
        self.words.truncate(bottom * self.length);
        count
    }

    /// Takes off a node in which every cell is fixed.
    pub fn pop_grid(&mut self) -> Grid {
        self.origins.pop();
        let node = self.words.split_off(self.len() * self.length);
        (0..self.cell_count).map(|cell| ValueSet::from_bits(domain(&node, cell)).single()).collect()
    }

    /// Replaces the top node with its children.
    #[inline(always)]
    pub fn branch(&mut self, decision: Decision) {
        let Some(Origin { share, .. }) = self.origins.pop() else { return };
        let node = self.len() * self.length..self.words.len();
        let (word, shift) = place(decision.cell.into());
        let values = domain(&self.words[node.clone()], decision.cell.into());
        let others = self.words[node.start + word] & !(ALL << shift);
        let each = share / values.count_ones() as f32;
        let mut start = node.start;
        let mut add_child = |values: u64, decision| {
            if start > node.start {
                self.words.extend_from_within(node.clone());
            }
            self.words[start + word] = others | values << shift;
            self.origins.push(Origin { share: each * values.count_ones() as f32, decision });
            start += self.length;
        };
        if let Some(value) = decision.value {
            add_child(values ^ 1 << value, Decision { value: None, ..decision });
            add_child(1 << value, decision);
        } else {
            ones(values).for_each(|value| add_child(1 << value, decision));
        }
    }

    pub fn append(&mut self, other: Self) {
        self.words.extend(other.words);
        self.origins.extend(other.origins);
    }

    /// Gives away every second node, so that both stacks have some of each depth.
    pub fn split(&mut self) -> Self {
        let mut parts = [Self::new(self.cell_count), Self::new(self.cell_count)];
        self.pop_many(usize::MAX, |number, node, origin| {
            parts[number % 2].push(node.iter().copied(), origin);
        });
        let [kept, given] = parts;
        *self = kept;
        given
    }
}
