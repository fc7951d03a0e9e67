//! What `check` prints.

use serde_json::json;

use crate::*;

#[test]
fn each_line_has_a_verdict_and_its_reason() {
    let run = kagiru(&["check", HARD, TWO, CLASH], "");
    assert_eq!((run.lines()[0], run.status), ("unique minimal; no symmetry", 1));
    assert!(
        run.lines()[1].starts_with("multiple 2 solutions differ in r6c5, r6c6, r7c5 and r7c6;")
    );
    assert!(
        run.lines()[2]
            .starts_with("none r1c1 and r1c2 both hold 8 in row 1 and box 1; to fix it, ")
    );
    assert_eq!(kagiru(&["check", HARD], "").status, 0);
}

#[test]
fn json_names_the_cells() {
    let mistyped = example("batar-walkthrough").replacen("9..728", "1..728", 1);
    let replies =
        kagiru(&["check", "--json", TWO, CLASH, &mistyped, &HARD.replacen("8.", "81", 1)], "")
            .json();
    assert_eq!(replies[0]["differing_cells"], json!(["r6c5", "r6c6", "r7c5", "r7c6"]));
    assert_eq!(
        (&replies[0]["candidates"]["r6c5"], &replies[0]["count"]),
        (&json!(["4", "9"]), &json!("2"))
    );
    assert_eq!(replies[0]["suggested_clues"], json!([{"cell": "r6c5", "digit": "4"}]));
    assert_eq!(
        replies[1]["conflicts"],
        json!([{"cells": ["r1c1", "r1c2"], "digit": "8", "rule": "row 1 and box 1"}])
    );
    let fixes = replies[2]["fixes"].as_array().unwrap();
    assert!(
        fixes.iter().any(|fix| [&fix["cell"], &fix["was"], &fix["digit"]] == ["r1c4", "1", "9"])
    );
    assert!(replies[3]["redundant_clues"].as_array().unwrap().contains(&json!("r1c2")));
}

#[test]
fn progress_is_judged_without_giving_the_solution_away() {
    let played = HARD.replacen("8...", "814.", 1);
    let run = kagiru(&["check", HARD, "--json", "--progress", &played], "");
    assert_eq!(run.json()[0]["wrong_cells"], json!(["r1c3"]));
    assert!(!run.out.contains("digit") && !run.out.contains("812"));
    let line = |progress: &str| kagiru(&["check", HARD, "--progress", progress], "");
    assert!(line(HARD_SOLUTION).out.starts_with("unique the grid is finished and right"));
    assert!(
        line(&format!(".1{}", &EMPTY[2..]))
            .out
            .starts_with("unique no mistake so far, with 59 cells")
    );
    assert!(line("mine.txt").err.contains("cannot read mine.txt"));
    let other = line(TWO);
    assert!(
        other.status == 2 && other.out == "invalid\n" && other.err.contains("r1c1 holds 9"),
        "{}",
        other.err
    );
}

#[test]
fn a_large_diagnosis_that_runs_out_of_time_says_so() {
    let reply =
        kagiru(&["check", "--json", "--timeout", "2", &".".repeat(625)], "").json().remove(0);
    assert_eq!((&reply["status"], &reply["complete"]), (&json!("multiple"), &json!(false)));
}

/// A 4x4 puzzle in ISS text, of which these givens alone leave one solution.
const FOUR: &str = ".Shape~4x4.~R1C1_1~R1C3_3~R1C4_4~R2C1_3~R2C3_1~R3C1_2~R3C2_1~R3C3_4";

#[test]
fn a_setter_is_told_which_clues_are_redundant() {
    let puzzle = format!("{FOUR}.Cage~3~R1C1~R1C2");
    let reply = kagiru(&["check", "--json", &puzzle], "").json().remove(0);
    let cage = json!({"rule": "cage", "label": "the cage at r1c1", "cells": ["r1c1", "r1c2"]});
    assert_eq!((&reply["redundant_rules"], &reply["minimal"]), (&json!([cage]), &json!(false)));
    assert!(
        reply["reason"]
            .as_str()
            .unwrap()
            .contains("redundant clues: the cage at r1c1, the given in r1c1"),
        "{reply}"
    );
}

#[test]
fn a_setter_is_told_which_clues_clash() {
    let puzzle = ".Cage~3~R1C1~R1C2.Cage~9~R9C1~R9C2.Thermo~R1C3~R1C4~R1C5.~R1C5_4~R5C5_5";
    let reply = kagiru(&["check", "--json", puzzle], "").json().remove(0);
    assert_eq!(
        (&reply["core"], &reply["core_rules"][1]["rule"]),
        (&json!(["r1c5"]), &json!("thermometer"))
    );
    let clash =
        "the cage at r1c1, the thermometer from r1c3 to r1c5 and the given in r1c5 cannot all hold";
    assert!(reply["reason"].as_str().unwrap().starts_with(clash), "{reply}");
}

#[test]
fn a_setter_gets_the_true_candidates() {
    let reply = kagiru(&["check", "--json", ".Shape~4x4.Cage~3~R1C1~R1C2"], "").json().remove(0);
    assert_eq!(reply["candidates"]["r2c1"], json!(["3", "4"]));
    assert!(
        reply["reason"]
            .as_str()
            .unwrap()
            .contains("the true candidates are r1c1=1/2, r1c2=1/2, r1c3=3/4")
    );
}
