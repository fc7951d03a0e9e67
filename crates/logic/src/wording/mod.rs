//! Steps in words. Every sentence is made here, from a step's data alone.

mod chain;
mod eureka;
mod net;
mod pattern;
mod phrase;

use kagiru_model::{Layout, Puzzle, Symbols, UnitKind};

use crate::{Candidate, Mistake, Pattern, Sketch, Step};

/// Puts the steps of one puzzle into English, in its own symbols.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    layout: &'a Layout,
    symbols: &'a Symbols,
}

impl<'a> Wording<'a> {
    /// The wording for a puzzle.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { layout: puzzle.layout(), symbols: puzzle.symbols() }
    }

    /// The whole step on one line: its technique, its reason and its conclusion.
    pub fn text(&self, step: &Step) -> String {
        let mut text = String::with_capacity(96);
        text.push_str(step.technique.title());
        if let Some(level) = step.technique.level() {
            text += &format!(" (level {level})");
        }
        text.push_str(": ");
        self.write_reason(step, &mut text);
        text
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
        );
        match (&step.pattern, values.single()) {
            _ if is_in_units => self.units(&units),
            (Pattern::Confined { .. }, Some(value)) => {
                format!("the {}s in {}", self.value(value), self.units(&units))
            }
            (Pattern::OnlyValue | Pattern::Grave(_), _) => {
                format!("the candidates in {}", self.surroundings(cells[0]))
            }
            (Pattern::Net(_) | Pattern::Cases { .. }, _) => {
                format!("what follows from {}", self.cells(&accents, "and"))
            }
            (Pattern::Constraint(_), _) => self.cells(&cells, "and"),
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
