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
    let (side, mut pattern) = (cells.isqrt(), Vec::new());
    for line in lines {
        let mut row = Vec::from_iter(line.split([',', ';', '\t']).map(is_clue));
        while row.len() > side && row.last() == Some(&false) {
            row.pop();
        }
        // Rows of other lengths could add up to the right count, and shift the clues.
        if row.len() != side {
            return Vec::new();
        }
        pattern.extend(row);
    }
    pattern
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
            "# Number 12, mine\nX . | . X\n. X | X .\n----+----\n. . | . .\nX X | X X",
        ] {
            assert_eq!(parse_pattern(text, 16).unwrap(), plain, "{text}");
        }
        assert!(parse_pattern("x..x", 16).unwrap_err().to_string().contains("4 cells, not 16"));
        assert!(parse_pattern("xoox", 4).unwrap_err().to_string().contains("no blank"));
    }
}
