//! Takes off a line what editors, terminals and programs put around its cells.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::input::Line;

/// Makes full-width digits, odd spaces and ellipses plain, and drops what cannot be seen.
pub(crate) fn normalise(mut line: Line) -> Line {
    if line.text.contains('\x1b') {
        line.text = without_styles(&line.text);
    }
    if line.flaw.is_none() && line.text.contains(|c: char| !c.is_ascii() || c == '\x1a') {
        let is_unseen = |c: &char| {
            matches!(
                c,
                '\x1a' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}'
            )
        };
        let plain = |c| match c {
            '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            _ => c,
        };
        line.text = line.text.nfkc().filter(|c| !is_unseen(c)).map(plain).collect();
    }
    if line.text.contains('\\') {
        line.text = without_commands(&line.text);
    }
    line
}

/// Drops the ANSI colours of a grid that was copied from a terminal.
fn without_styles(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let mut plain = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        match rest.strip_prefix('m') {
            Some(rest) => plain += rest,
            None => plain += &format!("\x1b[{piece}"),
        }
    }
    plain
}

/// Turns the commands of a LaTeX table, and the `\n` of a string literal, into spaces.
fn without_commands(text: &str) -> String {
    let is_table = text.contains('&') || text.trim_start().starts_with('\\');
    if !is_table {
        return text.replace("\\n", "  ").trim_end_matches('\\').to_owned();
    }
    let mut pieces = text.split('\\');
    let mut plain = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let has_settings = ["begin", "end", "cline", "Xhline", "specialrule", "noalign"];
        let is_setting = has_settings.contains(&&piece[..piece.len() - rest.len()]);
        let rest = if is_setting { "" } else { rest };
        plain += &" ".repeat(1 + piece.len() - rest.len());
        plain += &rest.replace(['{', '}', '$'], " ");
    }
    plain
}

pub(crate) fn is_comment(text: &str) -> bool {
    ["#", "//", "%", "```"].iter().any(|opening| text.trim_start().starts_with(opening))
}

/// The part of a line that is left without a comment after it and a declaration before it.
pub(super) fn body(text: &str) -> Range<usize> {
    let openings = [" # ", "\t#", ", #", "  #", "//", "/*", " %"];
    // Forum posts also mark cells with `#`, as in `#367`.
    let is_comment = |&at: &usize| {
        !text[at..]
            .trim_start_matches([' ', ',', '\t', '#'])
            .starts_with(|c: char| c.is_ascii_digit())
            || !text[at..].contains('|')
    };
    let end = openings.iter().filter_map(|opening| text.find(opening)).filter(is_comment).min();
    let end = end.into_iter().chain(text.find("dtype")).min().unwrap_or(text.len());

    let is_named = |at: &usize| text[..*at].contains(char::is_alphabetic);
    let assigned = text[..end].rfind('=').filter(is_named).map_or(0, |at| at + 1);
    // A call such as `np.array([`, or a macro such as `vec![`.
    let rest = text[assigned..end].trim_start_matches([' ', '[']);
    let name = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || ". ".contains(c));
    let is_call =
        rest.starts_with(char::is_lowercase) && (name.starts_with("([") || name.starts_with("!["));
    if is_call { end - name.len()..end } else { assigned..end }
}
