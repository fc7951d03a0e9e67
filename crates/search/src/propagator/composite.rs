//! Alternatives and conjunctions of other propagators.
//!
//! Each alternative narrows its own copy of the candidates, and a candidate stays if one that has
//! not failed keeps it. So an alternative is as exact as its parts. A conjunction runs its parts once
//! each, and misses what only their combination shows.

use kagiru_model::ValueSet;

use super::{Contradiction, Propagator, nonempty, widen_by_cells};

/// A propagator on some places of the enclosing one. A place may stand twice.
pub(crate) struct Member {
    places: Vec<usize>,
    propagator: Box<dyn Propagator>,
    own: Vec<ValueSet>,
    widest: Vec<ValueSet>,
}

impl Member {
    pub fn new(places: Vec<usize>, propagator: Box<dyn Propagator>) -> Self {
        let own = vec![ValueSet::EMPTY; places.len()];
        Self { places, propagator, widest: own.clone(), own }
    }

    fn gather(&mut self, domains: &[ValueSet]) {
        self.own.iter_mut().zip(&self.places).for_each(|(own, &place)| *own = domains[place]);
    }

    /// Narrows its own copy of the candidates.
    fn test(&mut self, domains: &[ValueSet]) -> Result<(), Contradiction> {
        self.gather(domains);
        self.propagator.propagate(&mut self.own)?;
        self.own.iter().try_for_each(|&own| nonempty(own).map(drop))
    }

    /// Narrows `domains` to its own copy.
    fn impose(&self, domains: &mut [ValueSet]) -> Result<(), Contradiction> {
        for (&place, &own) in self.places.iter().zip(&self.own) {
            domains[place] = nonempty(domains[place] & own)?;
        }
        Ok(())
    }

    /// Narrows `widened` to what keeps it failing, as it does on `domains`.
    fn explain(&mut self, domains: &[ValueSet], widest: &[ValueSet], widened: &mut [ValueSet]) {
        self.gather(domains);
        self.widest.iter_mut().zip(&self.places).for_each(|(own, &place)| *own = widest[place]);
        self.propagator.explain(&mut self.own, &self.widest);
        self.places.iter().zip(&self.own).for_each(|(&place, &own)| widened[place] &= own);
    }
}

pub(crate) struct Any {
    members: Vec<Member>,
    kept: Vec<ValueSet>,
    trial: Vec<ValueSet>,
}

impl Any {
    pub fn new(members: Vec<Member>, cells: usize) -> Self {
        Self { members, kept: vec![ValueSet::EMPTY; cells], trial: vec![ValueSet::EMPTY; cells] }
    }
}

impl Propagator for Any {
    fn propagate(&mut self, domains: &mut [ValueSet]) -> Result<(), Contradiction> {
        self.kept.fill(ValueSet::EMPTY);
        for member in &mut self.members {
            if member.test(domains).is_ok() {
                self.trial.copy_from_slice(domains);
                if member.impose(&mut self.trial).is_ok() {
                    self.kept.iter_mut().zip(&self.trial).for_each(|(kept, &more)| *kept |= more);
                    if self.kept == domains {
                        return Ok(());
                    }
                }
            }
        }
        domains.copy_from_slice(&self.kept);
        nonempty(domains[0]).map(drop)
    }

    fn explain(&mut self, domains: &mut [ValueSet], widest: &[ValueSet]) {
        self.kept.copy_from_slice(widest);
        for member in &mut self.members {
            // What the earlier ones need costs nothing more.
            self.trial.copy_from_slice(&self.kept);
            member.explain(domains, &self.trial, &mut self.kept);
        }
        domains.copy_from_slice(&self.kept);
    }
}

pub(crate) struct All {
    members: Vec<Member>,
    widened: Vec<ValueSet>,
}

impl All {
    pub fn new(members: Vec<Member>, cells: usize) -> Self {
        Self { members, widened: vec![ValueSet::EMPTY; cells] }
    }
}

impl Propagator for All {
    fn propagate(&mut self, domains: &mut [ValueSet]) -> Result<(), Contradiction> {
        self.members.iter_mut().try_for_each(|member| {
            member.test(domains)?;
            member.impose(domains)
        })
    }

    fn explain(&mut self, domains: &mut [ValueSet], widest: &[ValueSet]) {
        let Some(failing) = self.members.iter_mut().position(|each| each.test(domains).is_err())
        else {
            return widen_by_cells(self, domains, widest);
        };
        self.widened.copy_from_slice(widest);
        self.members[failing].explain(domains, widest, &mut self.widened);
        domains.copy_from_slice(&self.widened);
    }
}

/// Each cell holds one of some values, which is exact.
pub(crate) struct Among(pub ValueSet);

impl Propagator for Among {
    fn propagate(&mut self, domains: &mut [ValueSet]) -> Result<(), Contradiction> {
        domains
            .iter_mut()
            .try_for_each(|domain| nonempty(*domain & self.0).map(|kept| *domain = kept))
    }

    fn explain(&mut self, domains: &mut [ValueSet], widest: &[ValueSet]) {
        if let Some(place) = domains.iter().position(|&domain| (domain & self.0).is_empty()) {
            domains.copy_from_slice(widest);
            domains[place] -= self.0;
        }
    }
}
