//! Some consecutive records of a stream.

use std::{collections::VecDeque, sync::Arc};

use kagiru_model::{self as model, ClassicGrid};

use super::{
    Alike, Counts, Wanted,
    keep::{Row, Rows},
};
use crate::{Error, Puzzle, ops::Limits};

/// How many classic grids another item counts as, for the memory and time that it takes.
const ITEM_WEIGHT: usize = 16;

/// How much kept text counts as one classic grid.
const BYTES_A_WEIGHT: usize = 512;

pub struct Record {
    pub puzzle: Puzzle,
    /// Its first line, from 1.
    pub line: u64,
}

pub enum Item {
    /// So many of the batch's grids.
    Classics(usize),
    /// With the name of its input, and its place among the records of all inputs.
    Puzzle(Arc<str>, Record, u64),
    Alike(Box<Alike>),
    Invalid(Arc<str>, Error),
    /// Why the run is incomplete, with the name of the input unless the error has it.
    Failed(Option<Arc<str>>, Error),
    /// What is kept of the record in the next item.
    Row(Box<Row>),
    /// So many of the batch's grids, with what is kept of them.
    Rows(Box<Rows>),
    /// Text for the output.
    Heading(Vec<u8>),
    /// The end of an input that held more than is kept of it.
    Loss,
}

impl Item {
    /// How many records it is, besides grids.
    fn records(&self) -> usize {
        match self {
            Self::Alike(alike) => alike.count(),
            _ => {
                usize::from(matches!(self, Self::Puzzle(..) | Self::Invalid(..) | Self::Failed(..)))
            }
        }
    }

    /// One of its puzzles, and the codes of the givens of all.
    fn givens(&self) -> Option<(&model::Puzzle, &[u8])> {
        match self {
            Self::Puzzle(_, record, _) => {
                Some((&record.puzzle.0, record.puzzle.0.givens().codes()))
            }
            Self::Alike(alike) => Some((&alike.model.0, &alike.codes)),
            _ => None,
        }
    }

    /// Its weight, besides grids.
    fn weight(&self) -> usize {
        match self {
            Self::Row(row) => row.bytes() / BYTES_A_WEIGHT,
            Self::Rows(rows) => rows.bytes() / BYTES_A_WEIGHT,
            Self::Alike(alike) => alike.count(),
            _ => ITEM_WEIGHT * self.records(),
        }
    }
}

/// Some consecutive records. Classic puzzles lie apart, ready for the batch kernel.
#[derive(Default)]
pub struct Batch {
    pub grids: Vec<ClassicGrid>,
    /// The bytes of input that they stand for.
    pub bytes: u64,
    items: VecDeque<Item>,
    /// The records that are not among the grids, and the weight of all items.
    others: usize,
    item_weight: usize,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn puzzle_count(&self) -> usize {
        self.grids.len() + self.others
    }

    pub fn weight(&self) -> usize {
        self.grids.len() + self.item_weight
    }

    /// For [`Item::Classics`], the grids are added apart.
    pub fn push(&mut self, item: Item) {
        match (item, self.items.back_mut()) {
            (Item::Classics(0), _) => {}
            (Item::Classics(more), Some(Item::Classics(count))) => *count += more,
            (item, _) => {
                self.others += item.records();
                self.item_weight += item.weight();
                self.items.push_back(item);
            }
        }
    }

    /// Gives `counts` a place for each puzzle that is not among the grids. Those that follow each
    /// other with one layout are searched together.
    pub fn count_others(&self, wanted: Wanted, limits: &Limits, counts: &mut Counts) {
        let mut puzzles = self.items.iter().filter_map(Item::givens).peekable();
        let mut codes = Vec::new();
        counts.clear();
        while let Some((puzzle, first)) = puzzles.next() {
            // Their answers need more than a count of their givens' solutions.
            let is_plain =
                |puzzle: &model::Puzzle| puzzle.remarks().is_none() && !puzzle.marks_are_givens();
            if !is_plain(puzzle) {
                counts.skip(1);
                continue;
            }
            codes.clear();
            codes.extend_from_slice(first);
            while let Some((_, more)) =
                puzzles.next_if(|(next, _)| is_plain(next) && next.layout() == puzzle.layout())
            {
                codes.extend_from_slice(more);
            }
            counts.add(puzzle.layout(), &codes, wanted, limits);
        }
    }

    /// Empties it.
    pub fn drain(&mut self) -> impl Iterator<Item = Item> {
        self.grids.clear();
        self.contents().1
    }

    /// Empties it but for the grids, which the caller clears.
    pub fn contents(&mut self) -> (&[ClassicGrid], impl Iterator<Item = Item>) {
        self.others = 0;
        self.item_weight = 0;
        self.bytes = 0;
        (&self.grids, self.items.drain(..))
    }

    /// Moves the first records of `source` here, until this weighs `size`.
    pub fn take_from(&mut self, source: &mut Self, size: usize) {
        // A row stays with its record.
        while (self.weight() < size || matches!(self.items.back(), Some(Item::Row(_))))
            && let Some(mut item) = source.items.pop_front()
        {
            if let Item::Classics(count) = item {
                let taken = count.min(size - self.weight());
                self.grids.extend(source.grids.drain(..taken));
                self.push(Item::Classics(taken));
                if taken < count {
                    source.items.push_front(Item::Classics(count - taken));
                }
            } else {
                if let Item::Alike(alike) = &mut item
                    && alike.count() > size - self.weight()
                {
                    let first = Item::Alike(Box::new(alike.take_first(size - self.weight())));
                    source.items.push_front(std::mem::replace(&mut item, first));
                }
                if let Item::Rows(rows) = &item {
                    self.grids.extend(source.grids.drain(..rows.count));
                }
                source.others -= item.records();
                source.item_weight -= item.weight();
                self.push(item);
            }
        }
        self.bytes += std::mem::take(&mut source.bytes);
    }
}
