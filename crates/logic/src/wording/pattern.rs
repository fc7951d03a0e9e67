//! The reason for each pattern. Every reason starts in lower case, to follow the technique's name.

use std::fmt::Write;

use kagiru_model::{Cell, Value, ValueSet};

use super::{
    Wording,
    phrase::{count, list},
};
use crate::{Basis, Candidate, Cluster, Escape, Fish, Outcome, Pattern, Set, Step, Trail};

impl Wording<'_> {
    pub(super) fn write_reason(&self, step: &Step, text: &mut String) {
        // Most steps are singles, which are written without an allocation.
        let single = step.placements.first().map(|c| (self.cell(c.cell), self.value(c.value)));
        let _ = match (&step.pattern, single) {
            (&Pattern::LastCell(house), Some((cell, value))) => {
                write!(text, "{cell} is the last blank in {}, so it is {value}.", self.unit(house))
            }
            (&Pattern::OnlyPlace(house), Some((cell, value))) => {
                write!(text, "{cell} is the only place for {value} in {}.", self.unit(house))
            }
            (Pattern::OnlyValue, Some((cell, value))) => {
                write!(text, "{cell} can only be {value}.")
            }
            (Pattern::Markup, _) => {
                write!(text, "write into each blank cell what it can still be.")
            }
            (&Pattern::Choice { among, partner }, Some((cell, value))) => {
                let pair = partner
                    .map(|partner| format!(", in a preemptive pair with {}", self.cell(partner)));
                let (among, colour) =
                    (self.values(among, "or"), step.trail.unwrap_or_default().colour());
                write!(
                    text,
                    "{cell} is {among}{}. Try {value}, in {colour}.",
                    pair.unwrap_or_default()
                )
            }
            // The arithmetic of a lone innie or outie ends in its value.
            (Pattern::Rule(deduction), Some(_))
                if deduction.cells.len() == 1 && matches!(deduction.basis, Basis::Houses(_)) =>
            {
                write!(text, "{}", self.deduction(deduction))
            }
            _ => write!(text, "{} {}", self.argument(step), self.action(step)),
        };
    }

    fn argument(&self, step: &Step) -> String {
        match &step.pattern {
            Pattern::Confined { set, cover } => {
                let (unit, value) = (self.unit(set.unit), self.values(set.values, "or"));
                let consequence = match cover {
                    Some(cover) => format!("so it is nowhere else in {}", self.unit(*cover)),
                    None => "so it is in no cell that sees them all".to_owned(),
                };
                format!(
                    "{unit} must have its {value} in {}, {consequence}.",
                    self.cells(&set.cells, "or")
                )
            }
            Pattern::NakedSet(Set { unit, cells, values }) => format!(
                "in {}, {} can only hold {}, so they take all of these between them.",
                self.unit(*unit),
                self.cells(cells, "and"),
                self.values(*values, "and"),
            ),
            Pattern::HiddenSet(Set { unit, cells, values }) => format!(
                "{} can only have its {} in {}, so they fill those cells.",
                self.unit(*unit),
                self.values(*values, "and"),
                self.cells(cells, "and"),
            ),
            Pattern::Rule(deduction) => self.deduction(deduction),
            Pattern::Fish(halves) => {
                halves.iter().map(|fish| self.fish(fish)).collect::<Vec<_>>().join(" Likewise, ")
            }
            Pattern::Chains(chains) => self.chains(step.technique, chains),
            Pattern::Cases { split, branches } => self.cases(split, branches),
            Pattern::Colouring { value, clusters, outcome } => {
                self.colouring(*value, clusters, outcome)
            }
            Pattern::Rectangle { corners, values, escape } => format!(
                "if {} held only {}, these could swap and the puzzle would have two solutions. {}",
                self.cells(corners, "and"),
                self.values(*values, "and"),
                self.escape(escape, *values, step),
            ),
            Pattern::Grave(extra) => format!(
                "without the {} in {}, every blank would have two candidates and every candidate two places \
                 in each house, which never leaves just one solution. So {}.",
                self.value(extra.value),
                self.cell(extra.cell),
                self.fact(*extra),
            ),
            Pattern::Extras(extras, escape) => {
                let names = || extras.iter().map(|&extra| self.named(extra));
                format!(
                    "without {}, every blank would have two candidates and every candidate two places in \
                     each house, which never leaves just one solution. {}",
                    list(names(), "and"),
                    self.escape(escape, ValueSet::EMPTY, step)
                )
            }
            Pattern::Exclusion { cells, excluders } => format!(
                "{} must differ where they see each other, and must leave a candidate for {}. No way to \
                 fill them with {} does that.",
                self.cells(cells, "and"),
                self.cells(excluders, "and"),
                list(step.eliminations.iter().map(|&victim| self.named(victim)), "or")
            ),
            Pattern::Direct(first, house) => {
                let values = step.placements.iter().map(|placement| placement.value).collect();
                format!(
                    "{} That leaves one place for {} in {}.",
                    self.argument(first),
                    self.values(values, "and"),
                    self.unit(*house)
                )
            }
            Pattern::Proof(proof) => self.proof(proof),
            Pattern::SueDeCoq { core, wings } => self.sue_de_coq(core, wings),
            Pattern::Templates { value, taken } => self.templates(*value, taken, step),
            Pattern::Net(net) => self.net(net),
            Pattern::DeadEnd { path, clash } => {
                let colour = Trail { path: *path, number: None }.colour();
                let (clash, before) = (self.clash(clash), step.trail.unwrap_or_default().colour());
                format!("the {colour} path fails, as {clash}, so rub it out and go on in {before}.")
            }
            Pattern::LastCell(_)
            | Pattern::OnlyPlace(_)
            | Pattern::OnlyValue
            | Pattern::Markup
            | Pattern::Choice { .. } => String::new(),
        }
    }

    fn fish(&self, fish: &Fish) -> String {
        let (value, base, cover) =
            (self.value(fish.value), self.units(&fish.base), self.units(&fish.cover));
        let need = format!("{base} need {} {value}s", count(fish.base.len()));
        if fish.fins.is_empty() {
            return format!(
                "{need}, and all their places for it lie in {cover}, which can then have no other."
            );
        }
        format!(
            "{need}. Either {} is {value}, or else all of those {value}s lie in {cover}, which can then \
             have no other. So a cell there that sees {} cannot be {value}.",
            self.cells(&fish.fins, "or"),
            self.cells(&fish.fins, "and"),
        )
    }

    fn templates(&self, value: Value, taken: &[Candidate], step: &Step) -> String {
        let mut text = String::new();
        if !taken.is_empty() {
            let facts = list(taken.iter().map(|&other| self.fact(other)), "and");
            text = format!(
                "the ways to put each value once into every house agree, in turn, that {facts}. Now "
            );
        }
        let verdict = match step.placements[..] {
            [] => "Some of its candidates are in none",
            _ => "Some cells are in all of them",
        };
        text + &format!(
            "list the ways to put {} once into every house. {verdict}.",
            self.value(value)
        )
    }

    fn colouring(&self, value: Value, clusters: &[Cluster], outcome: &Outcome) -> String {
        const NAMES: [[&str; 2]; 2] = [["A", "B"], ["C", "D"]];
        let (value, [own, foreign]) = (self.value(value), NAMES);
        let mut text = format!("where a house has two places for {value}, just one is true.");
        for (cluster, [one, other]) in clusters.iter().zip(NAMES) {
            let [first, second] = cluster.colours.each_ref().map(|cells| self.cells(cells, "and"));
            text += &format!(
                " So {value} fills either colour {one} ({first}) or colour {other} ({second})."
            );
        }
        text + &match (outcome, clusters.len()) {
            (&Outcome::Refuted(colour), 1) => {
                format!(" Two cells of colour {} see each other.", own[colour])
            }
            (&Outcome::Refuted(colour), _) => format!(" Colour {} sees both C and D.", own[colour]),
            (Outcome::Trap(_), 1) => " A cell that sees both colours loses either way.".to_owned(),
            (Outcome::Trap(contacts), _) => {
                let contact = |&[a, b]: &[usize; 2]| {
                    let (one, other) = (own[1 - a], foreign[1 - b]);
                    format!(
                        " {} sees {}, so {one} or {other} is true, and a cell that sees both {one} and \
                         {other} cannot be {value}.",
                        own[a], foreign[b],
                    )
                };
                contacts.iter().map(contact).collect()
            }
        }
    }

    fn escape(&self, escape: &Escape, pair: ValueSet, step: &Step) -> String {
        match escape {
            Escape::Corner(cell) => format!("Only {} can prevent that.", self.cell(*cell)),
            Escape::Extra(value, cells) => format!(
                "To prevent that, {} must be {}.",
                self.cells(cells, "or"),
                self.value(*value)
            ),
            Escape::Subset(roofs, set) => format!(
                "So {} holds an extra value, and with {} it takes all of {}.",
                self.cells(roofs, "or"),
                self.cells(&set.cells, "and"),
                self.values(set.values, "and"),
            ),
            Escape::HiddenSubset(roofs, set) => format!(
                "So {} hold at most one of {} between them, and in {} the rest must fill {}.",
                self.cells(roofs, "and"),
                self.values(set.values, "and"),
                self.unit(set.unit),
                self.cells(&set.cells, "and")
            ),
            Escape::Confined(value, houses) => {
                format!(
                    "As {} has no other place in {}, {} would bring that about.",
                    self.value(*value),
                    self.units(houses),
                    list(step.eliminations.iter().map(|&victim| self.named(victim)), "or"),
                )
            }
            Escape::FifthCell(cell, houses) => format!(
                "In {} they have only one other place, so {} is {}, and one corner is not.",
                self.units(houses),
                self.cell(*cell),
                self.values(pair, "or"),
            ),
        }
    }

    fn sue_de_coq(&self, core: &[Cell], wings: &[Set; 2]) -> String {
        let cells = count(core.len() + wings.iter().map(|wing| wing.cells.len()).sum::<usize>());
        let [one, other] = wings
            .each_ref()
            .map(|wing| format!("{} in {}", self.cells(&wing.cells, "and"), self.unit(wing.unit)));
        let [first, second] = wings
            .each_ref()
            .map(|wing| format!("{} in {}", self.values(wing.values, "and"), self.unit(wing.unit)));
        format!(
            "take {}, with {one} and {other}. These {cells} cells have only just enough candidates to go round, \
             so they hold {first}, and {second}.",
            self.cells(core, "and"),
        )
    }
}
