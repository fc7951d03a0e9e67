//! Splits one line into cells, whatever parts them.

use std::ops::Range;

use kagiru_model::Symbols;

use super::clean;
use crate::alphabet::{is_blank, is_blank_mark};

/// The bytes of a cell in its line.
pub(super) type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Each character is a cell.
    Characters,
    /// Each word is a cell.
    Words,
    /// Each field of this delimiter is a cell, even if it is empty.
    Fields(char),
}

pub(super) fn is_wall(character: char) -> bool {
    "|!¦│┃║┆┊╎‖".contains(character)
}

/// Whether a character can be part of a line between rows.
pub(super) fn is_border(character: char) -> bool {
    matches!(character, '\u{2500}'..='\u{257f}') || "-=+*~_.:'#^¯‾".contains(character)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_wall(character) || ",;:/&[]{}()<>\"'`".contains(character)
}

/// The cells of a line. `delimiter` is that of the rows above, which a short row may not show.
pub(super) fn split(
    text: &str,
    delimiter: Option<char>,
    symbols: Option<&Symbols>,
) -> (Vec<Span>, Style) {
    let body = without_label(text, clean::body(text));
    if let Some((mut cells, delimiter)) = fields(text, body.clone(), delimiter) {
        trim_fractions(text, &mut cells);
        if cells.iter().any(Span::is_empty) || !are_groups(text, &cells, symbols) {
            return (cells, Style::Fields(delimiter));
        }
    }
    let mut cells = words(text, body);
    trim_fractions(text, &mut cells);
    if !are_groups(text, &cells, symbols) {
        return (cells, Style::Words);
    }
    (cells.into_iter().flat_map(|word| characters(text, word)).collect(), Style::Characters)
}

pub(super) fn characters(text: &str, word: Span) -> impl Iterator<Item = Span> {
    let start = word.start;
    text[word].char_indices().map(move |(at, c)| start + at..start + at + c.len_utf8())
}

/// Leaves out a row's name where it stands outside the frame, as in `A | 5 3 . | . 7 . |`.
fn without_label(text: &str, body: Span) -> Span {
    let line = &text[body.clone()];
    let (Some(first), Some(last)) = (line.find(is_wall), line.rfind(is_wall)) else { return body };
    let is_label =
        |part: &str| part.trim().len() <= 3 && part.trim().chars().all(char::is_alphanumeric);
    let after = line[last..].trim_start_matches(is_wall);
    let inside = body.start + first..body.start + last;
    let has_groups =
        text[inside.clone()].split(is_wall).any(|part| part.split_whitespace().count() > 1);
    let is_framed =
        after.trim().is_empty() || after.trim() == line[..first].trim() && is_label(after);
    if has_groups && is_framed && is_label(&line[..first]) && line[..first].ends_with(' ') {
        let is_drawn = !line[first..].starts_with('|');
        let is_single = line[..first].trim().chars().count() == 1;
        if is_drawn
            || is_single
            || line[..first].trim().parse::<u8>().is_ok() && after.trim().is_empty()
        {
            return inside;
        }
    }
    body
}

fn fields(text: &str, body: Span, known: Option<char>) -> Option<(Vec<Span>, char)> {
    let line = &text[body.clone()];
    if line.contains(['[', '{', ']', '}']) && !line.contains(is_wall) {
        return None;
    }
    let count = |delimiter: char| line.matches(delimiter).count();
    let commonest = ['&', ';', ',', '\t'].into_iter().max_by_key(|&delimiter| count(delimiter))?;
    let delimiter = match known {
        Some(known) if count(known) >= count(commonest) => known,
        _ if count(commonest) >= 2 || commonest == '\t' && count('\t') > 0 => commonest,
        _ => '|',
    };
    let mut start = body.start;
    let mut cells = Vec::new();
    for field in line.split_inclusive(|c| c == delimiter || delimiter == '|' && is_wall(c)) {
        let content = field.trim_end_matches(|c| c == delimiter || is_wall(c));
        cells.push(start..start + content.len());
        start += field.len();
    }
    if cells.last().is_none_or(|last| last.end < body.end) {
        cells.push(body.end..body.end);
    }
    if delimiter == '|' {
        keep_between_walls(text, &mut cells)?;
    }
    for cell in &mut cells {
        *cell = trim(text, cell.clone());
    }
    let are_single =
        cells.iter().all(|cell| !text[cell.clone()].contains(|c| is_separator(c) && c != '/'));
    are_single.then_some((cells, delimiter))
}

/// Drops what is outside a frame and inside a double wall. Fails unless walls part single cells.
fn keep_between_walls(text: &str, cells: &mut Vec<Span>) -> Option<()> {
    let is_void = |cell: &Span| text[cell.clone()].trim().is_empty();
    if cells.len() >= 2 && is_void(&cells[0]) && is_void(&cells[cells.len() - 1]) {
        cells.pop();
        cells.remove(0);
    }
    let is_padded = |cell: &Span| text[cell.clone()].contains(' ');
    if cells.iter().any(is_padded) {
        cells.retain(|cell| !cell.is_empty());
    }
    (cells.len() >= 4).then_some(())
}

/// Leaves out spaces, quotes, markers and Markdown's emphasis.
fn trim(text: &str, cell: Span) -> Span {
    let field = &text[cell.clone()];
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`[]()<>".contains(c);
    let mut core = field.trim_matches(is_wrapping);
    let unstressed = core.trim_matches('*');
    if core.starts_with('*')
        && core.ends_with('*')
        && unstressed.len() <= 2
        && !unstressed.is_empty()
        && core.len() > 4
    {
        core = unstressed;
    }
    let start = cell.start + field.find(core).unwrap_or(0);
    start..start + core.len()
}

/// The words of a line. An empty pair of quotes is an empty word.
fn words(text: &str, body: Span) -> Vec<Span> {
    let (mut words, mut start) = (Vec::new(), body.start);
    let line = &text[body.clone()];
    let is_list = line.contains(',');
    for (at, character) in line.char_indices().chain([(line.len(), ' ')]) {
        if is_separator(character) || character == '+' && line[at..].starts_with("+ ") {
            let end = body.start + at;
            let is_empty_string = || {
                let opens = !line[..at].ends_with(|c: char| !is_separator(c) || c == character);
                ["\"\"", "''", "\" \"", "' '"]
                    .iter()
                    .any(|pair| opens && line[at..].starts_with(pair))
            };
            if start < end || is_list && is_empty_string() {
                words.push(start..end);
            }
            start = end + character.len_utf8();
        }
    }
    words
}

/// Reads `5.`, `5.0` and `5.000e+00` as whole numbers, where a program wrote every cell so.
fn trim_fractions(text: &str, cells: &mut [Span]) {
    let whole = |cell: &Span| {
        let (number, fraction) = text[cell.clone()].split_once('.')?;
        let is_whole = fraction.trim_end_matches("e+00").bytes().all(|byte| byte == b'0');
        (is_whole && number.parse::<u8>().is_ok()).then_some(number.len())
    };
    let is_void = |cell: &Span| is_blank(&text[cell.clone()]) && !text[cell.clone()].contains('.');
    let is_plain = |cell: &Span| cell.len() == 1 && text[cell.clone()].parse::<u8>().is_ok();
    if cells.len() >= 4 && cells.iter().all(|c| whole(c).is_some() || is_void(c) || is_plain(c)) {
        for cell in cells {
            cell.end = cell.start + whole(cell).unwrap_or(cell.len());
        }
    }
}

/// Whether the words are runs of cells, as in `53. .7. ...`, and not one cell each.
fn are_groups(text: &str, cells: &[Span], symbols: Option<&Symbols>) -> bool {
    let words = || cells.iter().map(|cell| &text[cell.clone()]);
    let length = |word: &str| word.chars().count();
    if words().all(|word| length(word) <= 1) || symbols.is_some_and(|s| !s.are_characters()) {
        return false;
    }
    let (count, first) = (cells.len(), words().next().map_or(0, length));
    let is_even = words().all(|word| length(word) == first);
    let has_letters = words().any(|word| word.contains(char::is_alphabetic));
    let has_dots = words().any(|word| word.contains(['.', '_']) && !is_blank(word));
    let is_prose =
        |word: &str| word.chars().filter(|c| c.is_lowercase()).count() >= 2 && !word.contains("..");
    if !is_even {
        return !words().any(is_prose) && (has_dots || count <= 3 && !has_letters);
    }
    let could_be_marks = |word: &str| {
        let highest = if count > 9 { b'Z' } else { b'0' + count as u8 };
        word.as_bytes().is_sorted_by(|a, b| a < b)
            && word.bytes().all(|b| (b'1'..=highest).contains(&b))
    };
    let are_names = words().all(|word| word.chars().all(char::is_alphabetic))
        && words().any(|word| word.contains(char::is_lowercase));
    let are_wide_cells = first == 2
        && count >= 9
        && words().all(|word| is_blank(word) || !word.contains(is_blank_mark) || word == "-1");
    count <= 3 || has_dots || !(are_wide_cells || are_names || words().all(could_be_marks))
}
