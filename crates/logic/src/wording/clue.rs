//! What clues other than sums demand, in words. A rule with no sentence of its own gets that of its
//! relation.

use std::cmp::Ordering;

use kagiru_model::{Cell, Constraint, Pairs, Quota, Relation, Rule, Value, ValueSet};

use super::{
    Wording,
    phrase::{count, list},
    rule::gather,
};
use crate::{
    Argument, Deduction,
    rules::{
        grades::{extent_values, fills_house},
        reading::spoke,
    },
};

/// The most cells, quotas or places that a sentence lists.
const MOST_LISTED: usize = 6;

impl Wording<'_> {
    fn constraint(&self, clue: usize) -> (&Constraint, &Rule) {
        let constraint = &self.layout.constraints()[clue];
        (constraint, &self.layout.setup().rules[constraint.source])
    }

    /// How the first cell of a table compares with the second, if that is all that it says.
    fn order(&self, pairs: &Pairs) -> Option<Ordering> {
        let all = self.layout.values().all();
        [Ordering::Less, Ordering::Greater].into_iter().find(|&order| {
            all.into_iter()
                .all(|a| all.into_iter().all(|b| pairs.allows(a, b) == (a.cmp(&b) == order)))
        })
    }

    /// What some pairs demand of the other cells beside `hub`.
    pub(super) fn links(&self, clues: &[usize], hub: Cell) -> String {
        let link = |&clue: &usize| {
            let ((constraint, rule), name) = (self.constraint(clue), self.clue(clue));
            let (other, spoke) = spoke(constraint, hub)?;
            let (pairs, [first, second]) = (&spoke.pairs, [0, 1].map(|at| constraint.cells[at]));
            let order =
                self.order(pairs).map(|own| if spoke.is_first { own } else { own.reverse() });
            let (before, after) = match (self.pointer(rule, first, pairs), order) {
                (Some(text), _) => return Some(((text, None), other)),
                (_, Some(Ordering::Less)) => (format!("by {name} it is less than "), String::new()),
                (_, Some(_)) => (format!("by {name} it is greater than "), String::new()),
                _ if pairs.firsts == pairs.seconds => {
                    (format!("by {name} it and "), format!(" must {}", pairs.phrase))
                }
                _ => {
                    let cells = self.cells(&[first, second], "and");
                    return Some((
                        (format!("by {name}, {cells} must {}", pairs.phrase), None),
                        other,
                    ));
                }
            };
            Some(((before, Some(after)), other))
        };
        let clauses = gather(clues.iter().filter_map(link)).into_iter().map(|(words, cells)| {
            let (before, Some(after)) = words else { return words.0 };
            let each = if cells.len() > 1 && !after.is_empty() { "each of " } else { "" };
            format!("{before}{each}{}{after}", self.cells(&cells, "and"))
        });
        Vec::from_iter(clauses).join("; ")
    }

    /// What the first cell of a pair says, if it is an indexer.
    fn pointer(&self, rule: &Rule, pointer: Cell, pairs: &Pairs) -> Option<String> {
        let place = match rule {
            Rule::ColumnIndexing(_) => "the column in which its row has",
            Rule::RowIndexing(_) => "the row in which its column has",
            Rule::BoxIndexing(_) => "the place at which its box has",
            Rule::NumberedRoom(_) => "the place, from its end, at which the line has",
            _ => return None,
        };
        let value = pairs.seconds.iter().find_map(|seconds| seconds.single())?;
        Some(format!("the indexer {} gives {place} {}", self.cell(pointer), self.value(value)))
    }

    /// Why some cells can never hold some values.
    pub(super) fn limits(&self, clues: &[usize], deduction: &Deduction) -> String {
        let ((constraint, _), name) = (self.constraint(clues[0]), self.clue(clues[0]));
        let losses = deduction.options.iter().zip(&deduction.left).map(|(&own, &left)| own - left);
        let lost = losses.fold(ValueSet::EMPTY, |all, lost| all | lost);
        let is_alike = |&clue: &usize| self.constraint(clue).0.relation == constraint.relation;
        let otherwise = || format!("{name} has no room for {} in some cells.", self.choice(lost));
        match &constraint.relation {
            _ if !clues.iter().all(is_alike) => otherwise(),
            Relation::Among(values) => format!("{name} allows only {}.", self.choice(*values)),
            Relation::Pair(pairs) if pairs.firsts == pairs.seconds => format!(
                "{name} says that neighbours must {}, which leaves no partner for {}.",
                pairs.phrase,
                self.choice(lost)
            ),
            Relation::Pair(pairs) if self.order(pairs).is_some() => {
                let pair = |&clue: &usize| {
                    let cells = &self.constraint(clue).0.cells;
                    let low = usize::from(self.order(pairs) == Some(Ordering::Greater));
                    format!("{} < {}", self.cell(cells[low]), self.cell(cells[1 - low]))
                };
                format!("by {name}, {}.", list(clues.iter().map(pair), "and"))
            }
            _ => otherwise(),
        }
    }

    /// One or two sentences on what a constraint asks, and on how that can still be done.
    pub(super) fn demand(&self, clue: usize, deduction: &Deduction) -> String {
        let ((constraint, rule), name) = (self.constraint(clue), self.clue(clue));
        let Deduction { cells, options, left, .. } = deduction;
        let end = |at: usize| match options[at] == self.layout.values().all() {
            true => self.cell(cells[at]).to_string(),
            false => format!("{} ({})", self.cell(cells[at]), self.choice(options[at])),
        };
        let ends = || format!("{} and {}", end(0), end(cells.len() - 1));
        let own =
            if cells.len() > MOST_LISTED { "its cells".into() } else { self.cells(cells, "and") };
        let plain = match (&constraint.relation, rule) {
            _ if left.contains(&ValueSet::EMPTY) => {
                return format!("{}.", self.failure(&deduction.basis));
            }
            (Relation::Run, _) => return self.run(&name, left),
            (&Relation::Sandwich(total), Rule::Sandwich(_)) if fills_house(self.layout, cells) => {
                return self.sandwich(&name, total, deduction);
            }
            (Relation::Between, _) => {
                let rest = match deduction.argument {
                    Argument::Fit => " Keep the pairs of ends that leave each of them a value.",
                    _ => "",
                };
                let ends = ends();
                return format!("the cells on {name} lie strictly between its ends, {ends}.{rest}");
            }
            (Relation::Lockout(gap), _) => {
                return format!(
                    "the ends of {name}, {}, differ by at least {gap}, and its other cells lie \
                     above both or below both.",
                    ends()
                );
            }
            (_, Rule::XSum(sum)) if options[0].len() == 1 => {
                let length = options[0].lowest().map_or(0, |own| self.layout.values().number(own));
                format!("by {name}, the first {} cells add up to {}", count(length), sum.total)
            }
            (_, Rule::XSum(sum)) => {
                let (first, lengths) = (self.cell(cells[0]), self.choice(left[0]));
                return format!(
                    "by {name}, {first} says how many cells from that end add up to {}, which can \
                     only be done with {lengths}.",
                    sum.total
                );
            }
            (Relation::Pair(pairs), _) if matches!(deduction.argument, Argument::Required(_)) => {
                return self.pairs(&name, pairs, deduction);
            }
            (_, Rule::Thermometer(_)) => return format!("the values rise along {name}."),
            (_, Rule::SlowThermometer(_)) => return format!("the values never fall along {name}."),
            (Relation::Pair(_), _) => {
                let link = self.links(&[clue], cells[0]);
                return format!("as for {}, {link}.", self.cell(cells[0]));
            }
            (_, Rule::RellikCage(cage)) => format!("no cells of {name} add up to {}", cage.total),
            (Relation::Count(quotas), _) if quotas.len() <= MOST_LISTED => {
                let needs = quotas.iter().map(|&quota| self.quota(quota, cells.len()));
                let plain = format!("{name} says that {own} must hold {}", list(needs, "and"));
                if quotas.iter().all(|quota| quota.values.len() == 1) {
                    return plain + ".";
                }
                plain
            }
            (_, Rule::Skyscraper(sky)) => format!(
                "{name} sees {} of its cells, each higher than all before it",
                count(sky.count)
            ),
            (_, Rule::HiddenSkyscraper(sky)) => {
                format!(
                    "by {name}, the first cell that is lower than one before it is {}",
                    sky.height
                )
            }
            (_, Rule::SumLine(line)) => {
                format!("{name} falls into stretches that each add up to {}", line.total)
            }
            (_, Rule::DutchFlatmates) => {
                format!(
                    "a 5 in {} needs a 1 just above it or a 9 just below it",
                    self.cell(cells[0])
                )
            }
            (_, Rule::CountingCircles(_)) => {
                format!("in {name}, each value is the number of circles that hold it")
            }
            (_, Rule::ValueIndexing(_)) => {
                format!("the second cell of {name} says how far on the line repeats the first")
            }
            (relation, _) => format!("{name} says that {own} must {relation}"),
        };
        // The narrowest of the cells that lose nothing are where the argument starts.
        let is_anchor = |&at: &usize| left[at] == options[at] && left[at].len() <= 3;
        let anchors = Vec::from_iter(
            (0..cells.len())
                .filter(is_anchor)
                .map(|at| format!("{} is {}", self.cell(cells[at]), self.choice(options[at]))),
        );
        match deduction.argument {
            Argument::Required(values) => {
                format!("{plain}, and every way to do that uses {}.", self.values(values, "and"))
            }
            Argument::Confined(..) => format!("{plain}."),
            _ if (1..=MOST_LISTED).contains(&anchors.len()) => {
                format!(
                    "{plain}. Here {}, and not every candidate can go with that.",
                    list(anchors, "and")
                )
            }
            _ if matches!(rule, Rule::Skyscraper(_)) => {
                format!("{plain}. What goes would hide too many of the others, or too few.")
            }
            _ => format!("{plain}. Some candidates fit no way of doing that."),
        }
    }

    fn pairs(&self, name: &str, pairs: &Pairs, Deduction { options, .. }: &Deduction) -> String {
        let mut ways = Vec::new();
        for a in options[0] {
            let seconds = pairs.seconds[a.index()] & options[1];
            ways.extend(seconds.into_iter().map(|b| [a.min(b), a.max(b)]));
        }
        ways.sort_unstable();
        ways.dedup();
        let way = |way: &[Value; 2]| format!("{} and {}", self.value(way[0]), self.value(way[1]));
        let ways = Vec::from_iter(ways.iter().map(way));
        format!("{name} can only join {}.", ways.join(", or "))
    }

    fn quota(&self, Quota { values, least, most }: Quota, cell_count: usize) -> String {
        let how_many = match (least, most) {
            (1, _) if most >= cell_count && values.len() == 1 => return self.choice(values),
            _ if most >= cell_count => format!("at least {}", count(least)),
            _ if least == most => format!("just {}", count(least)),
            (0, _) => format!("at most {}", count(most)),
            _ if least + 1 == most => format!("{} or {}", count(least), count(most)),
            _ => format!("{} to {}", count(least), count(most)),
        };
        match values.single() {
            Some(value) => {
                let plural = if least == 1 { "" } else { "s" };
                format!("{how_many} {}{plural}", self.value(value))
            }
            None => {
                let values = Vec::from_iter(values.into_iter().map(|value| self.value(value)));
                format!("{how_many} of {{{}}}", values.join(", "))
            }
        }
    }

    fn run(&self, name: &str, left: &[ValueSet]) -> String {
        let (length, values) = (left.len(), self.layout.values().count());
        let pool = left.iter().fold(ValueSet::EMPTY, |pool, &own| pool | own);
        let runs = (length..=values).filter_map(|end| {
            let run = ValueSet::first(end) - ValueSet::first(end - length);
            let fits = (run - pool).is_empty() && left.iter().all(|&own| !(own & run).is_empty());
            let [low, high] = [end - length, end - 1].map(|index| self.value(Value::new(index)));
            fits.then(|| format!("{low} to {high}"))
        });
        format!(
            "the {} cells of {name} are consecutive in some order, and can only run from {}.",
            count(length),
            list(runs, "or")
        )
    }

    fn sandwich(&self, name: &str, total: usize, deduction: &Deduction) -> String {
        let (Deduction { cells, options, .. }, crusts) = (deduction, extent_values(self.layout));
        let (range, both) = (self.layout.values(), self.values(crusts, "and"));
        let is_crust = |&at: &usize| (options[at] - crusts).is_empty();
        if let [first, last] = Vec::from_iter((0..cells.len()).filter(is_crust))[..] {
            let ends = self.cells(&[cells[first], cells[last]], "and");
            let outer = range.numbers().sum::<usize>() - range.first() - range.last();
            return format!(
                "{name} has its {both} in {ends}. The cells between them add up to {total}, and \
                 those outside to {}.",
                outer.saturating_sub(total)
            );
        }
        let (low, high) = (range.first() + 1, range.last().saturating_sub(1));
        let fits = |&length: &usize| {
            let spread = length * length.saturating_sub(1) / 2;
            length * low + spread <= total && total + spread <= length * high
        };
        let lengths = Vec::from_iter((0..cells.len().saturating_sub(1)).filter(fits).map(count));
        let noun = if lengths == ["one"] { "cell" } else { "cells" };
        let rest = match deduction.argument {
            Argument::Extent => {
                "Each of those two needs a place for the other, with cells between that make the total."
            }
            Argument::Required(_) | Argument::Confined(..) => "Take each way to place them.",
            _ => "Some candidates fit none of the ways to place them.",
        };
        format!("{name} needs {} {noun} between its {both}. {rest}", list(lengths, "or"))
    }
}
