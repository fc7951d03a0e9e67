//! Runs the commands that the README, the manual and the help texts show.
//!
//! A command is a line of a `sh` block, or one after the prompt of a `console` block, that starts
//! with `kagiru` or pipes into it. None may end with status 2. It must print what its
//! `console` block shows, or the number that is all of its comment. Some are passed over:
//!
//! - one whose comment ends in `slow` runs only with the ignored tests;
//! - `kagiru serve` never ends, and `server.rs` tests it;
//! - another program after `&&`, such as Graphviz, may not be installed, so it is left off.

use std::{fs, path::Path, process::Command};

use crate::{all_commands, finish, help, samples::Scratch};

/// Stands for any part of a line or, alone, for any lines.
const GAP: &str = "…";

/// A command, and the lines that it must print if they are shown.
struct Shown<'a> {
    typed: String,
    lines: Option<Vec<&'a str>>,
}

fn commands_of(page: &str) -> Vec<Shown<'_>> {
    let mut all = Vec::<Shown<'_>>::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap_or_default();
        let mut goes_on = false;
        for line in text.trim_end().lines().filter(|_| ["sh", "console"].contains(&language)) {
            match line.strip_prefix("$ ") {
                _ if goes_on => all.last_mut().unwrap().typed += &format!("\n{line}"),
                Some(typed) => all.push(Shown { typed: typed.into(), lines: Some(Vec::new()) }),
                None if language == "sh" => {
                    let comment =
                        line.rsplit_once("# ").map(|(_, text)| text.trim_end_matches(", slow"));
                    let number = comment.filter(|text| text.parse::<u128>().is_ok());
                    all.push(Shown { typed: line.into(), lines: number.map(|text| vec![text]) });
                }
                None => all.last_mut().and_then(|last| last.lines.as_mut()).unwrap().push(line),
            }
            let typed = &all.last().unwrap().typed;
            goes_on = typed.ends_with('\\') || typed.starts_with("for ") && !typed.contains("done");
        }
    }
    all
}

fn runs_kagiru(typed: &str) -> bool {
    let mut parts = typed.lines().flat_map(|line| line.split(" | ")).map(str::trim);
    parts.any(|part| part.starts_with("kagiru ")) && !typed.contains("kagiru serve")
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

/// What the command prints, or the messages of a call that has ended with status 2.
fn run(typed: &str, variables: &str, folder: &Path) -> Result<String, String> {
    const FAILED: &str = "the call has failed";
    let mut stages = typed.split(" && ");
    let first = stages.next().into_iter();
    let ours = first.chain(stages.take_while(|stage| stage.starts_with("kagiru ")));
    let function = format!(r#"kagiru() {{ "$KAGIRU" "$@"; [ $? -lt 2 ] || echo {FAILED} >&2; }}"#);
    let script = format!("{function}\n{variables}{}", Vec::from_iter(ours).join(" && "));
    let mut shell = Command::new("bash");
    shell.args(["-c", &script]).env("KAGIRU", env!("CARGO_BIN_EXE_kagiru")).current_dir(folder);
    let run = finish(shell, "");
    if run.status > 1 || run.err.contains(FAILED) { Err(run.err) } else { Ok(run.out) }
}

/// How many commands of a page have run. `NAME=VALUE` sets a variable, and in a session `cat FILE`
/// shows a file that later commands read.
fn check_page(page: &str, wants_slow: bool, faults: &mut Vec<String>) -> usize {
    let (scratch, mut variables, mut count) = (Scratch::new(), String::new(), 0);
    for Shown { typed, lines } in commands_of(page) {
        if runs_kagiru(&typed) {
            if wants_slow != (typed.contains('#') && typed.ends_with("slow")) {
                continue;
            }
            let is_shown = |out: &str| {
                let printed = Vec::from_iter(out.lines());
                lines.as_ref().is_none_or(|shown| shown != &[GAP] && matches(shown, &printed))
            };
            match run(&typed, &variables, scratch.path()) {
                Ok(printed) if is_shown(&printed) => {}
                Ok(text) | Err(text) => faults.push(format!("$ {typed}\n{text}")),
            }
            count += 1;
        } else if let (Some(name), Some(lines)) = (typed.strip_prefix("cat "), lines) {
            fs::write(scratch.path().join(name), lines.join("\n")).unwrap();
        } else if typed.contains('=') && !typed.contains(' ') {
            variables += &format!("{typed}\n");
        }
    }
    count
}

fn check_manual(wants_slow: bool) -> usize {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let (mut faults, mut count) = (Vec::new(), 0);
    for path in pages.chain(["README.md", "CONTRIBUTING.md"].map(|name| root.join(name))) {
        count += check_page(&fs::read_to_string(path).unwrap(), wants_slow, &mut faults);
    }
    assert!(faults.is_empty(), "the manual shows otherwise:\n{}", faults.concat());
    count
}

#[test]
fn the_commands_of_the_manual_do_what_it_shows() {
    assert!(check_manual(false) > 80);
}

#[test]
#[ignore = "takes minutes without optimisation"]
fn the_slow_commands_of_the_manual_do_what_it_shows() {
    assert!(check_manual(true) > 0);
}

#[test]
fn each_help_has_an_example_that_works() {
    let mut faults = Vec::new();
    for name in all_commands() {
        let help = help(&name);
        let (_, after) = help.split_once("\nExample").unwrap_or_else(|| panic!("none in {name}"));
        let examples = after.split_once(':').unwrap().1.split("\n\n").next().unwrap().trim();
        let examples = Vec::from_iter(examples.lines().map(str::trim));
        // One that is wrapped could not be pasted.
        assert!(examples.iter().all(|line| line.starts_with(&name)), "{examples:?}");
        check_page(&format!("```sh\n{}\n```", examples.join("\n")), false, &mut faults);
    }
    assert!(faults.is_empty(), "{}", faults.concat());
}

#[test]
fn a_wrong_command_or_output_is_noticed() {
    let page = "```sh\nkagiru solve --frist | cat\nkagiru count puzzle.txt  # 2\n\
        kagiru count puzzle.txt  # 1\n```\n```console\n$ kagiru count puzzle.txt\n3\n```";
    let mut faults = Vec::new();
    assert_eq!((check_page(page, false, &mut faults), faults.len()), (4, 3));
}

#[test]
fn a_gap_hides_no_difference_around_it() {
    assert!(matches(&["a…c", GAP, "f"], &["abbc", "d", "e", "f"]));
    assert!(!matches(&["a…c"], &["abd"]) && !matches(&["a"], &["a", "b"]));
    assert!(!matches(&[GAP, "f"], &["d", "e"]));
}
