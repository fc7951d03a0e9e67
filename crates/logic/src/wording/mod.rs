//! Steps in words. Every sentence is made here, from a step's data alone.

mod chain;
mod clue;
mod eureka;
mod net;
mod pattern;
mod phrase;
mod proof;
mod rule;
mod sum;

use kagiru_model::{Layout, Puzzle, Symbols, UnitKind};

use crate::{Candidate, Mistake, Pattern, Scoring, Sketch, Step};

/// Puts the steps of one puzzle into English, in its own symbols.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    layout: &'a Layout,
    symbols: &'a Symbols,
}

/// One paragraph of a step's outline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The number of suppositions that it lies under.
    pub depth: usize,
    /// Its sentences.
    pub text: String,
}

impl<'a> Wording<'a> {
    /// The wording for a puzzle.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { layout: puzzle.layout(), symbols: puzzle.symbols() }
    }

    /// The whole step on one line: its technique, its reason and its conclusion.
    pub fn text(&self, step: &Step) -> String {
        let mut text = String::with_capacity(96);
        write_heading(step, &mut text);
        self.write_reason(step, &mut text);
        text
    }

    /// The step as paragraphs to indent. Only nested nets and proofs have more than one.
    pub fn outline(&self, step: &Step) -> Vec<Line> {
        match &step.pattern {
            Pattern::Net(net) if net.is_nested() => {
                let (mut heading, mut lines) = (String::new(), Vec::new());
                write_heading(step, &mut heading);
                self.outline_net(&heading, net, 0, &mut lines);
                lines.push(Line { depth: 0, text: self.action(step) });
                lines
            }
            Pattern::Proof(proof) => {
                let (mut heading, mut lines) = (String::new(), self.outline_proof(proof));
                if lines.len() < 2 {
                    return vec![Line { depth: 0, text: self.text(step) }];
                }
                write_heading(step, &mut heading);
                lines[0].text.insert_str(0, &heading);
                lines.push(Line { depth: 0, text: self.action(step) });
                lines
            }
            _ => vec![Line { depth: 0, text: self.text(step) }],
        }
    }

    /// The mildest hint: where to look.
    pub fn where_to_look(&self, step: &Step) -> String {
        format!("Look at {}.", self.area(step))
    }

    /// A stronger hint: the technique too.
    pub fn what_to_look_for(&self, step: &Step) -> String {
        format!("{}: look at {}.", step.technique.title(), self.area(step))
    }

    fn area(&self, step: &Step) -> String {
        let Sketch { units, cells, accents, values, .. } = Sketch::of(step, self.layout);
        let is_in_units = matches!(
            step.pattern,
            Pattern::LastCell(_)
                | Pattern::OnlyPlace(_)
                | Pattern::NakedSet(_)
                | Pattern::HiddenSet(_)
                | Pattern::SueDeCoq { .. }
                | Pattern::Direct(..)
        );
        match (&step.pattern, values.single()) {
            _ if is_in_units => self.units(&units),
            (Pattern::Confined { .. }, Some(value)) => {
                format!("the {}s in {}", self.value(value), self.units(&units))
            }
            (Pattern::OnlyValue | Pattern::Grave(_), _) => {
                format!("the candidates in {}", self.surroundings(cells[0]))
            }
            (Pattern::Net(_) | Pattern::Cases { .. } | Pattern::Proof(_), _) => {
                format!("what follows from {}", self.cells(&accents, "and"))
            }
            (Pattern::Rule(deduction), _) => self.whereabouts(deduction),
            (_, Some(value)) => format!("the places for {}", self.value(value)),
            (Pattern::Chains(chains), None) => {
                format!("the cells linked to {}", self.cells(&chains[0].nodes[0].cells, "and"))
            }
            _ if cells.is_empty() => "the whole grid".to_owned(),
            _ => format!("the {} around {}", self.values(values, "and"), self.cell(cells[0])),
        }
    }

    /// The box or region of a cell, or else its row.
    fn surroundings(&self, cell: kagiru_model::Cell) -> String {
        let around = self.layout.units().iter().filter(|unit| unit.cells.contains(&cell));
        let unit = around.min_by_key(|unit| !matches!(unit.kind, UnitKind::Box | UnitKind::Region));
        unit.map_or_else(|| self.cell(cell).to_string(), ToString::to_string)
    }

    /// A mistake, in full.
    pub fn mistake(&self, mistake: Mistake) -> String {
        match mistake {
            Mistake::WrongEntry(Candidate { cell, value }) => {
                format!("Mistake: the {} in {} is wrong.", self.value(value), self.cell(cell))
            }
            Mistake::MissingMark(Candidate { cell, value }) => {
                format!(
                    "Mistake: the marks in {} leave out {}, which belongs there.",
                    self.cell(cell),
                    self.value(value)
                )
            }
        }
    }

    /// A mistake, without giving its cell away.
    pub fn where_mistaken(&self, mistake: Mistake) -> String {
        match mistake {
            Mistake::WrongEntry(entry) => {
                format!("Mistake: an entry in {} is wrong.", self.surroundings(entry.cell))
            }
            Mistake::MissingMark(mark) => {
                format!("Mistake: a cell in {} is missing a mark.", self.surroundings(mark.cell))
            }
        }
    }

    /// A placement as players write it: `r1c2=5`.
    pub fn assignment(&self, candidate: Candidate) -> String {
        format!("{}={}", self.cell(candidate.cell), self.value(candidate.value))
    }

    /// A step's conclusions as players write them: `r1c2=5, r3c4<>6`.
    pub fn conclusions(&self, step: &Step) -> String {
        let placed = step.placements.iter().map(|&placement| self.assignment(placement));
        let removed = step
            .eliminations
            .iter()
            .map(|c| format!("{}<>{}", self.cell(c.cell), self.value(c.value)));
        placed.chain(removed).collect::<Vec<_>>().join(", ")
    }
}

fn write_heading(step: &Step, text: &mut String) {
    text.push_str(step.technique.title());
    if let Some(level) = step.technique.level() {
        *text += &format!(" (level {level})");
    }
    if let Some(Scoring { tenths, surcharge, nodes }) = step.scoring {
        let figure = |tenths: u8| format!("{}.{}", tenths / 10, tenths % 10);
        let sum = nodes.filter(|_| surcharge > 0).map(|nodes| {
            format!(" = {} + {} for {nodes} nodes", figure(tenths - surcharge), figure(surcharge))
        });
        *text += &format!(" ({}{})", figure(tenths), sum.unwrap_or_default());
    }
    text.push_str(": ");
}

#[cfg(test)]
mod tests {
    use kagiru_model::{Control, Draft};

    use super::*;
    use crate::{
        next_step,
        testing::{RICH, position},
    };

    fn xy_wing(puzzle: &Puzzle) -> Step {
        next_step(puzzle, None, "xy-wing".parse().unwrap(), Control::NONE).unwrap().unwrap()
    }

    #[test]
    fn a_chain_is_told_in_three_strengths_and_in_eureka() {
        let puzzle = position(RICH);
        let (step, wording) = (xy_wing(&puzzle), Wording::new(&puzzle));
        assert_eq!(wording.where_to_look(&step), "Look at the cells linked to r9c9.");
        assert_eq!(wording.what_to_look_for(&step), "XY-wing: look at the cells linked to r9c9.");
        assert_eq!(
            wording.text(&step),
            "XY-wing: if r9c9 is not 6, then it is 4, so r9c4 is not 4 but 9, so r7c5 is not 9 but 6. \
             So r9c9 is 6, or else r7c5 is 6. Either way, remove 6 from r7c7 and r7c9."
        );
        let eureka = "(6=4)r9c9-(4=9)r9c4-(9=6)r7c5 => r7c7<>6, r7c9<>6";
        assert_eq!(wording.eureka(&step).as_deref(), Some(eureka));
    }

    #[test]
    fn values_are_written_in_the_symbols_of_the_puzzle() {
        let symbols = Symbols::new("ABCDEFGHI".chars().map(String::from)).unwrap();
        let puzzle = Draft { symbols, ..position(RICH).into_draft() }.finish().unwrap();
        let text = Wording::new(&puzzle).text(&xy_wing(&puzzle));
        assert!(text.ends_with("remove F from r7c7 and r7c9."), "{text}");
    }
}
