//! Supposing a candidate, following the singles, and keeping just what a clash rests on.

use kagiru_model::{Cell, Layout, ValueSet};

use super::combinations::supported;
use crate::{
    Candidate, Clash, Consequence, Net,
    position::Position,
    search::{Halt, Meter},
};

/// How far a refutation may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Singles alone.
    Flat,
    /// Singles, and flat refutations inside.
    Nested,
    /// Refutations inside refutations until the clash comes, as it must for a false candidate.
    Unlimited,
}

#[derive(Clone, Copy)]
enum Why {
    Supposed,
    LastInCell,
    LastInHouse(u32),
    /// By the true fact at this place on the trail.
    Excluded(u32),
    RuledOut(u32),
    /// By the lemma at this place.
    Refuted(u32),
}

impl Why {
    fn makes_true(self) -> bool {
        matches!(self, Self::Supposed | Self::LastInCell | Self::LastInHouse(_))
    }
}

/// A net, with the places on the trail of the outer facts that it rests on.
pub(crate) struct Lemma {
    pub net: Net,
    /// The number of its inferences, inner ones included.
    pub size: usize,
    needs: Vec<u32>,
}

pub(crate) struct Trial<'a> {
    meter: Meter<'a>,
    layout: &'a Layout,
    value_count: usize,
    open: Vec<Cell>,
    open_peers: Vec<Vec<Cell>>,

    constraints_of: Vec<Vec<u32>>,
    /// The candidates before any supposition, and the value of a filled cell.
    root: Vec<ValueSet>,
    left: Vec<ValueSet>,
    known_true: Vec<ValueSet>,
    /// For each house and value, the places left.
    counts: Vec<u8>,
    trail: Vec<(Candidate, Why)>,
    /// For each false candidate, its place on the trail.
    false_at: Vec<u32>,
    /// How much of the trail has had its consequences drawn.
    followed: usize,
    touched: Vec<u32>,
    lemmas: Vec<Lemma>,
}

impl<'a> Trial<'a> {
    pub fn new<const W: usize>(position: &'a Position<W>, meter: Meter<'a>) -> Self {
        let (geometry, value_count) = (&*position.geometry, position.values().len());
        let (layout, cells) = (&*geometry.layout, geometry.layout.board().cells());
        let root: Vec<_> = cells.clone().map(|cell| position.options(cell)).collect();
        let mut constraints_of = vec![Vec::new(); root.len()];
        for (index, constraint) in (0..).zip(layout.constraints()) {
            constraint.cells.iter().for_each(|cell| constraints_of[cell.index()].push(index));
        }
        let mut counts = Vec::new();
        for &house in geometry.houses() {
            counts.extend(
                position.values().into_iter().map(|v| (house & position.places(v)).len() as u8),
            );
        }
        Self {
            meter,
            layout,
            value_count,
            open: position.open.to_vec(),
            open_peers: cells.map(|c| (geometry.peers(c) & position.open).to_vec()).collect(),

            constraints_of,
            left: root.clone(),
            known_true: vec![ValueSet::EMPTY; root.len()],
            false_at: vec![0; root.len() * value_count],
            root,
            counts,
            trail: Vec::new(),
            followed: 0,
            touched: Vec::new(),
            lemmas: Vec::new(),
        }
    }

    /// How many facts follow from `candidate` by singles, up to any clash.
    pub fn reach(&mut self, candidate: Candidate) -> Result<usize, Halt> {
        let mark = self.trail.len();
        self.affirm(candidate, Why::Supposed);
        let _ = self.follow();
        let reach = self.trail.len() - mark;
        self.undo(mark);
        self.meter.spend(reach).map(|()| reach)
    }

    /// Shows that `candidate` is false, if that can be done within `depth`. After an error, the
    /// trial is of no further use.
    pub fn refute(&mut self, candidate: Candidate, depth: Depth) -> Result<Option<Lemma>, Halt> {
        let (mark, lemma_count) = (self.trail.len(), self.lemmas.len());
        self.affirm(candidate, Why::Supposed);
        let mut clash = self.follow().err();
        self.meter.spend(self.trail.len() - mark)?;
        if clash.is_none() && depth != Depth::Flat {
            clash = self.refute_inside(depth)?;
        }
        let lemma = clash.map(|clash| self.extract(mark, clash));
        self.undo(mark);
        self.lemmas.truncate(lemma_count);
        Ok(lemma)
    }

    fn refute_inside(&mut self, depth: Depth) -> Result<Option<Clash>, Halt> {
        loop {
            // Cells with few candidates first: their eliminations lead on, so proofs stay short.
            let mut cells = self.open.clone();
            cells.retain(|cell| self.known_true[cell.index()].is_empty());
            cells.sort_by_key(|cell| self.left[cell.index()].len());
            let before = self.trail.len();
            for &cell in &cells {
                for value in self.left[cell.index()] {
                    let undecided = self.left[cell.index()] - self.known_true[cell.index()];
                    if undecided.contains(value)
                        && let Some(lemma) =
                            self.refute(Candidate::new(cell, value), Depth::Flat)?
                        && let Err(clash) = self.learn(lemma)
                    {
                        return Ok(Some(clash));
                    }
                }
            }
            if self.trail.len() > before {
                continue;
            }
            if depth != Depth::Unlimited {
                return Ok(None);
            }
            let Some(branch) = self.most_telling(&cells)? else { return Ok(None) };
            let Some(lemma) = self.refute(branch, depth)? else { return Ok(None) };
            if let Err(clash) = self.learn(lemma) {
                return Ok(Some(clash));
            }
        }
    }

    /// A candidate of the cell, among those with the fewest, whose candidates all lead furthest.
    fn most_telling(&mut self, cells: &[Cell]) -> Result<Option<Candidate>, Halt> {
        let (mut best, mut fewest) = (None, usize::MAX);
        for &cell in cells {
            let values = self.left[cell.index()];
            if values.len() > fewest {
                break;
            }
            fewest = values.len();
            let mut score = 1usize;
            for value in values {
                score = score.saturating_mul(self.reach(Candidate::new(cell, value))?);
            }
            best = best.max(values.lowest().map(|value| (score, Candidate::new(cell, value))));
        }
        Ok(best.map(|(_, candidate)| candidate))
    }

    fn learn(&mut self, lemma: Lemma) -> Result<(), Clash> {
        let (candidate, why) = (lemma.net.supposed, Why::Refuted(self.lemmas.len() as u32));
        self.lemmas.push(lemma);
        self.deny(candidate, why)?;
        self.follow()
    }

    #[inline]
    fn affirm(&mut self, candidate: Candidate, why: Why) {
        let known = &mut self.known_true[candidate.cell.index()];
        if !known.contains(candidate.value) {
            known.insert(candidate.value);
            self.trail.push((candidate, why));
        }
    }

    fn deny(&mut self, candidate: Candidate, why: Why) -> Result<(), Clash> {
        let Candidate { cell, value } = candidate;
        self.false_at[cell.index() * self.value_count + value.index()] = self.trail.len() as u32;
        self.trail.push((candidate, why));
        self.left[cell.index()].remove(value);
        let mut is_tight = false;
        for &house in self.layout.houses_of(cell) {
            let count = &mut self.counts[house as usize * self.value_count + value.index()];
            *count -= 1;
            is_tight |= *count < 2;
        }
        match self.left[cell.index()] {
            ValueSet::EMPTY => return Err(Clash::EmptyCell(cell)),
            left => {
                left.single().map(|last| self.affirm(Candidate::new(cell, last), Why::LastInCell))
            }
        };
        for &house in self.layout.houses_of(cell).iter().filter(|_| is_tight) {
            if self.counts[house as usize * self.value_count + value.index()] < 2 {
                let mut cells = self.layout.units()[house as usize].cells.iter();
                let last = cells.find(|cell| self.left[cell.index()].contains(value));
                let last = last.ok_or(Clash::NoPlace(house as usize, value))?;
                self.affirm(Candidate::new(*last, value), Why::LastInHouse(house));
            }
        }
        Ok(())
    }

    /// Draws consequences in the order that they were found, which keeps proofs shallow.
    fn follow(&mut self) -> Result<(), Clash> {
        loop {
            while let Some(&(Candidate { cell, value }, why)) = self.trail.get(self.followed) {
                let excluded = Why::Excluded(self.followed as u32);
                self.followed += 1;
                for &constraint in &self.constraints_of[cell.index()] {
                    if !self.touched.contains(&constraint) {
                        self.touched.push(constraint);
                    }
                }
                if !why.makes_true() {
                    continue;
                }
                for other in self.left[cell.index()] - ValueSet::only(value) {
                    self.deny(Candidate::new(cell, other), excluded)?;
                }
                for index in 0..self.open_peers[cell.index()].len() {
                    let peer = self.open_peers[cell.index()][index];
                    if self.left[peer.index()].contains(value) {
                        self.deny(Candidate::new(peer, value), excluded)?;
                    }
                }
            }
            let Some(index) = self.touched.pop() else { return Ok(()) };
            self.narrow(index)?;
        }
    }

    fn narrow(&mut self, index: u32) -> Result<(), Clash> {
        let constraint = &self.layout.constraints()[index as usize];
        let options: Vec<_> = constraint.cells.iter().map(|cell| self.left[cell.index()]).collect();
        let used = supported(self.layout, constraint, &options);
        if used.contains(&ValueSet::EMPTY) {
            return Err(Clash::Broken(index as usize));
        }
        for (&cell, used) in constraint.cells.iter().zip(used) {
            for value in self.left[cell.index()] - used {
                self.deny(Candidate::new(cell, value), Why::RuledOut(index))?;
            }
        }
        Ok(())
    }

    fn undo(&mut self, mark: usize) {
        for (Candidate { cell, value }, why) in self.trail.drain(mark..) {
            if why.makes_true() {
                self.known_true[cell.index()].remove(value);
                continue;
            }
            self.left[cell.index()].insert(value);
            for &house in self.layout.houses_of(cell) {
                self.counts[house as usize * self.value_count + value.index()] += 1;
            }
        }
        self.followed = mark;
        self.touched.clear();
    }

    /// Adds the places on the trail where any of `cells` lost any of `values`.
    fn losses(&self, cells: &[Cell], values: ValueSet, out: &mut Vec<u32>) {
        for cell in cells.iter().map(|cell| cell.index()) {
            let lost = (self.root[cell] - self.left[cell]) & values;
            out.extend(
                lost.into_iter().map(|v| self.false_at[cell * self.value_count + v.index()]),
            );
        }
    }

    /// The facts since the supposition at `mark` that lead to `clash`.
    fn extract(&self, mark: usize, clash: Clash) -> Lemma {
        let all = self.layout.values().all();
        let cells_of = |house: usize| &self.layout.units()[house].cells;
        let mut causes = Vec::new();
        match clash {
            Clash::NoPlace(house, v) => {
                self.losses(cells_of(house), ValueSet::only(v), &mut causes)
            }
            Clash::EmptyCell(cell) => self.losses(&[cell], all, &mut causes),
            Clash::TooFewValues(ref cells) => self.losses(cells, all, &mut causes),
            Clash::Broken(index) => {
                self.losses(&self.layout.constraints()[index].cells, all, &mut causes)
            }
        }
        let mut is_needed = vec![false; self.trail.len()];
        let (mut consequences, mut size) = (Vec::new(), 1);
        for place in (mark..self.trail.len()).rev() {
            causes.drain(..).for_each(|cause| is_needed[cause as usize] = true);
            let (candidate, why) = self.trail[place];
            match why {
                _ if !is_needed[place] => {}
                Why::Supposed => {}
                Why::Excluded(by) => causes.push(by),
                Why::LastInCell => {
                    self.losses(&[candidate.cell], all, &mut causes);
                    consequences.push(Consequence::LastInCell(candidate));
                }
                Why::LastInHouse(house) => {
                    self.losses(
                        cells_of(house as usize),
                        ValueSet::only(candidate.value),
                        &mut causes,
                    );
                    consequences.push(Consequence::LastInHouse(candidate, house as usize));
                }
                Why::RuledOut(index) => {
                    self.losses(&self.layout.constraints()[index as usize].cells, all, &mut causes);
                    consequences.push(Consequence::RuledOut(candidate, index as usize));
                }
                Why::Refuted(index) => {
                    let lemma = &self.lemmas[index as usize];
                    causes.extend(&lemma.needs);
                    size += lemma.size;
                    consequences.push(Consequence::Refuted(lemma.net.clone()));
                }
            }
        }
        consequences.reverse();
        Lemma {
            size: size + consequences.len(),
            needs: (0..mark as u32).filter(|&place| is_needed[place as usize]).collect(),
            net: Net { supposed: self.trail[mark].0, consequences, clash },
        }
    }
}
