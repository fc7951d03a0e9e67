//! Reads a map: on each line a region and its neighbours, as `A: B, C` or as a spreadsheet's row.

use super::{Graph, MOST_VERTICES};
use crate::{
    InputError,
    names::{Names, key, quoted, tidy},
    table::{Row, lines, rows},
};

/// What a header calls the regions, and how its word for their neighbours starts, in English,
/// French, German, Dutch, Italian, Portuguese and Spanish.
const HEADINGS: &str = "region country state county province name from source vertex node area \
    pays région département nom land bundesland staat kreis von provincie naam \
    paese regione provincia stato nome país região estado región nombre";
const FURTHER_HEADINGS: &str = "neighbo border adjacent to target touch \
    voisin limitrophe frontière vers nachbar grenz angrenz nach buren buurl grens naar \
    confin vizinh fronte vecin limítrofe";

/// Each name takes some hundred bytes while it is read. DIMACS is the format for large graphs.
const MOST_BYTES: usize = 8 << 20;
const MOST_LINES: usize = 1_000_000;

/// A map that has been read.
#[derive(Clone, Debug)]
pub struct Map {
    /// A vertex for each region, in the order of first mention.
    pub graph: Graph,
    /// The lines that were taken for a title, although they could name a region without neighbours.
    pub titles: Vec<usize>,
    /// A first line that was taken for regions, although it could be a header in another language.
    pub possible_header: Option<usize>,
}

impl Map {
    /// Each line that could be meant otherwise, and how it was read.
    pub fn doubts(&self) -> impl Iterator<Item = (usize, &'static str)> {
        const TITLE: &str = "taken for a title; move a region with no neighbour to the end";
        const REGIONS: &str = "taken for regions; if it is a header, start it with `#`";
        let titles = self.titles.iter().map(|&line| (line, TITLE));
        titles.chain(self.possible_header.map(|line| (line, REGIONS)))
    }

    /// The doubts, one a line, for a map that has no file's name.
    pub fn warning(&self) -> Option<String> {
        let doubts = self.doubts().map(|(line, doubt)| format!("line {line}: {doubt}"));
        Some(doubts.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
    }
}

/// Whether the start of a text is rather a list of neighbours than a damaged puzzle.
pub fn looks_like_map(start: &str) -> bool {
    let lists = lists(head(start));
    let is_name = |name: &str| name.contains(char::is_alphabetic) && !name.contains("..");
    let (mut names, mut others) = (0, 0);
    for name in lists.iter().filter(|row| row.fields.len() > 1).flat_map(Row::filled) {
        *if is_name(name) { &mut names } else { &mut others } += 1;
    }
    let is_markup = start.trim_start().starts_with(['{', '<', '[']) || start.contains("://");
    lists.iter().any(|row| columns(row).is_some()) || names > 2 && names > 4 * others && !is_markup
}

/// Whether the start of a text is a table of 0 and 1, with the same names above and beside it.
pub fn looks_like_matrix(start: &str) -> bool {
    is_matrix(&rows(head(start)))
}

/// Enough to tell the kind of a text of any length.
fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(1 << 16)]
}

fn is_matrix(rows: &[Row]) -> bool {
    let Some((header, body)) = rows.split_first() else { return false };
    let fits = |(row, name): (&Row, &String)| {
        key(&row.fields[0]) == key(name)
            && row.fields.len() <= header.fields.len()
            && row.fields[1..].iter().all(|entry| ["", "0", "1"].contains(&entry.as_str()))
    };
    (2..header.fields.len()).contains(&body.len()) && body.iter().zip(&header.fields[1..]).all(fits)
}

fn matrix_lists(mut rows: Vec<Row>) -> Vec<Row> {
    let header = rows.remove(0);
    for row in &mut rows {
        for (entry, name) in row.fields.iter_mut().zip(&header.fields).skip(1) {
            *entry = if entry == "1" { name.clone() } else { String::new() };
        }
    }
    rows
}

/// A border needs naming only once, and a neighbour needs no line of its own.
pub fn read_map(text: &str) -> Result<Map, InputError> {
    if text.len() > MOST_BYTES || lines(text).nth(MOST_LINES).is_some() {
        let cause = "a map may have 8 MiB and a million lines; write a larger graph as DIMACS";
        return Err(InputError::new(cause));
    }
    let mut lists = lists(text);
    let first = lists.iter().position(|row| row.fields.len() > 1).unwrap_or(0);
    let mut titles = Vec::new();
    let header =
        lists.iter().take(first + 3).enumerate().find_map(|(n, row)| Some((n, columns(row)?)));
    let has_header = header.is_some();
    if let Some((place, (region, others))) = header {
        lists.drain(..=place);
        for row in &mut lists {
            let name = row.fields.get(region).cloned().unwrap_or_default();
            let rest =
                row.fields.drain(..).enumerate().filter(|(column, _)| {
                    *column != region && others.binary_search(column).is_err()
                });
            row.fields = [name].into_iter().chain(rest.map(|(_, field)| field)).collect();
        }
    } else {
        titles.extend(lists.drain(..first));
    }
    let (mut names, mut edges) = (Names::default(), Vec::new());
    for row in &lists {
        if row.fields[0].is_empty() {
            return Err(InputError::at(row.line, "the line starts with no region"));
        }
        let region = names.add(&row.fields[0]);
        for name in row.filled().skip(1).filter(|&name| !["-", "–", "none"].contains(&name)) {
            let neighbour = names.add(name);
            if neighbour == region {
                return Err(InputError::at(
                    row.line,
                    format!("{} borders on itself", quoted(name)),
                ));
            }
            edges.push([region, neighbour]);
        }
        if names.all().len() > MOST_VERTICES {
            return Err(InputError::at(row.line, format!("the limit is {MOST_VERTICES} regions")));
        }
    }
    if names.all().is_empty() {
        return Err(InputError::new(
            "there is no region; write lines such as `Chile: Peru, Bolivia`",
        ));
    }
    titles.retain(|row| names.find(&row.fields[0]).is_none());
    let graph = Graph::new(names.all().to_vec(), edges);
    let first = lists.first().filter(|row| !has_header && is_apart(row, &lists[1..]));
    let titles = titles.iter().map(|row| row.line).collect();
    Ok(Map { graph, titles, possible_header: first.map(|row| row.line) })
}

/// Whether a row has several words, and none of them comes again in the rows below it.
fn is_apart(row: &Row, below: &[Row]) -> bool {
    let mut own = Names::default();
    row.filled().for_each(|name| _ = own.add(name));
    let is_word = |name: &String| name.chars().filter(|c| c.is_alphabetic()).count() > 1;
    below.len() > 1
        && own.all().len() > 1
        && own.all().iter().all(is_word)
        && !below.iter().flat_map(Row::filled).any(|name| own.find(name).is_some())
}

/// If a row is a header, the column of the regions and those that hold no neighbours.
fn columns(row: &Row) -> Option<(usize, Vec<usize>)> {
    let is_further = |field: &str| {
        let word = key(field);
        let word = word.trim_end_matches(|c: char| !c.is_alphabetic());
        FURTHER_HEADINGS
            .split(' ')
            .any(|start| word == start || start.len() > 4 && word.starts_with(start))
    };
    let is_region = |word: String| HEADINGS.split(' ').any(|known| known == word);
    let region = row.fields.iter().map(|field| key(field)).position(is_region)?;
    let is_other =
        |&column: &usize| !row.fields[column].is_empty() && !is_further(&row.fields[column]);
    row.filled().any(is_further).then(|| (region, (0..row.fields.len()).filter(is_other).collect()))
}

/// Each row is a region and its neighbours. One that ends in a colon has an empty second field.
fn lists(text: &str) -> Vec<Row> {
    let kept =
        || lines(text).filter(|(_, line)| !matches!(line.trim().chars().next(), None | Some('#')));
    if 2 * kept().filter(|(_, line)| line.contains(':')).count() < kept().count() {
        return spreadsheet_lists(text);
    }
    let name = |text: &str| tidy(text.trim().trim_matches('"'));
    let mut regions = Names::default();
    for (region, _) in kept().filter_map(|(_, line)| line.split_once(':')) {
        regions.add(&name(region));
    }
    let has_separators = text.contains([',', ';']);
    let list = |(line, text): (usize, &str)| {
        let Some((region, rest)) = text.split_once(':') else {
            return Row { line, fields: text.split([',', ';']).map(name).collect() };
        };
        // In `A: B C`, spaces divide names only if the words are known to be regions.
        let is_known = |name| regions.find(name).is_some();
        let has_words = !has_separators && !is_known(rest) && rest.split(' ').any(is_known);
        let names = rest.split(|c| matches!(c, ',' | ';' | '\t') || has_words && c == ' ');
        // `B and C` may be one region, such as Trinidad and Tobago.
        let names = names.flat_map(|name| match name.split_once(" and ") {
            Some((a, b)) if !is_known(name) && (is_known(a) || is_known(b)) => vec![a, b],
            _ => vec![name],
        });
        Row { line, fields: std::iter::once(region).chain(names).map(name).collect() }
    };
    let mut lists: Vec<Row> = kept().map(list).collect();
    lists.retain(|row| row.filled().next().is_some());
    lists
}

/// The neighbours have a cell each, or share the second. With no separator at all, spaces divide.
fn spreadsheet_lists(text: &str) -> Vec<Row> {
    let mut rows = rows(text);
    if is_matrix(&rows) {
        return matrix_lists(rows);
    }
    let mut regions = Names::default();
    rows.iter().for_each(|row| _ = regions.add(&row.fields[0]));
    let widest = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
    let separators: &[char] = if widest == 1 { &[' '] } else { &[',', ';'] };
    for row in rows.iter_mut().filter(|row| widest <= 2 && row.fields.len() == widest) {
        if let Some(last) = row.fields.pop_if(|last| widest == 1 || regions.find(last).is_none()) {
            row.fields.extend(last.split(separators).map(tidy));
        }
    }
    rows
}
