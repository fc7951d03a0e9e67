//! Lines, grids, tables, detection, encodings, gzip and the readers of options.

#![no_main]

use std::io::Read;

use flate2::{Compression, read::GzEncoder};
use kagiru_fuzz::{Case, reading};

kagiru_fuzz::target!(check);

fn check(input: &[u8]) {
    let case = Case::new(input);
    let Some(options) = case.options() else { return };
    let mut bytes = Vec::new();
    match case.get("as") {
        Some("gzip") => _ = GzEncoder::new(case.body, Compression::fast()).read_to_end(&mut bytes),
        Some("utf16") => bytes.extend(case.text().encode_utf16().flat_map(u16::to_le_bytes)),
        Some("argument") => _ = kagiru_format::looks_like_puzzle(&case.text()),
        _ => bytes.extend(case.body),
    }
    reading::check(&bytes, &options);
}
