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
