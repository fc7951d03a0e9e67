//! Turns a hint into a [`Step`]. A search keeps no lemmas, so the few that a proof uses are found
//! again.

use std::collections::BTreeMap;

use kagiru_logic::{
    Branch, Candidate, Chain, Claim, Inference, Link, Pattern, Premise, Proof, ProofKind, Scoring,
    Split, Step,
};
use kagiru_model::{Cell, Control, Stopped, Value};

use super::{
    ChainKind, Chains, Context,
    fallback::{Fallback, NestedSearch, fallback},
    graph::{Graph, Literal, Origin},
    pool::{Form, Hint, surcharge},
    trial::{Cause, Lemma, Node, Trial},
};
use crate::se::{
    board::Board,
    finding::{Finding, Halt, Scan},
    geometry::Geometry,
    path::StepBuilder,
};

impl Chains {
    /// The step that [`Self::find`] has just taken.
    pub fn last_step(
        &mut self,
        geometry: &Geometry,
        board: &Board,
        kind: ChainKind,
        control: Control<'_>,
    ) -> Result<Step, Stopped> {
        let hint = self.pool.hints.last().ok_or(Stopped)?.clone();
        let tenths = hint.key.score;
        let nodes = hint.key.nodes;
        let scoring = Some(Scoring { tenths, surcharge: surcharge(nodes), nodes: Some(nodes) });
        Ok(Step { scoring, ..self.step(Context { geometry, board, control }, kind, &hint)? })
    }

    fn step(
        &mut self,
        context: Context<'_>,
        kind: ChainKind,
        hint: &Hint,
    ) -> Result<Step, Stopped> {
        let Self { graph, pool, trials, nested, .. } = self;
        let translator = Translator { geometry: context.geometry, graph };
        let pattern = if let Form::Chain(range) | Form::Cycle(range) = &hint.form {
            let mut path = pool.trail[range.clone()].to_vec();
            match hint.form {
                Form::Cycle(_) => path.extend([path[0], path[1]]),
                _ if path[0].is_on() => _ = path.pop(),
                _ => {}
            }
            let mut chain = translator.chain(&path[usize::from(path[0].is_on())..]);
            chain.nodes.truncate(chain.nodes.len() & !1);
            Pattern::Chains(vec![chain])
        } else {
            trials.ensure_trials(context, graph, kind, nested, &hint.form)?;
            let ends: Vec<_> = trials.branches(graph, &hint.form).0.collect();
            let thesis = match hint.form {
                Form::Either(_, goal) => ProofKind::Either(translator.claim(goal)),
                Form::Cases(group, goal) => {
                    ProofKind::Cases(translator.split(group), translator.claim(goal))
                }
                _ => ProofKind::Absurd(translator.claim(ends[0].1.literal).candidate),
            };
            match (thesis, kind) {
                (ProofKind::Cases(split, _), ChainKind::Multiple) => {
                    let branches =
                        ends.iter().map(|&(trial, end)| translator.line_to(trial, end)).collect();
                    Pattern::Cases { split, branches }
                }
                (thesis, _) => {
                    let mut prover = Prover { context, translator, kind, nested };
                    let branches = ends
                        .chunk_by(|a, b| std::ptr::eq(a.0, b.0))
                        .map(|ends| prover.branch(ends));
                    Pattern::Proof(Proof { thesis, branches: branches.collect::<Result<_, _>>()? })
                }
            }
        };
        let eliminations = pool.eliminations(hint).iter().filter(|_| hint.placed.is_none());
        let placements = hint.placed.iter().map(|&id| graph.candidate(id)).collect();
        Ok(Step::new(
            hint.technique,
            pattern,
            placements,
            eliminations.map(|&id| graph.candidate(id)).collect(),
        ))
    }
}

/// Puts a graph's numbers into the layout's terms.
#[derive(Clone, Copy)]
struct Translator<'a> {
    geometry: &'a Geometry,
    graph: &'a Graph,
}

impl Translator<'_> {
    fn claim(self, literal: Literal) -> Claim {
        Claim { candidate: self.graph.candidate(literal.id()), is_true: literal.is_on() }
    }

    fn split(self, group: u32) -> Split {
        match self.graph.origins[group as usize] {
            Origin::House(house, value) => {
                Split::House(self.geometry.in_layout[house as usize], Value::new(value.into()))
            }
            _ => Split::Cell(self.graph.candidate(self.graph.members(group)[0]).cell),
        }
    }

    fn chain(self, path: &[Literal]) -> Chain {
        let link = |pair: &[Literal]| {
            let strong = self.graph.link(pair[0], pair[1]).filter(|_| pair[1].is_on());
            match strong.map(|group| self.split(group)) {
                Some(Split::House(house, _)) => Link::InHouse(house),
                Some(_) => Link::InCell,
                None => Link::Weak,
            }
        };
        let nodes = path.iter().map(|&literal| self.claim(literal).candidate.into()).collect();
        Chain { nodes, links: path.windows(2).map(link).collect() }
    }

    /// The chain of a trial without dynamic links, up to its last true node.
    fn line_to(self, trial: &Trial, end: Node) -> Chain {
        let cause = |node: &Node| {
            let mut found = None;
            trial.each_cause(self.graph, node, |cause| found = Some(trial.nodes[cause as usize]));
            found
        };
        let back = std::iter::successors(Some(end), cause).map(|node| node.literal);
        let mut path: Vec<_> = back.skip_while(|literal| !literal.is_on()).collect();
        path.reverse();
        self.chain(&path)
    }
}

struct Prover<'a> {
    context: Context<'a>,
    translator: Translator<'a>,
    kind: ChainKind,
    nested: &'a mut NestedSearch,
}

impl Prover<'_> {
    /// What the `ends` of one trial rest on, in the order found.
    fn branch(&mut self, ends: &[(&Trial, Node)]) -> Result<Branch, Stopped> {
        let trial = ends[0].0;
        let graph = self.translator.graph;
        // The one side of a conflict is not among the nodes, and comes last.
        let place = |node: &Node| trial.find(node.literal).unwrap_or(u32::MAX);
        let mut pending: BTreeMap<_, _> = ends.iter().map(|(_, end)| (place(end), *end)).collect();
        let mut inferences = Vec::new();
        while let Some((_, node)) = pending.pop_last() {
            let candidate = self.translator.claim(node.literal).candidate;
            let mut causes = Vec::new();
            trial.each_cause(graph, &node, |cause| causes.push(cause));
            inferences.push(match node.cause {
                Cause::Assumed => continue,
                Cause::Rival(rival) => Inference::Rival(
                    candidate,
                    self.translator.claim(trial.nodes[rival as usize].literal).candidate,
                ),
                Cause::Last(group) => match self.translator.split(group) {
                    Split::House(house, _) => Inference::LastInHouse(candidate, house),
                    _ => Inference::LastInCell(candidate),
                },
                Cause::Lemma(lemma) => {
                    let mut eliminations = vec![candidate];
                    pending.retain(|_, other| {
                        let is_eliminated = other.cause == node.cause;
                        eliminations.extend(
                            is_eliminated.then(|| self.translator.claim(other.literal).candidate),
                        );
                        !is_eliminated
                    });
                    let lemma = &trial.lemmas[lemma as usize];
                    Inference::Lemma(Box::new(self.lemma(
                        trial,
                        lemma,
                        eliminations,
                        &mut causes,
                    )?))
                }
            });
            pending.extend(causes.into_iter().map(|cause| (cause, trial.nodes[cause as usize])));
        }
        inferences.reverse();
        Ok(Branch { supposed: self.translator.claim(trial.nodes[0].literal), inferences })
    }

    /// The step behind a lemma, with only these `eliminations`. An inner chain gets its true
    /// `causes`, which are not quite those that the scale counts.
    fn lemma(
        &mut self,
        trial: &Trial,
        lemma: &Lemma,
        mut eliminations: Vec<Candidate>,
        causes: &mut Vec<u32>,
    ) -> Result<Step, Stopped> {
        let Context { geometry, control, .. } = self.context;
        let graph = self.translator.graph;
        let known = lemma.stall.nodes as usize;
        let level = self.kind.level();
        self.nested.begin();
        self.nested.update_board(self.context, graph, &trial.nodes[..known]);
        let mut step = match fallback(level, lemma.stall.fallback).ok_or(Stopped)? {
            Fallback::Pattern(find) => {
                let board = &self.nested.board;
                let finding = &mut Finding::default();
                let accept = &mut |finding: &Finding| finding.removals.contains(&eliminations[0]);
                if find(&mut Scan { geometry, board, since: 0, control, finding, accept })
                    != Err(Halt::Accepted)
                {
                    return Err(Stopped);
                }
                StepBuilder { geometry, board }.step(finding)
            }
            Fallback::Chains(kind) => {
                self.nested.search(self.context, kind)?;
                let board = &self.nested.board;
                let inner = self.nested.inner.get_or_insert_default();
                let is_eliminated = |&id: &u32| inner.graph.candidate(id) == eliminations[0];
                let mut hints = inner.pool.hints.iter();
                let hint =
                    hints.find(|hint| inner.pool.eliminations(hint).iter().any(is_eliminated));
                let step = inner.step(
                    Context { board, ..self.context },
                    kind,
                    &hint.ok_or(Stopped)?.clone(),
                )?;
                let premises = step.premises(&geometry.layout);
                let is_cause = |&node: &u32| {
                    let claim = self.translator.claim(trial.nodes[node as usize].literal);
                    !claim.is_true && premises.iter().any(|&p| holds(geometry, p, claim.candidate))
                };
                *causes = (0..known as u32).filter(is_cause).collect();
                step
            }
        };
        if step.placements.is_empty() {
            eliminations.sort_unstable();
            step.eliminations = eliminations;
        }
        Ok(step)
    }
}

/// Whether a candidate is one of a premise's.
fn holds(geometry: &Geometry, premise: Premise, Candidate { cell, value }: Candidate) -> bool {
    let is_in =
        |house: usize, cell: Cell| geometry.layout.houses_of(cell).contains(&(house as u32));
    match premise {
        Premise::Cell(own) => own == cell,
        Premise::House(house, own) => own == value && is_in(house, cell),
    }
}
