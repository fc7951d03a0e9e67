//! The noun phrases that sentences are built from.

use std::fmt::{Display, Write};

use kagiru_model::{Cell, CellName, Unit, UnitKind, Value, ValueSet};

use super::Wording;
use crate::{Candidate, Pattern, Step};

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let (mut text, mut items) = (String::new(), items.into_iter().peekable());
    while let Some(item) = items.next() {
        let _ = match (text.is_empty(), items.peek()) {
            (true, _) => write!(text, "{item}"),
            (false, Some(_)) => write!(text, ", {item}"),
            (false, None) => write!(text, " {conjunction} {item}"),
        };
    }
    text
}

/// A small number as a word.
pub(super) fn count(number: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

impl Wording<'_> {
    pub(super) fn cell(&self, cell: Cell) -> CellName {
        self.layout.board().name(cell)
    }

    pub(super) fn value(&self, value: Value) -> &str {
        self.symbols.symbol(value)
    }

    pub(super) fn unit(&self, unit: usize) -> &Unit {
        &self.layout.units()[unit]
    }

    pub(super) fn cells(&self, cells: &[Cell], conjunction: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), conjunction)
    }

    pub(super) fn values(&self, values: ValueSet, conjunction: &str) -> String {
        list(values.into_iter().map(|value| self.value(value)), conjunction)
    }

    /// `rows 1 and 4`, or `row 1 and box 4`.
    pub(super) fn units(&self, units: &[usize]) -> String {
        let is_all =
            |kind| units.len() > 1 && units.iter().all(|&unit| self.unit(unit).kind == kind);
        let plurals =
            [(UnitKind::Row, "rows"), (UnitKind::Column, "columns"), (UnitKind::Box, "boxes")];
        match plurals.into_iter().find(|&(kind, _)| is_all(kind)) {
            Some((_, plural)) => format!(
                "{plural} {}",
                list(units.iter().map(|&unit| self.unit(unit).index + 1), "and")
            ),
            None => list(units.iter().map(|&unit| self.unit(unit)), "and"),
        }
    }

    /// `r1c2 is 5`.
    pub(super) fn fact(&self, Candidate { cell, value }: Candidate) -> String {
        format!("{} is {}", self.cell(cell), self.value(value))
    }

    /// `5 in r1c2`.
    pub(super) fn named(&self, Candidate { cell, value }: Candidate) -> String {
        format!("{} in {}", self.value(value), self.cell(cell))
    }

    /// The closing sentence of a step, such as `Remove 1 and 2 from r1c1; 3 from r1c2.`
    pub(super) fn action(&self, step: &Step) -> String {
        if !step.placements.is_empty() {
            return format!("So {}.", list(step.placements.iter().map(|&c| self.fact(c)), "and"));
        }
        if let Pattern::Rule(deduction) = &step.pattern {
            return self.narrowing(deduction, &step.eliminations);
        }
        let values: ValueSet = step.eliminations.iter().map(|victim| victim.value).collect();
        let mut groups: Vec<(ValueSet, Vec<Cell>)> = Vec::new();
        for value in values {
            let cells: Vec<_> =
                step.eliminations.iter().filter(|c| c.value == value).map(|c| c.cell).collect();
            match groups.iter_mut().find(|(_, known)| *known == cells) {
                Some((values, _)) => values.insert(value),
                None => groups.push((ValueSet::only(value), cells)),
            }
        }
        let part = |(values, cells): &(ValueSet, Vec<Cell>)| {
            format!("{} from {}", self.values(*values, "and"), self.cells(cells, "and"))
        };
        let lead = match &step.pattern {
            Pattern::Cases { branches, .. } if branches.len() > 1 => "In every case, remove",
            Pattern::Chains(chains) if chains.len() == 1 && chains[0].has_two_ends() => {
                "Either way, remove"
            }
            Pattern::Proof(proof) if proof.branches.len() > 1 => "In every case, remove",
            _ => "Remove",
        };
        format!("{lead} {}.", groups.iter().map(part).collect::<Vec<_>>().join("; "))
    }
}
