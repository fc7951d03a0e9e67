//! Forcing chains with branches in words. As in a net, a true candidate rules out its rivals
//! without saying so.

use super::{Line, Wording};
use crate::{Branch, Claim, Inference, Proof, Thesis};

/// A piece of a proof.
enum Part<'a> {
    Sentences(Line),
    Lemma(usize, &'a crate::Step),
}

impl Wording<'_> {
    /// A proof on one line, with its lemmas in brackets.
    pub(super) fn proof(&self, proof: &Proof) -> String {
        let text = |part| match part {
            Part::Sentences(line) => line.text,
            Part::Lemma(_, step) => format!("[{}]", self.text(step)),
        };
        self.parts(proof).into_iter().map(text).collect::<Vec<_>>().join(" ")
    }

    /// A proof with a line for each branch, and its lemmas below.
    pub(super) fn outline_proof(&self, proof: &Proof) -> Vec<Line> {
        let lines = |part| match part {
            Part::Sentences(line) => vec![line],
            Part::Lemma(depth, step) => {
                let deeper = |line: Line| Line { depth: line.depth + depth, ..line };
                self.outline(step).into_iter().map(deeper).collect()
            }
        };
        self.parts(proof).into_iter().flat_map(lines).collect()
    }

    fn parts<'a>(&self, proof: &'a Proof) -> Vec<Part<'a>> {
        let supposed = || proof.branches.iter().map(|branch| branch.supposed.candidate);
        let opening = match (&proof.thesis, supposed().next()) {
            (Thesis::Cases(split, _), _) => {
                Some(self.split(split, &supposed().collect::<Vec<_>>()))
            }
            (Thesis::Either(_), Some(first)) => {
                Some(format!("either {} or it is not.", self.fact(first)))
            }
            _ => None,
        };
        let mut parts =
            Vec::from_iter(opening.map(|text| Part::Sentences(Line { depth: 0, text })));
        proof.branches.iter().for_each(|branch| self.branch(branch, &proof.thesis, &mut parts));
        parts
    }

    fn branch<'a>(&self, branch: &'a Branch, thesis: &Thesis, parts: &mut Vec<Part<'a>>) {
        let (goal, verb, depth) = match *thesis {
            Thesis::Absurd(candidate) => (candidate, "suppose", 0),
            Thesis::Either(goal) | Thesis::Cases(_, goal) => (goal.candidate, "Suppose", 1),
        };
        let mut text = format!("{verb} {}.", self.claimed(branch.supposed));
        let say = |parts: &mut Vec<Part<'a>>, text: &mut String, depth| {
            let text = std::mem::take(text).trim_start().to_owned();
            parts.extend((!text.is_empty()).then_some(Part::Sentences(Line { depth, text })));
        };
        // What follows a lemma stands beside it, under the supposition.
        let mut level = depth;
        let is_lemma = |inference: &Inference| matches!(inference, Inference::Lemma(_));
        for run in branch.inferences.chunk_by(|one, next| !is_lemma(one) && !is_lemma(next)) {
            if let [Inference::Lemma(lemma)] = run {
                say(parts, &mut text, std::mem::replace(&mut level, depth + 1));
                parts.push(Part::Lemma(level, lemma));
                continue;
            }
            let fact = |inference: &Inference| match *inference {
                Inference::Rival(victim, rival) if victim == goal => {
                    Some(format!("{} (as {})", self.exclusion(victim), self.fact(rival)))
                }
                Inference::LastInCell(last) => Some(self.last_in(last, None)),
                Inference::LastInHouse(last, house) => Some(self.last_in(last, Some(house))),
                _ => None,
            };
            let facts: Vec<_> = run.iter().filter_map(fact).collect();
            if !facts.is_empty() {
                text += &format!(" Then {}.", facts.join("; "));
            }
        }
        if let Thesis::Absurd(clash) = thesis {
            let (cell, value) = (self.cell(clash.cell), self.value(clash.value));
            text += &format!(" But now {cell} both is and is not {value}.");
        }
        say(parts, &mut text, level);
    }

    fn claimed(&self, Claim { candidate, is_true }: Claim) -> String {
        if is_true { self.fact(candidate) } else { self.exclusion(candidate) }
    }
}
