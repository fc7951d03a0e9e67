//! Forcing chains: an assumption that contradicts itself, or cases that all lead to one result.

use kagiru_model::Stopped;

use super::{
    ChainKind, Context, Filter,
    fallback::NestedSearch,
    graph::{Graph, Literal, Origin, Remainder},
    linear::Links,
    pool::{Form, Key, Label, Pool},
    prefilter::Prefilter,
    proof_size::ProofWalker,
    trial::{Node, Trial},
};

/// The ranks of the forms, which decide between steps of one size.
const EITHER: u8 = 1;
const CELL: u8 = 5;
const HOUSE: u8 = 6;
const CONTRADICTION: u8 = 7;

/// With more candidates, keeping a trial for each would take too much memory.
const MAX_KEPT: u32 = 700;

/// The trials of a position, by the literal that they assume.
#[derive(Default)]
pub(super) struct Trials {
    slots: Vec<Option<u32>>,
    store: Vec<Trial>,
    /// The trials of the store from this one on are free.
    used: usize,
    left: Vec<Remainder>,
    pub walker: ProofWalker,
}

impl Trials {
    fn clear(&mut self, graph: &Graph) {
        crate::se::board::refill(&mut self.slots, 2 * graph.len() as usize, None);
        self.used = 0;
    }

    fn release(&mut self) {
        for trial in &self.store[..std::mem::take(&mut self.used)] {
            self.slots[trial.nodes[0].literal.index()] = None;
        }
    }

    #[inline]
    fn get(&self, literal: Literal) -> Option<&Trial> {
        Some(&self.store[self.slots[literal.index()]? as usize])
    }

    /// Makes the trial from `literal`, unless it is there. No proof of over `limit` nodes is
    /// wanted.
    fn make(
        &mut self,
        context: Context<'_>,
        graph: &Graph,
        kind: ChainKind,
        nested: &mut NestedSearch,
        literal: Literal,
        limit: u32,
    ) -> Result<(), Stopped> {
        if self.slots[literal.index()].is_some() {
            return Ok(());
        }
        if self.used == self.store.len() {
            self.store.push(Trial::default());
        }
        let trial = &mut self.store[self.used];
        self.slots[literal.index()] = Some(self.used as u32);
        self.used += 1;
        trial.start(graph, kind, &mut self.left, literal);
        trial.advance(graph, kind, &mut self.left, limit);
        if let ChainKind::Dynamic(level) = kind {
            nested.begin();
            while trial.conflict.is_none()
                && nested.apply_fallback(context, graph, level, trial, &self.left, limit)?
            {
                trial.advance(graph, kind, &mut self.left, limit);
            }
        }
        Ok(())
    }

    /// Makes sure that the trials behind a hint are there.
    pub fn ensure_trials(
        &mut self,
        context: Context<'_>,
        graph: &Graph,
        kind: ChainKind,
        nested: &mut NestedSearch,
        form: &Form,
    ) -> Result<(), Stopped> {
        if graph.len() > MAX_KEPT {
            self.release();
        }
        assumptions(graph, form)
            .try_for_each(|literal| self.make(context, graph, kind, nested, literal, u32::MAX))
    }

    /// The trial and the last node of each branch of a hint, with a walker for their proofs.
    pub fn branches<'a>(
        &'a mut self,
        graph: &'a Graph,
        form: &Form,
    ) -> (impl Iterator<Item = (&'a Trial, Node)> + use<'a>, &'a mut ProofWalker) {
        let slots = &self.slots;
        let store = &self.store;
        let target = match *form {
            Form::Either(_, target) | Form::Cases(_, target) => Some(target),
            _ => None,
        };
        let trials = assumptions(graph, form).filter_map(|literal| slots[literal.index()]);
        let branches = trials.map(|slot| &store[slot as usize]).flat_map(move |trial| {
            let ends = match target {
                Some(target) => [trial.node(target), None],
                None => trial.conflicting_nodes().map_or([None; 2], |ends| ends.map(Some)),
            };
            ends.into_iter().flatten().map(move |end| (trial, end))
        });
        (branches, &mut self.walker)
    }
}

#[inline]
fn assumptions<'a>(
    graph: &'a Graph,
    form: &Form,
) -> impl Iterator<Item = Literal> + Clone + use<'a> {
    let (own, members) = match *form {
        Form::Contradiction(literal) => ([Some(literal), None], &[][..]),
        Form::Either(id, _) => ([Some(Literal::on(id)), Some(Literal::off(id))], &[][..]),
        Form::Cases(group, _) => ([None; 2], graph.members(group)),
        Form::Chain(_) | Form::Cycle(_) => ([None; 2], &[][..]),
    };
    own.into_iter().flatten().chain(members.iter().map(|&id| Literal::on(id)))
}

pub(super) struct Search<'a> {
    pub context: Context<'a>,
    pub graph: &'a Graph,
    pub kind: ChainKind,
    pub pool: &'a mut Pool,
    pub filter: Filter<'a>,
    pub trials: &'a mut Trials,
    pub nested: &'a mut NestedSearch,
}

impl Search<'_> {
    pub fn all(&mut self, prefilter: &mut Prefilter, since: u32) -> Result<(), Stopped> {
        let graph = self.graph;
        let kind = self.kind;
        self.trials.clear(graph);
        let common = graph.whole().filter(|_| kind == ChainKind::Multiple).map(|whole| {
            prefilter.start(whole, Links::Any);
            prefilter.common_groups(whole)
        });
        let may_agree = |group| common.is_none_or(|groups| groups.binary_search(&group).is_ok());
        for cell in 0..graph.cell_groups {
            let ids = graph.members(cell);
            if kind == ChainKind::Multiple && ids.len() == 2 {
                continue;
            }
            for &id in ids {
                let value = graph.candidate(id).value.index();
                if kind == ChainKind::Nishio && self.context.board.value_changed[value] <= since {
                    continue;
                }
                let order = |turn: usize| (u64::from(id) << 8 | turn as u64) << 24;
                if kind != ChainKind::Multiple {
                    self.offer_contradiction(Literal::on(id), order(0))?;
                    self.offer_contradiction(Literal::off(id), order(1))?;
                }
                if kind == ChainKind::Nishio {
                    self.trials.release();
                    continue;
                }
                if kind != ChainKind::Multiple && ids.len() > 2 {
                    self.offer_common_consequences(
                        |target| Form::Either(id, target),
                        EITHER,
                        order(2),
                    )?;
                }
                for (turn, &group) in graph.groups(id).iter().enumerate() {
                    let is_house = matches!(graph.origins[group as usize], Origin::House(..));
                    if is_house && graph.members(group)[0] == id && may_agree(group) {
                        self.offer_common_consequences(
                            |target| Form::Cases(group, target),
                            HOUSE,
                            order(2 + turn),
                        )?;
                    }
                }
            }
            if kind != ChainKind::Nishio && may_agree(cell) {
                self.offer_common_consequences(
                    |target| Form::Cases(cell, target),
                    CELL,
                    u64::from(cell) << 24,
                )?;
            }
            if cell % 8 == 7 {
                self.context.control.poll()?;
            }
        }
        Ok(())
    }

    fn limit(&self) -> u32 {
        self.pool.most_nodes(self.kind.floor())
    }

    /// The least size of two branches. An inner chain that they share counts once.
    #[inline]
    fn join(&self, one: u32, other: u32) -> u32 {
        match self.kind {
            ChainKind::Dynamic(2..) => one.max(other) + one.min(other).min(1),
            _ => one + other,
        }
    }

    fn make(&mut self, literal: Literal) -> Result<(), Stopped> {
        let limit = self.limit();
        self.trials.make(self.context, self.graph, self.kind, self.nested, literal, limit)
    }

    fn offer_contradiction(&mut self, literal: Literal, order: u64) -> Result<(), Stopped> {
        self.make(literal)?;
        if let Some([one, other]) = self.trials.get(literal).and_then(Trial::conflicting_nodes) {
            let form = Form::Contradiction(literal);
            self.offer_hint(
                form,
                literal.opposite(),
                self.join(one.depth, other.depth),
                CONTRADICTION,
                order,
            );
        }
        Ok(())
    }

    /// Offers each literal that follows in all the cases: the true ones first.
    fn offer_common_consequences(
        &mut self,
        form: impl Fn(Literal) -> Form,
        rank: u8,
        order: u64,
    ) -> Result<(), Stopped> {
        let mut cases = assumptions(self.graph, &form(Literal::default()));
        cases.clone().try_for_each(|literal| self.make(literal))?;
        let mut slots = [0; kagiru_model::MAX_SIDE];
        let mut count = 0;
        for slot in cases.by_ref().filter_map(|literal| self.trials.slots[literal.index()]) {
            slots[count] = slot as usize;
            count += 1;
        }
        let slots = &slots[..count];
        let mut limit = self.limit();
        let Some(&shortest) = slots.iter().min_by_key(|&&slot| self.trials.store[slot].nodes.len())
        else {
            return Ok(());
        };
        for index in 0..self.trials.store[shortest].nodes.len() {
            let store = &self.trials.store;
            let target = store[shortest].nodes[index].literal;
            let add =
                |sum: u32, &slot: &usize| Some(self.join(sum, store[slot].node(target)?.depth));
            if let Some(least) = slots.iter().try_fold(0, add).filter(|&least| least <= limit) {
                let place = u64::from(store[slots[0]].find(target).unwrap_or(0));
                let order = order | u64::from(!target.is_on()) << 23 | place;
                self.offer_hint(form(target), target, least, rank, order);
                limit = self.limit();
            }
        }
        if self.graph.len() > MAX_KEPT {
            self.trials.release();
            self.context.control.poll()?;
        }
        Ok(())
    }

    /// Offers a hint whose size is at least `least`.
    fn offer_hint(&mut self, form: Form, conclusion: Literal, least: u32, rank: u8, order: u64) {
        let limit = self.limit().min(self.pool.most_nodes_for(self.graph, conclusion));
        let size = if least > limit {
            None
        } else if self.kind == ChainKind::Multiple {
            Some(least)
        } else {
            let (branches, walker) = self.trials.branches(self.graph, &form);
            walker.size(self.graph, branches, limit)
        };
        if let Some(size) = size {
            let key = Key::new(self.kind.floor(), size, rank, order);
            let label = Label { key, technique: self.kind.technique() };
            self.pool.conclude(self.graph, self.filter, label, conclusion, |_| form);
        }
    }
}
