//! Chains and cases in words.

use kagiru_model::{Cell, ValueSet};

use super::{Wording, phrase::count};
use crate::{Candidate, Chain, Link, Node, Split, Technique};

impl Wording<'_> {
    pub(super) fn chains(&self, technique: Technique, chains: &[Chain]) -> String {
        if technique == Technique::RemotePair {
            return self.remote_pair(&chains[0]);
        }
        chains.iter().map(|chain| self.chain(chain)).collect::<Vec<_>>().join(" Likewise, ")
    }

    fn remote_pair(&self, chain: &Chain) -> String {
        let cells: Vec<Cell> = chain.nodes.iter().step_by(2).map(|node| node.cells[0]).collect();
        format!(
            "{} can each only be {}, and each sees the next, so the two values take turns. Cells an odd \
             number of steps apart hold both, so a cell that sees two such holds neither.",
            self.cells(&cells, "and"),
            self.values(chain.nodes[..2].iter().map(|node| node.value).collect(), "or"),
        )
    }

    fn chain(&self, chain: &Chain) -> String {
        let (first, last) = (&chain.nodes[0], &chain.nodes[chain.nodes.len() - 1]);
        let inferences = format!("if {}, then {}.", self.denial(first), self.inferences(chain));
        if chain.is_loop() {
            let sets = chain.links.iter().any(|link| matches!(link, Link::InSet(..)));
            let also = if sets { ", and each set on it keeps its other values" } else { "" };
            format!(
                "{inferences} That closes a loop, so one end of every link in it is true{also}."
            )
        } else if first == last {
            format!("{inferences} That cannot be, so {}.", self.claim(first))
        } else {
            format!("{inferences} So {}, or else {}.", self.claim(first), self.claim(last))
        }
    }

    pub(super) fn cases(&self, split: &Split, branches: &[Chain]) -> String {
        let start =
            |branch: &Chain| Candidate::new(branch.nodes[0].cells[0], branch.nodes[0].value);
        let mut text = self.split(split, &branches.iter().map(start).collect::<Vec<_>>());
        for branch in branches.iter().filter(|branch| branch.nodes.len() > 1) {
            text +=
                &format!(" If {}, then {}.", self.claim(&branch.nodes[0]), self.inferences(branch));
        }
        text
    }

    /// Why one of `starts` is true.
    pub(super) fn split(&self, split: &Split, starts: &[Candidate]) -> String {
        let cells = self.cells(&starts.iter().map(|start| start.cell).collect::<Vec<_>>(), "or");
        match split {
            Split::Cell(cell) => {
                format!(
                    "{} can only be {}.",
                    self.cell(*cell),
                    self.values(starts.iter().map(|start| start.value).collect(), "or")
                )
            }
            Split::House(house, value) => {
                format!("{} must have its {} in {cells}.", self.unit(*house), self.value(*value))
            }
            Split::Fish(fish) => format!(
                "{} need {} {value}s, and {} can take only {}, so {cells} is {value}.",
                self.units(&fish.base),
                count(fish.base.len()),
                self.units(&fish.cover),
                count(fish.cover.len()),
                value = self.value(fish.value),
            ),
        }
    }

    /// What each strong link makes true.
    fn inferences(&self, chain: &Chain) -> String {
        let inference = |(index, (from, link, to)): (usize, (&Node, &Link, &Node))| {
            let (claim, lost) = (self.claim(to), self.value(from.value));
            Some(match link {
                Link::Weak => return None,
                Link::InCell if index == 0 => format!("it is {}", self.value(to.value)),
                Link::InCell => {
                    format!("{} is not {lost} but {}", self.cell(to.cells[0]), self.value(to.value))
                }
                Link::InHouse(house) if index == 0 => {
                    format!("{claim} (the place left in {})", self.unit(*house))
                }
                Link::InHouse(house) => format!(
                    "{} and {claim} (the place left in {})",
                    self.denial(from),
                    self.unit(*house)
                ),
                Link::InSet(cells, values) => format!(
                    "{claim} (without {lost}, {} must hold {})",
                    self.cells(cells, "and"),
                    self.values(*values - ValueSet::only(from.value), "and"),
                ),
            })
        };
        chain.hops().enumerate().filter_map(inference).collect::<Vec<_>>().join(", so ")
    }

    fn claim(&self, node: &Node) -> String {
        format!("{} is {}", self.cells(&node.cells, "or"), self.value(node.value))
    }

    fn denial(&self, node: &Node) -> String {
        let value = self.value(node.value);
        match node.cells[..] {
            [cell] => format!("{} is not {value}", self.cell(cell)),
            [_, _] => format!("neither {} is {value}", self.cells(&node.cells, "nor")),
            _ => format!("none of {} is {value}", self.cells(&node.cells, "and")),
        }
    }
}
