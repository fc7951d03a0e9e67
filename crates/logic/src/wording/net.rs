//! Nets and clashes in words.

use kagiru_model::ValueSet;

use super::{
    Line, Wording,
    phrase::list,
    rule::{by_values, is_or_are},
};
use crate::{Candidate, Clash, Consequence, Net};

impl Wording<'_> {
    pub(super) fn net(&self, net: &Net) -> String {
        let consequences: Vec<_> =
            net.consequences.iter().map(|each| self.consequence(each)).collect();
        let then = if consequences.is_empty() {
            String::new()
        } else {
            format!(" Then {}.", consequences.join("; "))
        };
        format!("suppose {}.{then} But now {}.", self.fact(net.supposed), self.clash(&net.clash))
    }

    /// A net that holds others, as lines with their depths.
    pub(super) fn outline_net(&self, lead: &str, net: &Net, depth: usize, lines: &mut Vec<Line>) {
        if !net.is_nested() {
            return lines.push(Line { depth, text: format!("{lead}{}", self.net(net)) });
        }
        let text = format!("{lead}suppose {}. Then:", self.fact(net.supposed));
        lines.push(Line { depth, text });
        let is_plain = |each: &Consequence| !matches!(each, Consequence::Refuted(_));
        for run in net.consequences.chunk_by(|one, next| is_plain(one) && is_plain(next)) {
            if let [Consequence::Refuted(inner)] = run {
                let lead = format!("{}, for ", self.exclusion(inner.supposed));
                self.outline_net(&lead, inner, depth + 1, lines);
            } else {
                let facts: Vec<_> = run.iter().map(|each| self.consequence(each)).collect();
                lines.push(Line { depth: depth + 1, text: facts.join("; ") + "." });
            }
        }
        lines.push(Line { depth: depth + 1, text: format!("But now {}.", self.clash(&net.clash)) });
    }

    /// A candidate that is the last of its cell, or the last place in a house.
    pub(super) fn last_in(&self, last: Candidate, house: Option<usize>) -> String {
        match house {
            Some(house) => format!("{} (the place left in {})", self.fact(last), self.unit(house)),
            None => format!("{} (its last candidate)", self.fact(last)),
        }
    }

    pub(super) fn exclusion(&self, Candidate { cell, value }: Candidate) -> String {
        format!("{} is not {}", self.cell(cell), self.value(value))
    }

    fn consequence(&self, consequence: &Consequence) -> String {
        match consequence {
            Consequence::LastInCell(last) => self.last_in(*last, None),
            Consequence::LastInHouse(last, house) => self.last_in(*last, Some(*house)),
            Consequence::Rule { basis, removed, placed } => {
                let is_open =
                    |victim: &Candidate| placed.iter().all(|last| last.cell != victim.cell);
                let removed = Vec::from_iter(removed.iter().copied().filter(is_open));
                let losses = by_values(&removed).into_iter().map(|(values, cells)| {
                    let (verb, cells) = (is_or_are(&cells), self.cells(&cells, "and"));
                    format!("{cells} {verb} not {}", self.choice(values))
                });
                let facts = placed.iter().map(|&last| self.fact(last)).chain(losses);
                // A cell outside the clue loses a value because the clue cannot do without it.
                let own = basis.cells(self.layout);
                let outside = removed.iter().filter(|victim| !own.contains(&victim.cell));
                let needs = match ValueSet::from_iter(outside.map(|victim| victim.value)) {
                    ValueSet::EMPTY => String::new(),
                    values => format!(", which then needs {}", self.values(values, "and")),
                };
                format!("{} ({}{needs})", list(facts, "and"), self.ground(basis))
            }
            Consequence::Refuted(inner) => {
                format!("{} [{}]", self.exclusion(inner.supposed), self.net(inner))
            }
        }
    }

    pub(super) fn clash(&self, clash: &Clash) -> String {
        match clash {
            Clash::EmptyCell(cell) => format!("{} has no candidate left", self.cell(*cell)),
            Clash::NoPlace(house, value) => {
                format!("{} has no place for {}", self.unit(*house), self.value(*value))
            }
            Clash::TooFewValues(cells) => {
                format!("{} have too few candidates between them", self.cells(cells, "and"))
            }
            Clash::Unmet(basis) => self.failure(basis),
        }
    }
}
