//! Rows of fields, as a spreadsheet saves them or a person types them.

use crate::names::tidy;

/// A row that is neither empty nor a comment. Its last field is not empty.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub line: usize,
    pub fields: Vec<String>,
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(String::as_str).filter(|field| !field.is_empty())
    }
}

/// The lines of a text and their numbers, whichever way they end. Markdown's fences are blank.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| if line.starts_with("```") { "" } else { line }))
}

/// Splits at the separator that divides the most rows. Empty columns on the left are dropped.
pub(crate) fn rows(text: &str) -> Vec<Row> {
    let is_remark = |line: &str| line.trim_start().starts_with('#') || line.starts_with("sep=");
    let kept = lines(text).map(|(_, line)| if is_remark(line) { "" } else { line });
    let text = kept.collect::<Vec<_>>().join("\n");
    let divided = |rows: &Vec<Row>| rows.iter().filter(|row| row.fields.len() > 1).count();
    // Of equals the last wins, and a comma is the likeliest to be part of a name.
    let candidates = b",|;\t".iter().map(|&separator| split(&text, separator));
    let mut rows = candidates.max_by_key(divided).unwrap_or_default();
    let indent = |row: &Row| row.fields.iter().take_while(|field| field.is_empty()).count();
    let margin = rows.iter().map(indent).min().unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.fields.drain(..margin)));
    rows
}

fn split(text: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let row = |record: csv::StringRecord| {
        // A record's position is that of the empty lines before it.
        let position = record.position()?;
        let empty_lines = text[position.byte() as usize..].bytes().take_while(|&b| b == b'\n');
        let line = position.line() as usize + empty_lines.count();
        let mut fields: Vec<String> = record.iter().map(unquoted).collect();
        fields.truncate(fields.iter().rposition(|field| !field.is_empty())? + 1);
        Some(Row { line, fields })
    };
    builder.from_reader(text.as_bytes()).records().flatten().filter_map(row).collect()
}

/// The reader takes a quotation mark after a space for part of the field.
fn unquoted(field: &str) -> String {
    let inner = field.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    tidy(inner.filter(|inner| !inner.contains('"')).unwrap_or(field))
}
