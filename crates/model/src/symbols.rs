use std::sync::Arc;

use crate::{MAX_SIDE, ModelError, Value, ValueRange};

/// How a puzzle's values are written, in order. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbols(Arc<Alphabet>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Alphabet {
    symbols: Vec<Box<str>>,
    ascii: Option<[u8; 256]>,
    are_codes: bool,
}

impl Symbols {
    fn unchecked(symbols: Vec<Box<str>>) -> Self {
        let ascii = symbols.iter().all(|symbol| symbol.len() == 1).then(|| {
            let mut table = [b'.'; 256];
            table[1..]
                .iter_mut()
                .zip(&symbols)
                .for_each(|(byte, symbol)| *byte = symbol.as_bytes()[0]);
            table
        });
        let are_codes =
            ascii.is_some_and(|ascii| b"123456789".starts_with(&ascii[1..=symbols.len()]));
        Self(Arc::new(Alphabet { symbols, ascii, are_codes }))
    }

    /// These symbols. None may repeat, or be mistaken for a blank or a separator in a line.
    pub fn new<S: AsRef<str>>(symbols: impl IntoIterator<Item = S>) -> Result<Self, ModelError> {
        let symbols: Vec<Box<str>> = symbols.into_iter().map(|s| s.as_ref().into()).collect();
        if !(1..=MAX_SIDE).contains(&symbols.len()) {
            return Err(ModelError::ValueCount(symbols.len()));
        }
        for (index, symbol) in symbols.iter().enumerate() {
            let separates = |c: char| c.is_whitespace() || c.is_control() || ",;|".contains(c);
            if matches!(&**symbol, "" | "." | "_") || symbol.contains(separates) {
                return Err(ModelError::UnusableSymbol(symbol.to_string()));
            }
            if symbols[..index].contains(symbol) {
                return Err(ModelError::RepeatedSymbol(symbol.to_string()));
            }
        }
        Ok(Self::unchecked(symbols))
    }

    /// Digits and then capital letters while those last, and numbers for a longer range.
    pub fn standard(values: ValueRange) -> Self {
        const RADIX: usize = 36;
        if values.first() + values.count() > RADIX {
            return Self::numbers(values);
        }
        let digit = |value| char::from_digit(values.number(value) as u32, RADIX as u32);
        let digits = values.all().into_iter().filter_map(digit);
        Self::unchecked(digits.map(|digit| digit.to_ascii_uppercase().to_string().into()).collect())
    }

    /// Each value's number in decimal.
    pub fn numbers(values: ValueRange) -> Self {
        Self::unchecked(
            values.all().into_iter().map(|value| values.number(value).to_string().into()).collect(),
        )
    }

    /// How many symbols there are.
    pub fn count(&self) -> usize {
        self.0.symbols.len()
    }

    /// The symbol of a value.
    pub fn symbol(&self, value: Value) -> &str {
        &self.0.symbols[value.index()]
    }

    /// The value of a symbol.
    pub fn value(&self, symbol: &str) -> Option<Value> {
        self.iter().position(|known| known == symbol).map(Value::new)
    }

    /// The symbols in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.symbols.iter().map(|symbol| &**symbol)
    }

    /// If each symbol is one byte, the byte for each of a [`Grid`](crate::Grid)'s codes, with `.`
    /// for a blank.
    pub fn ascii_by_code(&self) -> Option<&[u8; 256]> {
        self.0.ascii.as_ref()
    }

    /// Whether they are the digits from 1 in order, so that each is its code.
    #[inline]
    pub fn are_codes(&self) -> bool {
        self.0.are_codes
    }

    /// Whether each symbol is one character, so that cells need no separator.
    pub fn are_characters(&self) -> bool {
        self.iter().all(|symbol| symbol.chars().count() == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standard(first: usize, count: usize) -> Vec<String> {
        let symbols = Symbols::standard(ValueRange::new(first, count).unwrap());
        symbols.iter().map(str::to_owned).collect()
    }

    #[test]
    fn standard_symbols_are_characters_while_those_last() {
        assert_eq!(standard(1, 16).concat(), "123456789ABCDEFG");
        assert_eq!(standard(0, 9).concat(), "012345678");
        assert_eq!(standard(1, 35)[34], "Z");
        assert_eq!(standard(1, 36)[9], "10");
    }

    #[test]
    fn symbols_that_would_not_read_back_are_refused() {
        for bad in [["a", "a"], ["a", "."], ["a", ""], ["a", "light blue"], ["a", "b,c"]] {
            assert!(Symbols::new(bad).is_err(), "{bad:?}");
        }
        assert!(Symbols::new(["ä", "ö"]).unwrap().are_characters());
    }
}
