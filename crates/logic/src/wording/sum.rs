//! Sums in words: cages, arrows and the rule of 45.

use kagiru_model::{Cell, ImpliedSum, Value, ValueSet};

use super::{
    Wording,
    phrase::{count, list},
    rule::gather,
};
use crate::{
    Argument, Basis, Blocker, Deduction,
    rules::sums::{Equation, MOST_FILLED, open_places, places},
};

/// The most combinations or fillings that a sentence lists.
const MOST_LISTED: usize = 8;

impl Wording<'_> {
    pub(super) fn sum(&self, deduction: &Deduction, equation: &Equation) -> String {
        let open = open_places(&deduction.options);
        let given = self.given_sum(deduction, equation, open);
        let reason = match &deduction.argument {
            _ if deduction.left.contains(&ValueSet::EMPTY) => "That cannot be done.".to_owned(),
            _ if open.count_ones() == 1 => return given,
            Argument::Bounds => self.bounds(deduction, equation, open),
            Argument::Combinations(ways) => self.combinations(ways),
            Argument::Blocked { kept, lost, by } => self.blocked(kept, lost, *by),
            &Argument::Confined(house, value) => {
                format!("And {}", self.confinement(house, value, deduction))
            }
            Argument::Required(values) => {
                let ways = self.ways(deduction, equation, open);
                format!("{ways} {}", self.pointing(*values, deduction))
            }
            _ => self.ways(deduction, equation, open),
        };
        format!("{given} {reason}")
    }

    /// Where the sum comes from, and what it asks of the open cells.
    fn given_sum(&self, deduction: &Deduction, equation: &Equation, open: u64) -> String {
        let Deduction { basis, cells, options, .. } = deduction;
        let terms =
            |set| Vec::from_iter(places(set).map(|at| (cells[at], equation.terms[at].times)));
        let (all, rest) = (ValueSet::first(cells.len()).bits(), equation.rest(options, open));
        let whole = self.equation(&terms(all), equation.total);
        let opening = match basis {
            Basis::Houses(sum) => self.houses(sum),
            Basis::Clues(clues) => {
                let (name, source) =
                    (self.clue(clues[0]), self.layout.constraints()[clues[0]].source);
                let is_whole_clue = self.layout.setup().rules[source].cells().len() == cells.len();
                match is_whole_clue && equation.common_factor(all) == Some(1) {
                    true if open == all => {
                        let name = name.replacen(&format!("the {rest} "), "the ", 1);
                        let size = if cells.len() == 1 { "cell" } else { "cells" };
                        return format!("{name} needs {rest} from {} {size}.", count(cells.len()));
                    }
                    true if open != 0 => {
                        let (so_far, cells) = (equation.total - rest, terms(open));
                        let cells = self.cells(&Vec::from_iter(cells.iter().map(|t| t.0)), "and");
                        return format!(
                            "{name} has {so_far} so far, and needs {rest} from {cells}."
                        );
                    }
                    _ => format!("by {name}, {whole}."),
                }
            }
        };
        if open == all || open == 0 {
            return opening;
        }
        let known = places(all & !open)
            .map(|at| format!("{} in {}", self.choice(options[at]), self.cell(cells[at])));
        let known = list(known, "and");
        match open.count_ones() {
            1 => format!("{opening} There is already {known}."),
            _ => format!("{opening} With {known}, {}.", self.equation(&terms(open), rest)),
        }
    }

    /// `r1c1 and r1c2 add up to 7`, or `r1c1 + 2 = r2c1 + r2c2`.
    fn equation(&self, terms: &[(Cell, i64)], total: i64) -> String {
        for sign in [1, -1].into_iter().filter(|&sign| terms.iter().all(|term| term.1 == sign)) {
            let cells = self.cells(&Vec::from_iter(terms.iter().map(|term| term.0)), "and");
            let verb = if terms.len() == 1 { "is" } else { "add up to" };
            if !terms.is_empty() {
                return format!("{cells} {verb} {}", sign * total);
            }
        }
        if let [(cell, times)] = *terms
            && total % times == 0
        {
            let (cell, factor, product) = (self.cell(cell), times.abs(), total * times.signum());
            return format!("{factor}×{cell} = {product}, and {cell} is {}", total / times);
        }
        let side = |sign: i64| {
            let own =
                terms.iter().filter(|term| term.1 * sign > 0).map(|&(cell, times)| {
                    match times.abs() {
                        1 => self.cell(cell).to_string(),
                        times => format!("{times}×{}", self.cell(cell)),
                    }
                });
            let constant = (total * sign < 0).then(|| total.abs().to_string());
            let parts = Vec::from_iter(own.chain(constant));
            if parts.is_empty() { "0".to_owned() } else { parts.join(" + ") }
        };
        format!("{} = {}", side(1), side(-1))
    }

    /// What some houses have left over.
    pub(super) fn innies(&self, sum: &ImpliedSum) -> String {
        self.equation(&sum.terms, sum.total)
    }

    /// The arithmetic of the rule of 45.
    fn houses(&self, sum: &ImpliedSum) -> String {
        let (several, of_house) =
            (sum.houses.len() > 1, self.layout.values().numbers().sum::<usize>());
        let (verb, them) = if several { ("add", "them") } else { ("adds", "it") };
        let houses =
            format!("{} {verb} up to {}", self.units(&sum.houses), of_house * sum.houses.len());
        let plain_total = |&(clue, times): &(usize, i64)| {
            let (mut terms, total) = self.layout.constraints()[clue].equation()?;
            (times == 1 && terms.all(|(_, factor)| factor == 1)).then_some(total)
        };
        let Some(totals) = sum.clues.iter().map(plain_total).collect::<Option<Vec<_>>>() else {
            let clues = self.clues(sum.clues.iter().map(|&(clue, _)| clue));
            return format!(
                "{houses}. Once the sums of {clues} are taken out, {}.",
                self.innies(sum)
            );
        };
        let has = |sign| sum.terms.iter().any(|term| term.1 * sign > 0);
        let is_cage = |&(clue, _): &(usize, i64)| self.layout.constraints()[clue].rule == "cage";
        let noun = if sum.clues.iter().all(is_cage) { "cages" } else { "clues" };
        let (place, role) = match (has(1), has(-1)) {
            (true, false) => ("inside", "innie"),
            (false, _) => ("that cover", "outie"),
            (true, true) => ("mostly inside", ""),
        };
        let clues = match (&totals[..], &sum.clues[..]) {
            ([total], [(clue, _)]) => format!("{} to {total}", self.clue(*clue)),
            _ => {
                let parts = Vec::from_iter(totals.iter().map(i64::to_string)).join(" + ");
                format!("the {noun} {place} {them} to {parts} = {}", totals.iter().sum::<i64>())
            }
        };
        let is_plain = sum.terms.iter().all(|term| term.1.abs() == 1);
        let role = match (role, sum.terms.len()) {
            ("", _) => "the innies and outies satisfy ".to_owned(),
            _ if !is_plain => String::new(),
            (_, 1) => format!("the {role} "),
            _ => format!("the {role}s "),
        };
        format!("{houses}, and {clues}, so {role}{}.", self.innies(sum))
    }

    /// `1+2+4`.
    fn combination(&self, way: ValueSet) -> String {
        Vec::from_iter(way.into_iter().map(|value| self.value(value))).join("+")
    }

    fn listed(&self, ways: &[ValueSet], conjunction: &str) -> String {
        list(ways.iter().map(|&way| self.combination(way)), conjunction)
    }

    fn combinations(&self, ways: &[ValueSet]) -> String {
        match ways.len() {
            1 => format!("Only {} fits.", self.listed(ways, "or")),
            ..=MOST_LISTED => format!("Only {} fit.", self.listed(ways, "and")),
            many => format!(
                "Of the combinations, {many} fit, from {}.",
                self.listed(&ways[..2], "and") + " on"
            ),
        }
    }

    fn blocked(&self, kept: &[ValueSet], lost: &[ValueSet], by: Blocker) -> String {
        let lost = self.listed(lost, "or");
        let why = match by {
            Blocker::House(house, value) => {
                let (house, value) = (self.unit(house), self.value(value));
                format!("It holds the only places for {value} in {house}, so it is not {lost}")
            }
            Blocker::Cell(cell, values) => {
                let (cell, values) = (self.cell(cell), self.choice(values));
                format!("{cell} sees it all and is {values}, so it is not {lost}")
            }
            Blocker::Clue(clue) => {
                format!("With {lost}, it would leave no combination for {}", self.clue(clue))
            }
        };
        format!("{why}. That leaves {}.", self.listed(kept, "or"))
    }

    /// The combinations or fillings of the open cells, if they are few.
    fn ways(
        &self,
        deduction @ Deduction { cells, options, .. }: &Deduction,
        equation: &Equation,
        open: u64,
    ) -> String {
        let mut sets = Vec::new();
        if equation.is_cage(open)
            && equation.combine((options, open), |_| true, &mut sets, &mut options.clone())
        {
            return self.combinations(&sets);
        }
        let mut ways = Vec::new();
        if open.count_ones() as usize <= MOST_FILLED {
            equation.each_filling(options, open, &mut |values: &[Value]| {
                let values = Vec::from_iter(values.iter().map(|&value| self.value(value)));
                ways.push(format!("({})", values.join(", ")));
            });
        }
        if !(1..=MOST_LISTED).contains(&ways.len()) {
            return self.misfit(deduction, equation, open);
        }
        let cells = self.cells(&Vec::from_iter(places(open).map(|at| cells[at])), "and");
        format!("In that order, {cells} can only be {}.", list(ways, "or"))
    }

    /// Where the ways are too many to list, what the first candidate to go would ask of the others.
    fn misfit(&self, deduction: &Deduction, equation: &Equation, open: u64) -> String {
        let Deduction { cells, options, left, .. } = deduction;
        let mut losses = places(open)
            .flat_map(|at| (options[at] - left[at]).into_iter().map(move |value| (at, value)));
        let Some((at, value)) = losses.next().filter(|_| deduction.argument == Argument::Fit)
        else {
            return "Take each way to do that with the candidates.".to_owned();
        };
        let (mut supposed, others) = (options.clone(), open & !(1 << at));
        supposed[at] = ValueSet::only(value);
        let terms = Vec::from_iter(places(others).map(|at| (cells[at], equation.terms[at].times)));
        format!(
            "If {} were {}, then {}, which their candidates do not allow.{}",
            self.cell(cells[at]),
            self.value(value),
            self.equation(&terms, equation.rest(&supposed, others)).replacen(
                " add up",
                " would add up",
                1
            ),
            if losses.next().is_some() { " Others fail in the same way." } else { "" }
        )
    }

    fn bounds(&self, deduction: &Deduction, equation: &Equation, open: u64) -> String {
        let Deduction { cells, options, left, .. } = deduction;
        let Some(sign) = equation.common_factor(open).filter(|times| times.abs() == 1) else {
            let rest = equation.rest(options, open);
            let side = |sign: i64| {
                let own = places(open).filter(|&at| equation.terms[at].times * sign > 0);
                let span = equation.span(options, own.fold(0, |set, at| set | 1 << at));
                let [a, b] = span.map(|sum| sum * sign + (-rest * sign).max(0));
                [a.min(b), a.max(b)]
            };
            let [[a, b], [c, d]] = [1, -1].map(side);
            let span =
                |low, high| if low == high { format!("{low}") } else { format!("{low} to {high}") };
            return format!(
                "The left side can make {} and the right {}, and each cell must leave room for the rest of its side.",
                span(a, b),
                span(c, d)
            );
        };
        let mut limits = Vec::new();
        for at in places(open) {
            let [a, b] = equation.span(options, open & !(1 << at)).map(|sum| sum * sign);
            if left[at].highest() != options[at].highest() {
                limits.push((format!("at least {}", a.min(b)), cells[at]));
            }
            if left[at].lowest() != options[at].lowest() {
                limits.push((format!("at most {}", a.max(b)), cells[at]));
            }
        }
        let limits = gather(limits).into_iter().enumerate().map(|(index, (limit, cells))| {
            let verb = if index == 0 { "the others make " } else { "" };
            format!("{}, {verb}{limit}", self.cells(&cells, "or"))
        });
        format!("Without {}.", Vec::from_iter(limits).join("; without "))
    }
}
