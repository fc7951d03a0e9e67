//! A scratch folder with the files that the manual and the help texts name.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::HARD;

const MEPHAM: &str =
    ".9.7..86..31..5.2.8.6........7.5...6...3.7...5...1.7........1.9.2.6..35..54..8.7.";
const BATAR: &str =
    "...9..728278..3.1..9....64..5..6.2....6...3...1..5....1..7.6.34...5.4...7491..8.5";
const OPENING: &str =
    "..8..52.1.142....77...198..1....462..65.7...3.4.38..7.38.4...1.2...9.7.6..95.1.8.";

const WEEK: &str = "classes,7a,7b,7c
teachers,Ms Abara,Mr Berg,Dr Chen
periods,Mon 1,Mon 2,Tue 1,Tue 2
fixed,7a,Dr Chen,Mon 1
unavailable,Mr Berg,Tue 2
";

const KILLER: &str = r#"{"format": "kagiru", "version": 1, "board": {"height": 4, "width": 4},
    "rules": [{"type": "cage", "cells": ["r1c1", "r1c2"], "total": 3}], "givens": "....13.....2.1.."}"#;

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        let rows = |line: &str| (0..9).map(|row| format!("{}\n", &line[9 * row..][..9])).collect();
        let turned: String = MEPHAM.chars().rev().collect();
        let texts: [(&str, String); _] = [
            ("puzzle.txt a.txt", MEPHAM.into()),
            ("b.txt", turned.clone()),
            ("my-grid.txt", MEPHAM.replacen('.', "2", 1)),
            ("puzzles.txt many.txt", format!("{MEPHAM}\n{BATAR}\n")),
            ("puzzle.sdk game.sdk mine.sdk", rows(MEPHAM)),
            ("theirs.sdk", rows(&turned)),
            ("more.sdk", rows(OPENING)),
            ("hard.txt", HARD.into()),
            ("mistyped.txt", HARD.replace("9....4", "9....1")),
            ("killer.json draft.txt", KILLER.into()),
            ("borders.txt", "Chile: Peru, Bolivia\nPeru: Bolivia, Ecuador\n".into()),
            ("week.csv", WEEK.into()),
        ];
        let sheet = &include_bytes!("mistyped.xlsx")[..];
        let files = texts.iter().map(|(names, text)| (*names, text.as_bytes()));
        let folder = tempfile::tempdir().unwrap();
        for (names, bytes) in files.chain([("mistyped.xlsx puzzle.xlsx", sheet)]) {
            names.split(' ').for_each(|name| fs::write(folder.path().join(name), bytes).unwrap());
        }
        Self(folder)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}
