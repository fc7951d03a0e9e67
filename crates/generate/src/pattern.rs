//! Patterns as people draw them.

use crate::{OrderError, error::require};

const BLANKS: &str = ".0_-·□";

/// Reads which of `cells` cells are clues. `.`, `0` and `_` are blanks, any other letter, digit or
/// mark is a clue, and the lines of a frame are passed over. So a puzzle is a pattern too.
pub fn parse_pattern(text: &str, cells: usize) -> Result<Vec<bool>, OrderError> {
    let has_word = |line: &str| {
        line.split(|c: char| !c.is_lowercase() || c == 'x').any(|letters| letters.len() > 2)
    };
    let lines = || {
        let kept =
            text.split(['\r', '\n']).filter(|line| !line.is_empty() && !line.starts_with("```"));
        // A drawing in `#` has no words, and a comment or a title has.
        kept.skip_while(|line| has_word(line) || line.trim_matches(' ').is_empty())
    };
    let sheet = spreadsheet(lines(), cells);
    let is_frame = |c: char| c.is_whitespace() || "|+=,;\"".contains(c) || ('─'..='╿').contains(&c);
    let read = |dash_is_blank: bool| -> Vec<bool> {
        let marks = lines().flat_map(str::chars);
        let marks = marks.filter(|&c| !is_frame(c) && (dash_is_blank || c != '-'));
        marks.map(|c| !BLANKS.contains(c)).collect()
    };
    let found = read(false).len();
    let pattern =
        [sheet, read(false), read(true)].into_iter().find(|pattern| pattern.len() == cells);
    let (pattern, advice) = (pattern.unwrap_or_default(), "write x for a clue and . for a blank");
    require!(pattern.len() == cells, "the pattern has {found} cells, not {cells}; {advice}");
    require!(pattern.contains(&false), "the pattern has no blank; {advice}");
    Ok(pattern)
}

/// In a spreadsheet's rows, a blank is an empty field. Empty fields past a square board are dropped.
fn spreadsheet<'a>(lines: impl Iterator<Item = &'a str>, cells: usize) -> Vec<bool> {
    let is_clue = |field: &str| !field.trim().trim_matches('"').chars().all(|c| BLANKS.contains(c));
    let rows =
        Vec::from_iter(lines.map(|line| Vec::from_iter(line.split([',', ';', '\t']).map(is_clue))));
    let (side, width) = (cells.isqrt(), rows.first().map_or(0, Vec::len));
    // Rows of other lengths could add up to the right count, and shift the clues.
    let is_ragged = rows.iter().any(|row| row.len() != width);
    if rows.iter().any(|row| row.len() < side || is_ragged && row[side..].contains(&true)) {
        return Vec::new();
    }
    let is_empty_column = |column: usize| rows.iter().all(|row| row.get(column) != Some(&true));
    let columns = match (side..width).all(is_empty_column) {
        true => Vec::from_iter(0..side),
        false => without_spacers(width, side, is_empty_column),
    };
    let kept = without_spacers(rows.len(), side, |row| !rows[row].contains(&true));
    kept.iter()
        .flat_map(|&row| columns.iter().map(|&column| rows[row][column]).collect::<Vec<_>>())
        .collect()
}

/// The places of `side` rows or columns among `count`, if the others are empty and part equal bands.
fn without_spacers(count: usize, side: usize, is_empty: impl Fn(usize) -> bool) -> Vec<usize> {
    let band = side / (count.saturating_sub(side) + 1);
    let (spacers, kept): (Vec<_>, Vec<_>) = (0..count).partition(|at| at % (band + 1) == band);
    if kept.len() == side && spacers.into_iter().all(is_empty) { kept } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawings_of_one_pattern_agree() {
        let plain = parse_pattern("x..x.xx.....xxxx", 16).unwrap();
        assert_eq!(plain.iter().filter(|&&is_clue| is_clue).count(), 8);
        for text in [
            "1004023000004321",
            "```\rx;;;x;\r;x;x;;\r;;;;\rx;x;x;x;\r```",
            "x\t\t\tx\n\tx\tx\t\n\t\t\t\nx\tx\tx\tx",
            "#--#\r\n-##-\r\n----\r\n####\r\n",
            "x,,,x\n,x,x,\n,,,\nx,x,x,x\n",
            "x,,,x\n,x,x,\n,,,\n,,,\nx,x,x,x\n",
            "x,,,,x\n,x,,x,\n,,,,\n,,,,\nx,x,,x,x\n",
            "# Number 12, mine\nX . | . X\n. X | X .\n----+----\n. . | . .\nX X | X X",
        ] {
            assert_eq!(parse_pattern(text, 16).unwrap(), plain, "{text}");
        }
        assert!(parse_pattern("x..x", 16).unwrap_err().to_string().contains("4 cells, not 16"));
        assert!(parse_pattern("x,,,x\n,,,\n,x,x,\n,,,\nx,x,x,x\n", 16).is_err());
        assert!(parse_pattern("xoox", 4).unwrap_err().to_string().contains("no blank"));
    }
}
