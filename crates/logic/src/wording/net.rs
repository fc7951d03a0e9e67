//! Nets and clashes in words.

use super::Wording;
use crate::{Clash, Consequence, Net};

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

    fn consequence(&self, consequence: &Consequence) -> String {
        match consequence {
            Consequence::LastInCell(last) => format!("{} (its last candidate)", self.fact(*last)),
            Consequence::LastInHouse(last, house) => {
                format!("{} (the place left in {})", self.fact(*last), self.unit(*house))
            }
            Consequence::RuledOut(victim, index) => {
                format!(
                    "{} is not {} ({})",
                    self.cell(victim.cell),
                    self.value(victim.value),
                    self.demand(*index)
                )
            }
            Consequence::Refuted(inner) => {
                format!(
                    "{} is not {} [{}]",
                    self.cell(inner.supposed.cell),
                    self.value(inner.supposed.value),
                    self.net(inner)
                )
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
            Clash::Broken(index) => format!("{}, and cannot", self.demand(*index)),
        }
    }
}
