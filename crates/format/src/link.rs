//! Links, found in a line and taken apart. Nothing is ever fetched.

use percent_encoding::percent_decode_str;

pub(crate) struct Link<'a> {
    /// In small letters.
    host: String,
    /// The path, query and fragment as they were written, after the slash.
    rest: &'a str,
    /// Whether the line holds nothing else.
    pub is_alone: bool,
}

impl<'a> Link<'a> {
    /// The link that a line is, or that follows a few words in it.
    pub fn find(line: &'a str) -> Option<Self> {
        let (before, link) = match line.split_once("://") {
            Some((before, link)) => (before.trim_end_matches(char::is_alphabetic), link),
            None => ("", line.trim_start()),
        };
        let is_title = before.len() < 200 && before.matches(['.', '0']).count() < 8;
        let (host, rest) = link.split_at(link.find(['/', '?']).filter(|_| is_title)?);
        let is_name = |label: &str| {
            !label.is_empty() && label.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
        };
        if !host.contains('.') || !host.split('.').all(is_name) {
            return None;
        }
        let end = rest.find(['"', '\'', '<', '>', ')', ']', '\t']).unwrap_or(rest.len());
        let is_alone =
            !before.contains(char::is_alphabetic) && !rest[end..].contains(char::is_alphabetic);
        let rest = rest[..end].trim_end().trim_start_matches('/');
        Some(Self { host: host.to_ascii_lowercase(), rest, is_alone })
    }

    /// Whether it leads to this domain or one below it.
    pub fn is_at(&self, domain: &str) -> bool {
        self.host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    /// The path, without its first slash.
    pub fn path(&self) -> String {
        decode(self.rest.split(['?', '#']).next().unwrap_or(""))
    }

    /// The value of a parameter. Text may follow it after a space, which is how `+` often arrives.
    pub fn parameter(&self, name: &str) -> Option<String> {
        let query = self.rest.split('#').next()?.split_once('?')?.1;
        let pairs = query.split('&').map(|pair| pair.trim_start_matches("amp;"));
        pairs
            .filter_map(|pair| pair.split_once('='))
            .find(|(key, _)| *key == name)
            .map(|(_, value)| decode(value))
    }

    pub fn fragment(&self) -> Option<String> {
        self.rest.split_once('#').map(|(_, fragment)| decode(fragment))
    }
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// A value without the words or the comma that follow its link in a sentence.
pub(crate) fn first_word(value: &str) -> &str {
    value.split([' ', ',', ';']).next().unwrap_or("")
}
