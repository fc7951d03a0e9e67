use std::{collections::VecDeque, sync::Arc};

use kagiru_format::{ReadError, Record};
use kagiru_model::ClassicGrid;

/// How many classic grids another item counts as, for the memory and time that it takes.
const ITEM_WEIGHT: usize = 16;

pub enum Item {
    /// So many of the batch's grids.
    Classics(usize),
    /// With the name of its input, and its place among the records of all inputs.
    Puzzle(Arc<str>, Record, u64),
    Invalid(Arc<str>, ReadError),
    /// The message about an input that could not be opened or read on.
    Unreadable(String),
}

/// Some consecutive records. Classic puzzles lie apart, ready for the batch kernel.
#[derive(Default)]
pub struct Batch {
    pub grids: Vec<ClassicGrid>,
    /// The bytes of input that they stand for.
    pub bytes: u64,
    items: VecDeque<Item>,
    /// The items that are not [`Item::Classics`].
    others: usize,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn puzzle_count(&self) -> usize {
        self.grids.len() + self.others
    }

    pub fn weight(&self) -> usize {
        self.grids.len() + ITEM_WEIGHT * self.others
    }

    /// For [`Item::Classics`], the grids are added apart.
    pub fn push(&mut self, item: Item) {
        match (item, self.items.back_mut()) {
            (Item::Classics(0), _) => {}
            (Item::Classics(more), Some(Item::Classics(count))) => *count += more,
            (item, _) => {
                self.others += usize::from(!matches!(item, Item::Classics(_)));
                self.items.push_back(item);
            }
        }
    }

    /// Empties it.
    pub fn drain(&mut self) -> impl Iterator<Item = Item> {
        self.grids.clear();
        self.contents().1
    }

    /// Empties it but for the grids, which the caller clears.
    pub fn contents(&mut self) -> (&[ClassicGrid], impl Iterator<Item = Item>) {
        (self.others, self.bytes) = (0, 0);
        (&self.grids, self.items.drain(..))
    }

    /// Moves the first records of `source` here, until this weighs `size`.
    pub fn take_from(&mut self, source: &mut Self, size: usize) {
        while self.weight() < size
            && let Some(item) = source.items.pop_front()
        {
            if let Item::Classics(count) = item {
                let taken = count.min(size - self.weight());
                self.grids.extend(source.grids.drain(..taken));
                self.push(Item::Classics(taken));
                if taken < count {
                    source.items.push_front(Item::Classics(count - taken));
                }
            } else {
                source.others -= 1;
                self.push(item);
            }
        }
        self.bytes += std::mem::take(&mut source.bytes);
    }
}
