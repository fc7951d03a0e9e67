//! The fallbacks of a dynamic chain when its singles run out: patterns, and then inner chains.

use kagiru_model::{Stopped, ones};

use super::{
    ChainKind, Chains, Context,
    graph::{Block, Graph, Literal, Origin, Remainder, block_of},
    linear::Links,
    memo::{InnerLemmas, Memo, mix},
    pool::{Form, Hint},
    prefilter::{Prefilter, Subgraph},
    proof_size::ProofWalker,
    trial::{Cause, InnerChain, Lemma, Node, Stall, Trial},
};
use crate::se::{
    board::Board,
    finding::{Finding, Halt, Reason, Scan, Subset},
    geometry::Geometry,
    ladder::Finder,
    rungs::{fish, locking, subsets},
};

#[derive(Clone, Copy)]
pub(super) enum Fallback {
    Pattern(Finder),
    Chains(ChainKind),
}

const MAX_FALLBACKS: usize = 6;

/// The fallbacks of a level, in the order in which they are tried.
pub(super) fn fallback(level: u8, index: usize) -> Option<Fallback> {
    const PATTERNS: [Finder; 4] =
        [locking::plain, subsets::hidden::<2>, subsets::naked::<2>, fish::find::<2>];
    let kind = match (index, level) {
        (0..4, 1..) => return Some(Fallback::Pattern(PATTERNS[index])),
        (4, 2 | 3) => ChainKind::Linear,
        (5, 3) => ChainKind::Multiple,
        (4, 4..) => ChainKind::Dynamic(level - 4),
        _ => return None,
    };
    Some(Fallback::Chains(kind))
}

/// The position within a trial, and the search for inner chains there.
#[derive(Default)]
pub(super) struct NestedSearch {
    pub board: Board,
    pub inner: Option<Box<Chains>>,
    finding: Finding,
    /// The trial's nodes that have been applied to the board, or none before its first stall.
    applied: usize,
    /// For each fallback, the trial's number of nodes and the board's clock when it was last tried.
    tried: [(usize, u32); MAX_FALLBACKS],
    /// The candidates of the trial's graph that are not false, by block.
    alive: Vec<Block>,
    prefilter: Prefilter,
    /// Whether the prefilter has been started on the board as it is.
    is_filtering: bool,
    memo: Memo,
    walker: ProofWalker,
}

impl NestedSearch {
    pub fn begin(&mut self) {
        self.applied = 0;
    }

    /// Applies the first fallback that eliminates anything, and returns whether there was one.
    pub fn apply_fallback(
        &mut self,
        context: Context<'_>,
        graph: &Graph,
        level: u8,
        trial: &mut Trial,
        left: &[Remainder],
        limit: u32,
    ) -> Result<bool, Stopped> {
        if level == 0 {
            return Ok(false);
        }
        self.update_board(context, graph, &trial.nodes);
        let all = || (0..MAX_FALLBACKS).map_while(|index| Some((index, fallback(level, index)?)));
        // Whatever is found from here on rests on a false node that some fallback has not seen.
        let seen = all().map(|(index, _)| self.tried[index].0).min().unwrap_or(0);
        let is_useful = |&node: &Node| {
            let proof = std::iter::once((&*trial, node));
            !node.literal.is_on()
                && node.depth < limit
                && self.walker.size(graph, proof, limit - 1).is_some()
        };
        if !trial.nodes[seen..].iter().any(is_useful) {
            return Ok(false);
        }
        self.memo.turn_to(&self.board);
        let known = trial.nodes.len();
        for (index, fallback) in all() {
            let (_, since) = std::mem::replace(&mut self.tried[index], (known, self.board.clock));
            let stall = Stall { nodes: known as u32, fallback: index };
            match fallback {
                _ if self.memo.is_in_vain(index, fallback) => {}
                Fallback::Pattern(find) => {
                    self.apply_patterns(context, graph, trial, find, since, stall)?
                }
                Fallback::Chains(kind) if !self.may_have_chains(graph, left, kind) => {}
                Fallback::Chains(kind) => {
                    self.apply_inner_chains(context, graph, trial, kind, stall)?
                }
            }
            if trial.nodes.len() > known || trial.conflict.is_some() {
                return Ok(true);
            }
            self.memo.note_in_vain(index, fallback);
        }
        Ok(false)
    }

    /// Mostly there are none, which the trial's own graph shows far sooner than a new one does.
    fn may_have_chains(&mut self, graph: &Graph, left: &[Remainder], kind: ChainKind) -> bool {
        let part = Subgraph { graph, remainders: left, alive: &self.alive };
        if self.alive.is_empty() || matches!(kind, ChainKind::Dynamic(_)) {
            return true;
        }
        if !std::mem::replace(&mut self.is_filtering, true) {
            self.prefilter.start(part, Links::Any);
        }
        match kind {
            ChainKind::Linear => self.prefilter.has_chain(),
            _ => !self.prefilter.common_groups(part).is_empty(),
        }
    }

    /// Brings the board up to `nodes`.
    pub fn update_board(&mut self, context: Context<'_>, graph: &Graph, nodes: &[Node]) {
        if self.applied == 0 {
            self.board.copy(context.board);
            self.alive.clear();
            self.alive.extend(graph.whole().map_or(&[][..], |whole| whole.alive));
            self.tried = [(0, self.board.clock); MAX_FALLBACKS];
        }
        self.board.clock += 1;
        self.is_filtering = false;
        self.inner.iter_mut().for_each(|inner| inner.forget());
        for node in &nodes[self.applied..] {
            if !node.literal.is_on() {
                let id = node.literal.id();
                self.alive
                    .get_mut(block_of(id))
                    .into_iter()
                    .for_each(|alive| alive.remove(id as usize));
                let off = graph.candidate(id);
                self.board.remove(context.geometry, off.cell.index(), off.value.index());
            }
        }
        self.applied = nodes.len();
    }

    fn apply_patterns(
        &mut self,
        Context { geometry, board: source, control }: Context<'_>,
        graph: &Graph,
        trial: &mut Trial,
        find: Finder,
        since: u32,
        stall: Stall,
    ) -> Result<(), Stopped> {
        let accept = &mut |finding: &Finding| {
            let start = trial.causes.len();
            each_premise(geometry, source, &finding.reason, |cell, value| {
                let cause = graph.id(cell, value).and_then(|id| trial.find(Literal::off(id)));
                trial.causes.extend(cause.filter(|&node| node < stall.nodes));
            });
            let mut eliminations: Vec<_> = (finding.removals.iter())
                .filter_map(|elimination| {
                    graph.id(elimination.cell.index(), elimination.value.index())
                })
                .collect();
            eliminations.sort_unstable();
            add_lemma(
                trial,
                Lemma { causes: start..trial.causes.len(), inner: None, stall },
                eliminations,
            );
            trial.conflict.is_some()
        };
        let board = &self.board;
        let finding = &mut self.finding;
        finding.removals.clear();
        let flow = find(&mut Scan { geometry, board, since, control, finding, accept });
        if flow == Err(Halt::Stopped) { Err(Stopped) } else { Ok(()) }
    }

    /// Finds the inner chains of the board, from the simplest.
    pub fn search(&mut self, context: Context<'_>, kind: ChainKind) -> Result<(), Stopped> {
        context.control.poll()?;
        let inner = self.inner.get_or_insert_default();
        inner.pool.want_all();
        inner.search(Context { board: &self.board, ..context }, kind, 0, &mut |_, _, _| true)?;
        inner.pool.hints.sort_unstable_by_key(|hint| hint.key);
        Ok(())
    }

    fn apply_inner_chains(
        &mut self,
        context: Context<'_>,
        graph: &Graph,
        trial: &mut Trial,
        kind: ChainKind,
        stall: Stall,
    ) -> Result<(), Stopped> {
        let lemmas = match self.memo.take(kind) {
            Ok(known) => known,
            Err(empty) => self.find_lemmas(context, kind, empty)?,
        };
        for (chain, premises, eliminations) in lemmas.chains.iter().cloned() {
            let start = trial.causes.len();
            for &id in lemmas.premises[premises].iter().flat_map(|&origin| graph.members_of(origin))
            {
                trial
                    .causes
                    .extend(trial.find(Literal::off(id)).filter(|&node| node < stall.nodes));
            }
            let lemma = Lemma { causes: start..trial.causes.len(), inner: Some(chain), stall };
            let eliminations = lemmas.eliminations[eliminations].iter();
            add_lemma(
                trial,
                lemma,
                eliminations.filter_map(|c| graph.id(c.cell.index(), c.value.index())),
            );
        }
        self.memo.keep(kind, lemmas);
        Ok(())
    }

    fn find_lemmas(
        &mut self,
        context: Context<'_>,
        kind: ChainKind,
        mut lemmas: InnerLemmas,
    ) -> Result<InnerLemmas, Stopped> {
        self.search(context, kind)?;
        let context = Context { board: &self.board, ..context };
        let inner = self.inner.get_or_insert_default();
        let InnerLemmas { chains, premises, eliminations } = &mut lemmas;
        let mut is_gone = vec![false; inner.graph.len() as usize];
        for index in 0..inner.pool.hints.len() {
            let hint = inner.pool.hints[index].clone();
            let [old_premises, old_eliminations] = [premises.len(), eliminations.len()];
            let ids = inner.pool.eliminations(&hint).iter();
            let ids = ids.filter(|&&id| !std::mem::replace(&mut is_gone[id as usize], true));
            eliminations.extend(ids.map(|&id| inner.graph.candidate(id)));
            if eliminations.len() > old_eliminations {
                let hash = inner.collect_premises(context, kind, &hint, premises)?;
                let chain = InnerChain { nodes: hint.key.nodes, hash };
                chains.push((
                    chain,
                    old_premises..premises.len(),
                    old_eliminations..eliminations.len(),
                ));
            }
        }
        Ok(lemmas)
    }
}

fn add_lemma(trial: &mut Trial, lemma: Lemma, eliminations: impl IntoIterator<Item = u32>) {
    let depths =
        trial.causes[lemma.causes.clone()].iter().map(|&node| trial.nodes[node as usize].depth);
    let Some(depth) = depths.max() else { return };
    let depth = depth.saturating_add(1 + lemma.inner.map_or(0, |inner| inner.nodes)).min(1 << 24);
    let cause = Cause::Lemma(trial.lemmas.len() as u32);
    trial.lemmas.push(lemma);
    eliminations.into_iter().all(|id| trial.add(Node { literal: Literal::off(id), cause, depth }));
}

impl Chains {
    /// Lists the groups whose size a hint relies on, and returns a hash of its literals.
    fn collect_premises(
        &mut self,
        context: Context<'_>,
        kind: ChainKind,
        hint: &Hint,
        origins: &mut Vec<Origin>,
    ) -> Result<u64, Stopped> {
        let graph = &self.graph;
        let mut hash = 0u64;
        let mut mix = |literal| hash = mix(hash, graph.name(literal));
        let mut rely_on = |group: u32| origins.push(graph.origins[group as usize]);
        if let Form::Chain(range) | Form::Cycle(range) = &hint.form {
            let path = &self.pool.trail[range.clone()];
            let is_cycle = matches!(hint.form, Form::Cycle(_));
            path.iter().copied().for_each(mix);
            // A cycle is read both ways, and the scale then counts its weak links too.
            let links = path.iter().zip(path[1..].iter().chain(path.first().filter(|_| is_cycle)));
            for (&from, &to) in links.filter(|(_, to)| to.is_on() || is_cycle) {
                graph.link(from, to).into_iter().for_each(&mut rely_on);
            }
            return Ok(hash);
        }
        if let Form::Cases(group, _) = hint.form {
            rely_on(group);
        }
        self.trials.ensure_trials(context, graph, kind, &mut self.nested, &hint.form)?;
        let (branches, walker) = self.trials.branches(graph, &hint.form);
        for (trial, end) in branches {
            walker.walk(graph, trial, end, |node| {
                mix(node.literal);
                if let Cause::Last(group) = node.cause {
                    rely_on(group);
                }
                true
            });
        }
        Ok(hash)
    }
}

/// Passes the candidates of `source` that must be gone for a pattern to hold.
fn each_premise(
    geometry: &Geometry,
    source: &Board,
    reason: &Reason,
    mut visit: impl FnMut(usize, usize),
) {
    let mut outside = |unit, value, kept: u64| {
        ones(source.places(unit, value) & !kept).for_each(|p| visit(geometry.cell(unit, p), value));
    };
    match *reason {
        Reason::Locked { base, cover, value, .. } => {
            let intersection = geometry.intersections_of[base].iter().find(|c| c.cover == cover);
            outside(base, value, intersection.map_or(0, |intersection| intersection.in_base));
        }
        Reason::Hidden(Subset { unit, places, values }) => {
            ones(values).for_each(|value| outside(unit, value, places));
        }
        Reason::Naked(Subset { unit, places, values }) => {
            ones(source.units[unit].missing & !values).for_each(|v| outside(unit, v, !places));
        }
        Reason::Fish { orientation, value, base, cover } => {
            ones(base).for_each(|line| {
                outside(geometry.orientations[orientation].base[line], value, cover)
            });
        }
        _ => {}
    }
}
