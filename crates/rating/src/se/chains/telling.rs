//! Spells out a hint. A search keeps no lemmas, so the few that a proof uses are found again.

use std::collections::BTreeMap;

use kagiru_logic::{
    Branch, Candidate, Chain, Claim, Inference, Link, Pattern, Premise, Proof, Scoring, Split,
    Step, Thesis,
};
use kagiru_model::{Cell, Control, Stopped, Value};

use super::{
    Chains, Ground, Reach,
    graph::{Graph, Literal, Origin},
    pool::{Form, Hint, surcharge},
    run::{Cause, Lemma, Node, Run},
    stall::{Means, Nest, means},
};
use crate::se::{
    board::Board,
    finding::{Finding, Halt, Scan},
    geometry::Geometry,
    path::Teller,
};

impl Chains {
    /// The step that [`Self::find`] has just taken.
    pub fn last_step(
        &mut self,
        geometry: &Geometry,
        board: &Board,
        reach: Reach,
        control: Control<'_>,
    ) -> Result<Step, Stopped> {
        let hint = self.pool.hints.last().ok_or(Stopped)?.clone();
        let (tenths, nodes) = (hint.key.score, hint.key.nodes);
        let scoring = Some(Scoring { tenths, surcharge: surcharge(nodes), nodes: Some(nodes) });
        Ok(Step { scoring, ..self.step(Ground { geometry, board, control }, reach, &hint)? })
    }

    fn step(&mut self, ground: Ground<'_>, reach: Reach, hint: &Hint) -> Result<Step, Stopped> {
        let Self { graph, pool, runs, nest, .. } = self;
        let names = Names { geometry: ground.geometry, graph };
        let pattern = if let Form::Chain(range) | Form::Cycle(range) = &hint.form {
            let mut path = pool.trail[range.clone()].to_vec();
            match hint.form {
                Form::Cycle(_) => path.extend([path[0], path[1]]),
                _ if path[0].is_on() => _ = path.pop(),
                _ => {}
            }
            let mut chain = names.chain(&path[usize::from(path[0].is_on())..]);
            chain.nodes.truncate(chain.nodes.len() & !1);
            Pattern::Chains(vec![chain])
        } else {
            runs.recall((ground, graph, reach), nest, &hint.form)?;
            let ends: Vec<_> = runs.branches(graph, &hint.form).0.collect();
            let thesis = match hint.form {
                Form::Either(_, goal) => Thesis::Either(names.claim(goal)),
                Form::Cases(group, goal) => Thesis::Cases(names.split(group), names.claim(goal)),
                _ => Thesis::Absurd(names.claim(ends[0].1.literal).candidate),
            };
            match (thesis, reach) {
                (Thesis::Cases(split, _), Reach::Multiple) => {
                    let branches = ends.iter().map(|&(run, end)| names.line_to(run, end)).collect();
                    Pattern::Cases { split, branches }
                }
                (thesis, _) => {
                    let mut prover = Prover { ground, names, reach, nest };
                    let branches = ends
                        .chunk_by(|a, b| std::ptr::eq(a.0, b.0))
                        .map(|ends| prover.branch(ends));
                    Pattern::Proof(Proof { thesis, branches: branches.collect::<Result<_, _>>()? })
                }
            }
        };
        let victims = pool.victims(hint).iter().filter(|_| hint.placed.is_none());
        let placements = hint.placed.iter().map(|&id| graph.candidate(id)).collect();
        Ok(Step::new(
            hint.technique,
            pattern,
            placements,
            victims.map(|&id| graph.candidate(id)).collect(),
        ))
    }
}

/// Puts a graph's numbers into the layout's terms.
#[derive(Clone, Copy)]
struct Names<'a> {
    geometry: &'a Geometry,
    graph: &'a Graph,
}

impl Names<'_> {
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

    /// The chain of a run without dynamic links, up to its last true node.
    fn line_to(self, run: &Run, end: Node) -> Chain {
        let cause = |node: &Node| {
            let mut found = None;
            run.each_cause(self.graph, node, |cause| found = Some(run.nodes[cause as usize]));
            found
        };
        let back = std::iter::successors(Some(end), cause).map(|node| node.literal);
        let mut path: Vec<_> = back.skip_while(|literal| !literal.is_on()).collect();
        path.reverse();
        self.chain(&path)
    }
}

struct Prover<'a> {
    ground: Ground<'a>,
    names: Names<'a>,
    reach: Reach,
    nest: &'a mut Nest,
}

impl Prover<'_> {
    /// What the `ends` of one run rest on, in the order found.
    fn branch(&mut self, ends: &[(&Run, Node)]) -> Result<Branch, Stopped> {
        let (run, graph) = (ends[0].0, self.names.graph);
        // The one side of a clash is not among the nodes, and comes last.
        let place = |node: &Node| run.find(node.literal).unwrap_or(u32::MAX);
        let mut pending: BTreeMap<_, _> = ends.iter().map(|(_, end)| (place(end), *end)).collect();
        let mut inferences = Vec::new();
        while let Some((_, node)) = pending.pop_last() {
            let (candidate, mut causes) = (self.names.claim(node.literal).candidate, Vec::new());
            run.each_cause(graph, &node, |cause| causes.push(cause));
            inferences.push(match node.cause {
                Cause::Supposed => continue,
                Cause::Rival(rival) => Inference::Rival(
                    candidate,
                    self.names.claim(run.nodes[rival as usize].literal).candidate,
                ),
                Cause::Last(group) => match self.names.split(group) {
                    Split::House(house, _) => Inference::LastInHouse(candidate, house),
                    _ => Inference::LastInCell(candidate),
                },
                Cause::Lemma(lemma) => {
                    let mut victims = vec![candidate];
                    pending.retain(|_, other| {
                        let is_victim = other.cause == node.cause;
                        victims
                            .extend(is_victim.then(|| self.names.claim(other.literal).candidate));
                        !is_victim
                    });
                    let lemma = &run.lemmas[lemma as usize];
                    Inference::Lemma(Box::new(self.lemma(run, lemma, victims, &mut causes)?))
                }
            });
            pending.extend(causes.into_iter().map(|cause| (cause, run.nodes[cause as usize])));
        }
        inferences.reverse();
        Ok(Branch { supposed: self.names.claim(run.nodes[0].literal), inferences })
    }

    /// The step behind a lemma, with only these `victims`. An inner chain gets its true `causes`,
    /// which are not quite those that the scale counts.
    fn lemma(
        &mut self,
        run: &Run,
        lemma: &Lemma,
        mut victims: Vec<Candidate>,
        causes: &mut Vec<u32>,
    ) -> Result<Step, Stopped> {
        let (Ground { geometry, control, .. }, graph) = (self.ground, self.names.graph);
        let (known, level) = (lemma.stall.0 as usize, self.reach.level());
        self.nest.begin();
        self.nest.show(self.ground, graph, &run.nodes[..known], u32::MAX);
        let mut step = match means(level, lemma.stall.1).ok_or(Stopped)? {
            Means::Pattern(find) => {
                let (board, finding) = (&self.nest.board, &mut Finding::default());
                let takes = &mut |finding: &Finding| finding.removals.contains(&victims[0]);
                if find(&mut Scan { geometry, board, since: 0, control, finding, takes })
                    != Err(Halt::Taken)
                {
                    return Err(Stopped);
                }
                Teller { geometry, board }.step(finding)
            }
            Means::Chains(reach) => {
                self.nest.search(self.ground, reach)?;
                let (board, inner) = (&self.nest.board, self.nest.inner.get_or_insert_default());
                let is_victim = |&id: &u32| inner.graph.candidate(id) == victims[0];
                let mut hints = inner.pool.hints.iter();
                let hint = hints.find(|hint| inner.pool.victims(hint).iter().any(is_victim));
                let step = inner.step(
                    Ground { board, ..self.ground },
                    reach,
                    &hint.ok_or(Stopped)?.clone(),
                )?;
                let premises = step.premises(&geometry.layout);
                let is_cause = |&node: &u32| {
                    let claim = self.names.claim(run.nodes[node as usize].literal);
                    !claim.is_true && premises.iter().any(|&p| holds(geometry, p, claim.candidate))
                };
                *causes = (0..known as u32).filter(is_cause).collect();
                step
            }
        };
        if step.placements.is_empty() {
            victims.sort_unstable();
            step.eliminations = victims;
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
