//! Runs the commands of `docs/papers.md`, and compares what they print with what the page shows.

use std::{fs, path::Path};

use crate::{command, finish};

const PAGE: &str = include_str!("../../../../docs/papers.md");

/// Stands for any part of a line or, alone, for any lines.
const GAP: &str = "…";

/// Each line after a prompt, with the lines that follow it in its block.
fn sessions() -> Vec<(&'static str, Vec<&'static str>)> {
    let mut sessions: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in PAGE.split("```").skip(1).step_by(2) {
        let block = block.strip_prefix("console").expect("every block of the page is a session");
        for line in block.trim().lines() {
            match line.strip_prefix("$ ") {
                Some(typed) => sessions.push((typed, Vec::new())),
                None => sessions.last_mut().unwrap().1.push(line),
            }
        }
    }
    sessions
}

fn line_matches(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once(GAP) else { return shown == printed };
    printed.strip_prefix(start).is_some_and(|printed| {
        (0..=printed.len()).filter_map(|gap| printed.get(gap..)).any(|end| line_matches(rest, end))
    })
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([GAP, rest @ ..], _) => (0..=printed.len()).any(|gap| matches(rest, &printed[gap..])),
        ([a, shown @ ..], [b, printed @ ..]) => line_matches(a, b) && matches(shown, printed),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn run_pipeline(typed: &str, variables: &[(&str, &str)], folder: &Path) -> String {
    let expand = |word: &str| match word.strip_prefix('$') {
        Some(name) => variables.iter().find(|(known, _)| *known == name).unwrap().1.to_owned(),
        None => word.to_owned(),
    };
    typed.split(" | ").fold(String::new(), |input, stage| {
        let words: Vec<String> =
            stage.strip_prefix("kagiru ").unwrap().split(' ').map(expand).collect();
        let mut kagiru = command(&[]);
        kagiru.args(words).current_dir(folder);
        let run = finish(kagiru, input);
        assert!(run.status < 2, "{stage}: {}", run.err);
        run.out
    })
}

/// `NAME=VALUE` sets a variable, and `cat FILE` shows a file that later commands read.
fn check_page(wants_slow: bool) {
    let (folder, mut variables, mut faults) =
        (tempfile::tempdir().unwrap(), Vec::new(), Vec::new());
    let mut commands = 0;
    for (line, shown) in sessions() {
        let typed = line.trim_end_matches("# slow").trim_end();
        if let Some(name) = typed.strip_prefix("cat ") {
            fs::write(folder.path().join(name), shown.join("\n")).unwrap();
        } else if !typed.starts_with("kagiru ") {
            variables.push(typed.split_once('=').unwrap());
        } else if wants_slow == (typed != line) {
            let printed = run_pipeline(typed, &variables, folder.path());
            if shown == [GAP] || !matches(&shown, &printed.lines().collect::<Vec<_>>()) {
                faults.push(format!("$ {typed}\n{printed}"));
            }
            commands += 1;
        }
    }
    assert!(commands > 0 && faults.is_empty(), "the page shows otherwise:\n{}", faults.concat());
}

#[test]
fn the_commands_print_what_the_page_shows() {
    check_page(false);
}

#[test]
#[ignore = "takes minutes without optimisation"]
fn the_slow_commands_print_what_the_page_shows() {
    check_page(true);
}

#[test]
fn a_gap_hides_no_difference_around_it() {
    assert!(matches(&["a…c", GAP, "f"], &["abbc", "d", "e", "f"]));
    assert!(!matches(&["a…c"], &["abd"]) && !matches(&["a"], &["a", "b"]));
    assert!(!matches(&[GAP, "f"], &["d", "e"]));
}
