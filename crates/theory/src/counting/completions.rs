//! The ways to complete a grid whose first band has given column sets.
//!
//! Each stack deals the digits that its columns lack to the lower bands, whatever the other stacks
//! do. Once all have dealt, the lower bands have their column sets and are filled independently.

use foldhash::HashMap;
use kagiru_model::{Control, Shape, Stopped};

use super::{
    bipartite::{Graph, MOST},
    column_sets::ColumnClasses,
    combinatorics::{Set, factorial, first, members, partitions, subsets},
    factorisations::factorisations,
};

/// The most bands below the first, in a shape that is in reach.
const MOST_LOWER: usize = 3;

/// For each lower band, the column sets of one box, as a place in the list of partitions.
type Deal = [usize; MOST_LOWER];

pub enum Completions {
    /// The only lower band has the first one's column sets, swapped within each box.
    TwoBands,
    Tabled(Tables),
}

impl Completions {
    /// Whether bands of this shape can be completed in a second or so.
    pub fn is_in_reach(shape: Shape) -> bool {
        shape.side() < MOST || shape.side() == MOST && shape.columns() == 2
    }

    /// For a shape that is in reach, with at least two rows and two columns.
    pub fn new(shape: Shape, control: Control<'_>) -> Result<Self, Stopped> {
        if shape.columns() == 2 {
            return Ok(Self::TwoBands);
        }
        Tables::new(shape, control).map(Self::Tabled)
    }

    pub fn count(&self, sets: &Graph, control: Control<'_>) -> Result<u128, Stopped> {
        control.poll()?;
        match self {
            Self::TwoBands => factorisations(sets, control),
            Self::Tabled(tables) => tables.count(sets, control),
        }
    }
}

pub struct Tables {
    shape: Shape,
    /// The place of each partition of the digits into a box's columns.
    places: HashMap<u64, usize>,
    /// For each partition, what becomes of them all under a relabelling that makes it the first.
    relabelled: Vec<Vec<u16>>,
    /// The bands whose first box has the first partition, by the partitions of their other boxes.
    bands: Vec<u32>,
}

/// Names a partition, whatever the order of its parts: by the least member of each digit's part.
fn name(parts: impl Iterator<Item = Set>) -> u64 {
    let of_part = |part: Set| {
        members(part).map(move |digit| u64::from(part.trailing_zeros()) << (4 * digit)).sum::<u64>()
    };
    parts.map(of_part).sum()
}

impl Tables {
    fn new(shape: Shape, control: Control<'_>) -> Result<Self, Stopped> {
        let boxes = partitions(first(shape.side()), shape.rows());
        let places: HashMap<u64, usize> =
            boxes.iter().map(|parts| name(parts.iter().copied())).zip(0..).collect();
        let relabel = |model: &Vec<Set>| {
            let mut labels = [0; MOST];
            let digits = model.iter().flat_map(|&part| members(part));
            digits.enumerate().for_each(|(label, digit)| labels[digit] = 1 << label);
            let image = |&part: &Set| members(part).map(|digit| labels[digit]).sum();
            boxes.iter().map(|parts| places[&name(parts.iter().map(image))] as u16).collect()
        };
        let relabelled = boxes.iter().map(relabel).collect();

        let classes = ColumnClasses::new(shape, control)?;
        let of_class = classes.classes.iter().map(|(sets, _)| factorisations(sets, control));
        let of_class = of_class.collect::<Result<Vec<u128>, _>>()?;
        let bands = |mut index: usize| {
            let mut sets = [0; MOST];
            for columns in sets[..shape.side()].rchunks_mut(shape.columns()) {
                columns.copy_from_slice(&boxes[index % boxes.len()]);
                index /= boxes.len();
            }
            of_class[classes.class_of(&sets)] as u32
        };
        let bands = (0..boxes.len().pow(shape.rows() as u32 - 1)).map(bands).collect();
        Ok(Self { shape, places, relabelled, bands })
    }

    fn count(&self, sets: &Graph, control: Control<'_>) -> Result<u128, Stopped> {
        let (width, lower) = (self.shape.columns(), self.shape.columns() - 1);
        let deals = |(stack, columns): (usize, &[Set])| {
            let mut deals = Vec::new();
            self.deal(&mut columns.to_vec(), &mut |dealt| {
                // The lower bands can come in any order, so the first stack keeps to one.
                if stack > 0 || dealt.iter().step_by(width).is_sorted() {
                    let mut boxes = dealt.chunks(width).map(|parts| name(parts.iter().copied()));
                    deals
                        .push(Deal::default().map(|_| boxes.next().map_or(0, |n| self.places[&n])));
                }
            });
            deals
        };
        let stacks: Vec<Vec<Deal>> =
            sets[..self.shape.side()].chunks(width).enumerate().map(deals).collect();
        let mut count = 0;
        for deal in &stacks[0] {
            control.poll()?;
            let labels = deal.map(|partition| &self.relabelled[partition][..]);
            count += u128::from(self.fillings(&stacks[1..], &labels[..lower], Deal::default()));
        }
        Ok(count * factorial(lower))
    }

    /// Extends the column sets of a stack, box after box, and visits those of the lower bands.
    fn deal(&self, sets: &mut Vec<Set>, visit: &mut impl FnMut(&[Set])) {
        let width = self.shape.columns();
        if sets.len() == width * width {
            return visit(&sets[width..]);
        }
        let column = sets.len() % width;
        let in_box = &sets[sets.len() - column..];
        let above = sets[column..].iter().step_by(width);
        let taken = in_box.iter().chain(above).fold(0, |taken, set| taken | set);
        for set in subsets(first(self.shape.side()) & !taken, self.shape.rows()) {
            sets.push(set);
            self.deal(sets, visit);
            sets.pop();
        }
    }

    /// The fillings of the lower bands over all deals of `stacks`. For each band, `so_far` is the
    /// start of its index in the table, from the earlier stacks.
    fn fillings(&self, stacks: &[Vec<Deal>], labels: &[&[u16]], so_far: Deal) -> u64 {
        let index = |deal: &Deal, band: usize| {
            so_far[band] * self.relabelled.len() + usize::from(labels[band][deal[band]])
        };
        let (deals, bands) = (stacks[0].iter(), 0..labels.len());
        if stacks.len() == 1 {
            let ways = |deal| bands.clone().map(move |b| u64::from(self.bands[index(deal, b)]));
            return deals.map(|deal| ways(deal).product::<u64>()).sum();
        }
        let further = |deal| {
            let mut indices = Deal::default();
            bands.clone().for_each(|band| indices[band] = index(deal, band));
            self.fillings(&stacks[1..], labels, indices)
        };
        deals.map(further).sum()
    }
}
