//! Forcing chains: a supposition that contradicts itself, or cases that all lead to one result.

use kagiru_model::Stopped;

use super::{
    Ground, Judge, Reach,
    graph::{Graph, Literal, Origin, Remainder},
    pool::{Form, Key, Pool},
    run::{Node, Run},
    stall::Nest,
    tally::Tally,
};

/// The ranks of the forms, which decide between steps of one size.
const EITHER: u8 = 1;
const CELL: u8 = 5;
const HOUSE: u8 = 6;
const CONTRADICTION: u8 = 7;

/// With more candidates, keeping a run for each would take too much memory.
const MOST_KEPT: u32 = 700;

/// The runs of a position, by the literal that they suppose.
#[derive(Default)]
pub(super) struct Runs {
    slots: Vec<Option<u32>>,
    store: Vec<Run>,
    /// The runs of the store from this one on are free.
    used: usize,
    left: Vec<Remainder>,
    pub tally: Tally,
}

impl Runs {
    fn clear(&mut self, graph: &Graph) {
        crate::se::board::refill(&mut self.slots, 2 * graph.len() as usize, None);
        self.used = 0;
    }

    fn release(&mut self) {
        for run in &self.store[..std::mem::take(&mut self.used)] {
            self.slots[run.nodes[0].literal.index()] = None;
        }
    }

    #[inline]
    fn get(&self, literal: Literal) -> Option<&Run> {
        Some(&self.store[self.slots[literal.index()]? as usize])
    }

    /// Makes the run from `literal`, unless it is there. No proof of over `limit` nodes is wanted.
    fn make(
        &mut self,
        (ground, graph, reach): (Ground<'_>, &Graph, Reach),
        nest: &mut Nest,
        literal: Literal,
        limit: u32,
    ) -> Result<(), Stopped> {
        if self.slots[literal.index()].is_some() {
            return Ok(());
        }
        if self.used == self.store.len() {
            self.store.push(Run::default());
        }
        let run = &mut self.store[self.used];
        self.slots[literal.index()] = Some(self.used as u32);
        self.used += 1;
        run.start(graph, reach, &mut self.left, literal);
        run.advance(graph, reach, &mut self.left, limit);
        if let Reach::Dynamic(level) = reach {
            nest.begin();
            while run.clash.is_none() && nest.relieve(ground, graph, level, run, limit)? {
                run.advance(graph, reach, &mut self.left, limit);
            }
        }
        Ok(())
    }

    /// Makes sure that the runs behind a hint are there.
    pub fn recall(
        &mut self,
        setting: (Ground<'_>, &Graph, Reach),
        nest: &mut Nest,
        form: &Form,
    ) -> Result<(), Stopped> {
        if setting.1.len() > MOST_KEPT {
            self.release();
        }
        suppositions(setting.1, form)
            .try_for_each(|literal| self.make(setting, nest, literal, u32::MAX))
    }

    /// The run and the last node of each branch of a hint, with the tally to walk them.
    pub fn branches<'a>(
        &'a mut self,
        graph: &'a Graph,
        form: &Form,
    ) -> (impl Iterator<Item = (&'a Run, Node)> + use<'a>, &'a mut Tally) {
        let (slots, store) = (&self.slots, &self.store);
        let target = match *form {
            Form::Either(_, target) | Form::Cases(_, target) => Some(target),
            _ => None,
        };
        let runs = suppositions(graph, form).filter_map(|literal| slots[literal.index()]);
        let branches = runs.map(|slot| &store[slot as usize]).flat_map(move |run| {
            let ends = match target {
                Some(target) => [run.node(target), None],
                None => run.clashing().map_or([None; 2], |ends| ends.map(Some)),
            };
            ends.into_iter().flatten().map(move |end| (run, end))
        });
        (branches, &mut self.tally)
    }
}

#[inline]
fn suppositions<'a>(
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
    pub ground: Ground<'a>,
    pub graph: &'a Graph,
    pub reach: Reach,
    pub pool: &'a mut Pool,
    pub judge: Judge<'a>,
    pub runs: &'a mut Runs,
    pub nest: &'a mut Nest,
}

impl Search<'_> {
    pub fn all(&mut self) -> Result<(), Stopped> {
        let (graph, reach) = (self.graph, self.reach);
        self.runs.clear(graph);
        for cell in 0..graph.cell_groups {
            let ids = graph.members(cell);
            if reach == Reach::Multiple && ids.len() == 2 {
                continue;
            }
            for &id in ids {
                let order = |turn: usize| (u64::from(id) << 8 | turn as u64) << 24;
                if reach != Reach::Multiple {
                    self.contradict(Literal::on(id), order(0))?;
                    self.contradict(Literal::off(id), order(1))?;
                }
                if reach == Reach::Nishio {
                    self.runs.release();
                    continue;
                }
                if reach != Reach::Multiple && ids.len() > 2 {
                    self.converge(|target| Form::Either(id, target), EITHER, order(2))?;
                }
                for (turn, &group) in graph.groups(id).iter().enumerate() {
                    let is_house = matches!(graph.origins[group as usize], Origin::House(..));
                    if is_house && graph.members(group)[0] == id {
                        self.converge(|target| Form::Cases(group, target), HOUSE, order(2 + turn))?;
                    }
                }
            }
            if reach != Reach::Nishio {
                self.converge(|target| Form::Cases(cell, target), CELL, u64::from(cell) << 24)?;
            }
            if cell % 8 == 7 {
                self.ground.control.poll()?;
            }
        }
        Ok(())
    }

    fn limit(&self) -> u32 {
        self.pool.most_nodes(self.reach.floor())
    }

    /// The least size of two branches. An inner chain that they share counts once.
    #[inline]
    fn join(&self, one: u32, other: u32) -> u32 {
        match self.reach {
            Reach::Dynamic(2..) => one.max(other) + one.min(other).min(1),
            _ => one + other,
        }
    }

    fn make(&mut self, literal: Literal) -> Result<(), Stopped> {
        let limit = self.limit();
        self.runs.make((self.ground, self.graph, self.reach), self.nest, literal, limit)
    }

    fn contradict(&mut self, literal: Literal, order: u64) -> Result<(), Stopped> {
        self.make(literal)?;
        if let Some([one, other]) = self.runs.get(literal).and_then(Run::clashing) {
            let form = Form::Contradiction(literal);
            self.weigh(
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
    fn converge(
        &mut self,
        form: impl Fn(Literal) -> Form,
        rank: u8,
        order: u64,
    ) -> Result<(), Stopped> {
        let mut cases = suppositions(self.graph, &form(Literal::default()));
        cases.clone().try_for_each(|literal| self.make(literal))?;
        let mut slots = [0; kagiru_model::MAX_SIDE];
        let mut count = 0;
        for slot in cases.by_ref().filter_map(|literal| self.runs.slots[literal.index()]) {
            slots[count] = slot as usize;
            count += 1;
        }
        let (slots, mut limit) = (&slots[..count], self.limit());
        let Some(&shortest) = slots.iter().min_by_key(|&&slot| self.runs.store[slot].nodes.len())
        else {
            return Ok(());
        };
        for index in 0..self.runs.store[shortest].nodes.len() {
            let store = &self.runs.store;
            let target = store[shortest].nodes[index].literal;
            let add =
                |sum: u32, &slot: &usize| Some(self.join(sum, store[slot].node(target)?.depth));
            if let Some(least) = slots.iter().try_fold(0, add).filter(|&least| least <= limit) {
                let place = u64::from(store[slots[0]].find(target).unwrap_or(0));
                let order = order | u64::from(!target.is_on()) << 23 | place;
                self.weigh(form(target), target, least, rank, order);
                limit = self.limit();
            }
        }
        if self.graph.len() > MOST_KEPT {
            self.runs.release();
            self.ground.control.poll()?;
        }
        Ok(())
    }

    /// Offers a hint whose size is at least `least`.
    fn weigh(&mut self, form: Form, conclusion: Literal, least: u32, rank: u8, order: u64) {
        let limit = self.limit().min(self.pool.most_nodes_for(self.graph, conclusion));
        let size = if least > limit {
            None
        } else if self.reach == Reach::Multiple {
            Some(least)
        } else {
            let (branches, tally) = self.runs.branches(self.graph, &form);
            tally.size(self.graph, branches, limit)
        };
        if let Some(size) = size {
            let label = (Key::new(self.reach.floor(), size, rank, order), self.reach.technique());
            self.pool.conclude((self.graph, self.judge), label, conclusion, |_| form);
        }
    }
}
