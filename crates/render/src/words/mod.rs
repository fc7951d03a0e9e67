//! The rules of a puzzle as a book prints them.

mod clue;
mod meaning;

use std::collections::BTreeMap;

use kagiru_model::{Boxes, Figure, Puzzle, Rule, Symbols, clue as data};

pub(crate) use self::clue::{clue, meaning_of, own_line};
use crate::{
    clues::LineStyle,
    grid::{Alphabet, Canvas},
};

/// One kind of rule that a puzzle has.
pub(crate) struct Topic {
    pub name: String,
    pub sentence: String,
    pub line: Option<LineStyle>,
}

/// A sentence for the rows, columns and boxes, one for each other kind of rule, and any that the
/// symbols need. They name no colours, so they hold in black and white.
pub fn rules_in_words(puzzle: &Puzzle) -> Vec<String> {
    let topics = topics(puzzle).into_iter().map(|topic| topic.sentence);
    [basic_rule(puzzle)].into_iter().chain(topics).chain(about_symbols(puzzle)).collect()
}

pub(crate) fn basic_rule(puzzle: &Puzzle) -> String {
    let (layout, symbols, noun) = (puzzle.layout(), puzzle.symbols(), noun(puzzle));
    let (setup, board) = (layout.setup(), puzzle.board());
    let units = match &setup.boxes {
        _ if setup.rules.contains(&Rule::DionCubeFaces) => vec!["row".into(), "column".into()],
        Boxes::None => vec!["row".into(), "column".into()],
        Boxes::Irregular(_) => vec!["row".into(), "column".into(), "outlined region".into()],
        Boxes::Regular(shape) => {
            let shape = format!("{}×{} box", shape.rows(), shape.columns());
            vec!["row".into(), "column".into(), shape]
        }
    };
    let names: Vec<_> = match noun {
        "colour" => Vec::new(),
        _ => symbols.iter().map(str::to_owned).collect(),
    };
    let all = match &names[..] {
        [] => format!("the {} colours", symbols.count()),
        [first, _, .., last] if is_counted(puzzle) => format!("the {noun}s {first} to {last}"),
        _ => format!("the {noun}s {}", list(names, "and")),
    };
    let place = match setup.grid_corners() {
        Some(_) => " of each grid",
        None if board.layers() > 1 => " of each layer",
        None => "",
    };
    if layout.groups().iter().any(|unit| unit.source.is_none()) {
        format!(
            "Fill the cells with {all}, so that none repeats in a {}{place}.",
            list(units, "or")
        )
    } else {
        format!("Fill each {}{place} with {all}, once each.", list(units, "and"))
    }
}

/// Whether each symbol is its own number.
fn is_counted(puzzle: &Puzzle) -> bool {
    *puzzle.symbols() == Symbols::numbers(puzzle.layout().values())
}

/// What one value is called.
fn noun(puzzle: &Puzzle) -> &'static str {
    let (mut symbols, last) = (puzzle.symbols().iter(), puzzle.layout().values().last());
    match is_counted(puzzle) {
        true if last <= 9 => "digit",
        true => "number",
        false if Alphabet::new(puzzle.symbols()).is_coloured() => "colour",
        false
            if puzzle.symbols().are_characters()
                && symbols.all(|s| s.chars().all(char::is_alphabetic)) =>
        {
            "letter"
        }
        false => "symbol",
    }
}

/// The kinds of rule, those of the whole board first, with those inside `or` and `and`.
pub(crate) fn topics(puzzle: &Puzzle) -> Vec<Topic> {
    fn gather<'a>(
        rules: impl Iterator<Item = &'a Rule>,
        kinds: &mut BTreeMap<(bool, usize), Vec<&'a Rule>>,
    ) {
        for rule in rules {
            let place = Rule::KINDS.iter().position(|kind| kind.name == rule.name());
            kinds.entry((rule.is_clue(), place.unwrap_or_default())).or_default().push(rule);
            if let Rule::Or(data::Or { rules }) | Rule::And(data::And { rules }) = rule {
                let inner: Vec<_> =
                    rules.iter().filter(|rule| !clue::speaks_for_itself(rule)).collect();
                gather(inner.into_iter(), kinds);
            }
        }
    }
    let mut kinds = BTreeMap::new();
    gather(puzzle.layout().setup().rules.iter(), &mut kinds);
    let texture = |rules: &Vec<&Rule>| LineStyle::of(rules[0])?.texture();
    let has_several_bands = LineStyle::needs_textures(&puzzle.layout().setup().rules);
    let topic = |rules: &Vec<&Rule>| {
        let (kind, look) = (rules[0].kind(), texture(rules).filter(|_| has_several_bands));
        let enclosure = crate::clues::enclosure_word(rules[0], &puzzle.layout().setup().rules);
        let look = look.or(enclosure).map_or_else(String::new, |look| format!(" ({look})"));
        let number = common(rules, line_number);
        let detail = match rules[0] {
            Rule::SumLine(_) => number.map(|total| format!(" of {total}")),
            Rule::Modular(_) => number.map(|modulus| format!(", mod {modulus}")),
            Rule::NegativeRatio(_) => {
                let ratios = rules.iter().filter_map(|rule| line_number(rule));
                Some(format!(" {}", list(ratios.map(|ratio| ratio.to_string()).collect(), "and")))
            }
            _ if kind.figure == Figure::Outside => Some(look.clone()),
            _ => number.map(|gap| format!(", gap {gap}")),
        };
        let is_diagonal = |rule: &&Rule| crate::clues::is_diagonal(puzzle.board(), &rule.cells());
        let called = match rules[0] {
            Rule::Group(_) if rules.iter().all(is_diagonal) => "diagonal",
            Rule::Cage(_) => "killer cage",
            Rule::CountingCircles(_) => "counting circles",
            Rule::NegativeKropki => "all dots are given",
            Rule::NegativeXv => "every X and V is given",
            Rule::Xv(_) => "XV",
            _ => kind.noun,
        };
        Topic {
            name: name(called) + &detail.unwrap_or_default(),
            sentence: meaning::sentence(puzzle, rules, &look).replace("digit", noun(puzzle)),
            line: LineStyle::of(rules[0])
                .filter(|style| !matches!(style, LineStyle::Beads(_)))
                .map(|style| style.textured(has_several_bands)),
        }
    };
    kinds.values().map(topic).collect()
}

/// A rule of the whole board has no noun but its name in options.
fn name(noun: &str) -> String {
    let has_own_hyphen =
        ["anti-", "non-", "X-", "greater-"].iter().any(|start| noun.starts_with(start));
    capitalised(&if has_own_hyphen { noun.to_owned() } else { noun.replace('-', " ") })
}

/// The number that a line has besides its cells, or that of a negative ratio.
pub(crate) fn line_number(rule: &Rule) -> Option<usize> {
    match rule {
        Rule::Whisper(data::Whisper { gap, .. }) | Rule::Lockout(data::Lockout { gap, .. }) => {
            Some(*gap)
        }
        Rule::Modular(line) => Some(line.modulus),
        Rule::SumLine(line) => Some(line.total),
        Rule::NegativeRatio(rule) => Some(rule.ratio),
        _ => None,
    }
}

/// The number that all the rules have, if they agree.
fn common(rules: &[&Rule], number: impl Fn(&Rule) -> Option<usize>) -> Option<usize> {
    number(rules[0]).filter(|&first| rules.iter().all(|rule| number(rule) == Some(first)))
}

/// Which label each colour has.
fn colour_key(puzzle: &Puzzle) -> Option<String> {
    let (alphabet, symbols) = (Alphabet::new(puzzle.symbols()), puzzle.symbols());
    let entry = |value| format!("{} is {}", alphabet.text(value), symbols.symbol(value));
    let are_words = symbols.iter().all(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()));
    (alphabet.is_coloured() && are_words)
        .then(|| list(puzzle.layout().values().all().into_iter().map(entry).collect(), "and") + ".")
}

pub(crate) fn about_symbols(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let (layout, noun) = (puzzle.layout(), noun(puzzle));
    let marks = format!("A cell with small {noun}s holds one of them.");
    let order = (!is_counted(puzzle) && !layout.constraints().is_empty()).then(|| {
        let order: Vec<_> = puzzle.symbols().iter().collect();
        let (first, last) = (layout.values().first(), layout.values().last());
        format!("In the order {}, the {noun}s count as {first} to {last}.", order.join(" "))
    });
    [puzzle.marks_are_givens().then_some(marks), colour_key(puzzle), order].into_iter().flatten()
}

/// How the cells would show some numbers.
pub(crate) fn values(canvas: &Canvas<'_>, numbers: &[usize]) -> Vec<String> {
    let text = |&number: &usize| match canvas.puzzle.layout().values().value(number) {
        Some(value) => canvas.alphabet.text(value).to_owned(),
        None => number.to_string(),
    };
    numbers.iter().map(text).collect()
}

/// `a, b and c`.
pub(crate) fn list(mut items: Vec<String>, conjunction: &str) -> String {
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `a` to `z`, then `aa`.
pub(crate) fn letter(index: usize) -> String {
    let mut name = if index < 26 { String::new() } else { letter(index / 26 - 1) };
    name.push(char::from(b'a' + (index % 26) as u8));
    name
}

/// At most so many characters, and an ellipsis for the rest.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
