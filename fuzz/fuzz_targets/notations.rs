//! ISS text with its automata, regular expressions, killer lines and Solo's games. What is read on
//! a small board is also solved, which compares each rule's lowering with its plain check.

#![no_main]

use kagiru_format::Format;
use kagiru_fuzz::{Case, reading, solving};
use serde_json::json;

kagiru_fuzz::target!(check);

fn check(input: &[u8]) {
    let case = Case::new(input);
    let Some(options) = case.options() else { return };
    let bytes = match case.get("as") {
        Some("regex") => with_pattern(&case.text()).into_bytes(),
        _ => case.body.to_vec(),
    };
    let Some(puzzle) = reading::check(&bytes, &options) else { return };
    for format in [Format::Iss, Format::Killer, Format::Solo] {
        reading::check_round_trip(&puzzle, format);
    }
    if puzzle.board().cell_count() <= 36 {
        solving::check(&puzzle, 12);
    }
}

fn with_pattern(pattern: &str) -> String {
    let rule =
        json!({"type": "regex", "cells": ["r1c1", "r1c2", "r2c3", "r2c4"], "pattern": pattern});
    json!({"format": "kagiru", "version": 1, "board": {"height": 4, "width": 4}, "rules": [rule]})
        .to_string()
}
