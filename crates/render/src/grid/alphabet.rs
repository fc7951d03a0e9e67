//! How symbols are shown. Those that all name colours become discs, with a short label that
//! keeps them apart in black and white.

use kagiru_model::{Symbols, Value};

use crate::Paint;

/// A colour's names and emoji, and its value.
const COLOURS: [(&str, u32); 27] = [
    ("red 🔴 🟥", 0xd92b2b),
    ("orange 🟠 🟧", 0xf58a1f),
    ("yellow 🟡 🟨", 0xfbe23a),
    ("green 🟢 🟩", 0x23873a),
    ("blue 🔵 🟦", 0x1f5fd1),
    ("purple 🟣 🟪", 0x7b35b0),
    ("brown 🟤 🟫", 0x80502a),
    ("black ⚫ ⬛", 0x111111),
    ("white ⚪ ⬜", 0xffffff),
    ("grey gray", 0x9a9a9a),
    ("pink", 0xf8a5cb),
    ("cyan aqua", 0x4fdcec),
    ("magenta fuchsia", 0xd01fb0),
    ("violet", 0xb58af0),
    ("indigo", 0x3f2c96),
    ("gold", 0xe3b21c),
    ("silver", 0xcfd2d6),
    ("lime", 0xa2e23c),
    ("teal", 0x0f8080),
    ("turquoise", 0x3fd0bd),
    ("navy", 0x16245f),
    ("maroon", 0x7a1626),
    ("olive", 0x77791f),
    ("beige", 0xeadcbc),
    ("lavender lilac", 0xd6c6f5),
    ("lightblue light-blue skyblue sky", 0x9fd3f7),
    ("lightgreen light-green mint", 0xaeeab4),
];

pub(crate) struct Alphabet<'a> {
    symbols: &'a Symbols,
    /// The paint and label of each value of a colour Sudoku.
    colours: Option<Vec<(Paint, String)>>,
}

impl<'a> Alphabet<'a> {
    pub fn new(symbols: &'a Symbols) -> Self {
        let paints: Option<Vec<_>> = symbols.iter().map(paint_named).collect();
        Self { symbols, colours: paints.map(|all| all.into_iter().zip(labels(symbols)).collect()) }
    }

    pub fn text(&self, value: Value) -> &str {
        self.colours.as_ref().map_or(self.symbols.symbol(value), |all| &all[value.index()].1)
    }

    pub fn colour(&self, value: Value) -> Option<Paint> {
        Some(self.colours.as_ref()?[value.index()].0)
    }

    pub fn is_coloured(&self) -> bool {
        self.colours.is_some()
    }

    /// The text that takes the most room, by which all are sized alike.
    pub fn widest(&self) -> &str {
        let texts = (0..self.symbols.count()).map(|index| self.text(Value::new(index)));
        let width = |text| crate::metrics::width(text, 1.0);
        texts.max_by(|a, b| width(a).total_cmp(&width(b))).unwrap_or_default()
    }
}

fn paint_named(symbol: &str) -> Option<Paint> {
    if let Some(hex) = symbol.strip_prefix('#').filter(|hex| hex.len() == 6) {
        return u32::from_str_radix(hex, 16).ok().map(Paint::fixed);
    }
    let is_named = |names: &str| names.split(' ').any(|name| name.eq_ignore_ascii_case(symbol));
    COLOURS.iter().find(|(names, _)| is_named(names)).map(|&(_, rgb)| Paint::fixed(rgb))
}

/// Each name's initial, with the last letter that makes it new, as in `Bk`; or else numbers.
fn labels(symbols: &Symbols) -> Vec<String> {
    let mut labels: Vec<String> = Vec::new();
    for name in symbols.iter().filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic())) {
        let initial = name[..1].to_ascii_uppercase();
        let longer =
            name[1..].chars().rev().map(|c| format!("{initial}{}", c.to_ascii_lowercase()));
        let label = [initial.clone()].into_iter().chain(longer).find(|new| !labels.contains(new));
        labels.extend(label);
    }
    if labels.len() < symbols.count() {
        labels = (1..=symbols.count()).map(|number| number.to_string()).collect();
    }
    labels
}
