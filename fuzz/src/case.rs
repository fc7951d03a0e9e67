use std::borrow::Cow;

use kagiru_format::{ReadOptions, parse_regions, parse_symbols};

/// An input: a file as a user would have it, perhaps after a line such as `@shape=2x3&rules=latin`.
/// So any sample file is a seed.
pub struct Case<'a> {
    settings: Cow<'a, str>,
    /// The file.
    pub body: &'a [u8],
}

impl<'a> Case<'a> {
    /// Takes the settings off an input.
    pub fn new(input: &'a [u8]) -> Self {
        match (input, input.iter().position(|&byte| byte == b'\n')) {
            ([b'@', ..], Some(end)) => {
                Self { settings: String::from_utf8_lossy(&input[1..end]), body: &input[end + 1..] }
            }
            _ => Self { settings: "".into(), body: input },
        }
    }

    /// The value of a setting.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.settings.split('&').find_map(|each| each.strip_prefix(name)?.strip_prefix('='))
    }

    /// The file as text.
    pub fn text(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.body)
    }

    /// The options of reading, unless they are refused.
    pub fn options(&self) -> Option<ReadOptions> {
        let mut options = ReadOptions {
            format: self.get("from").map(str::parse).transpose().ok()?,
            shape: self.get("shape").map(str::parse).transpose().ok()?,
            symbols: self.get("symbols").map(parse_symbols).transpose().ok()?,
            regions: self.get("regions").map(parse_regions).transpose().ok()?,
            ..ReadOptions::default()
        };
        options.add_rules(self.get("rules").unwrap_or_default()).ok()?;
        options.check().ok().map(|()| options)
    }
}
