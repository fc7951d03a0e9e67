//! Files that other people wrote, in the folder that `KAGIRU_DATA` names.

use std::{fs, path::PathBuf};

use kagiru_format::{ReadOptions, parse};
use kagiru_model::{Grid, Puzzle, Value};
use serde_json::Value as Json;

use crate::support::*;

fn data(path: &str) -> Vec<u8> {
    let folder = PathBuf::from(std::env::var_os("KAGIRU_DATA").expect("KAGIRU_DATA is set"));
    fs::read(folder.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Whether a full grid is a solution. It may be in digits where the puzzle has other symbols.
fn accepts(puzzle: &Puzzle, solution: &str) -> bool {
    let value = |c: char| {
        puzzle
            .symbols()
            .value(&c.to_string())
            .or_else(|| Some(Value::new(c.to_digit(36)? as usize - 1)))
    };
    puzzle.accepts(&solution.chars().map(value).collect::<Grid>())
}

fn is_refused_by_name(error: &impl ToString) -> bool {
    error.to_string().contains("not supported")
}

#[test]
#[ignore = "needs KAGIRU_DATA"]
fn the_files_of_other_programs_read_as_expected() {
    let expected: serde_json::Map<_, _> =
        serde_json::from_slice(&data("formats/expected.json")).unwrap();
    for (name, entry) in &expected {
        let bytes = data(&format!("formats/{name}"));
        let found = records(&bytes[..], &ReadOptions::default());
        if let Some(puzzles) = entry.get("puzzles") {
            assert_eq!(Json::from(read(&bytes)), *puzzles, "{name}");
        } else if entry.get("refuse").is_some() {
            let lines = bytes.trim_ascii().split(|&byte| byte == b'\n').count();
            assert!(found.len() == lines && found.iter().all(Result::is_err), "{name}");
        } else {
            match &found[..] {
                [Ok(puzzle)] => {
                    assert!(accepts(puzzle, entry["solution"].as_str().unwrap()), "{name}")
                }
                [Err(error)] => assert!(
                    is_refused_by_name(error) && !name.contains("sukaku"),
                    "{name}: {error}"
                ),
                _ => panic!("{name} gave {} records", found.len()),
            }
        }
    }
}

#[test]
#[ignore = "needs KAGIRU_DATA"]
fn large_puzzles_keep_their_symbols() {
    for name in ["16x16-minimal", "16x16-random", "25x25-random", "25x25-unique"] {
        let text = String::from_utf8(data(&format!("large/{name}.txt"))).unwrap();
        assert_eq!(read(&text), text.lines().collect::<Vec<_>>(), "{name}");
    }
}

#[test]
#[ignore = "needs KAGIRU_DATA"]
fn the_whole_library_of_hodoku_reads() {
    let found = records(&data("techniques/reglib.txt")[..], &ReadOptions::default());
    assert_eq!(found.iter().flatten().count(), 873);
    assert_eq!(found.len(), 873);
}

#[test]
#[ignore = "needs KAGIRU_DATA"]
fn a_variant_fits_its_solution_or_is_refused_by_name() {
    for name in ["fpuzzles", "iss"] {
        for entry in String::from_utf8(data(&format!("variants/{name}.jsonl"))).unwrap().lines() {
            let entry: Json = serde_json::from_str(entry).unwrap();
            let text = entry["puzzle"].as_str().unwrap();
            match parse(text, &ReadOptions::default()) {
                Ok(puzzle) => assert!(
                    entry["solution"].as_str().is_none_or(|grid| accepts(&puzzle, grid)),
                    "{text}"
                ),
                Err(error) => assert!(is_refused_by_name(&error), "{error}\n{text}"),
            }
        }
    }
}
