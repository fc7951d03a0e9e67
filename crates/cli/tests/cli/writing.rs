//! Every command meets a full disk, a closed pipe, a failed write and a signal.

#![cfg(target_os = "linux")]

use std::{fs, io::Write, path::Path, process::Stdio};

use crate::*;

const SCHOOL: &str = "classes,a\nteachers,b\nperiods,c\n";

/// A quick call of each command that writes.
fn calls() -> Vec<String> {
    let on_puzzle = "solve,count,check,convert --to json,hint,explain,rate,minimize,canon,lp,\
                     shuffle --seed 1,graph info,graph export --to dot,render --to svg,book";
    let others =
        ["techniques", "generate --seed 1", "enumerate --shape 2x2", "timetable school.csv"];
    let puzzle = HARD_SOLUTION.replace('1', ".");
    let on_puzzle = on_puzzle.split(',').map(|call| format!("{call} {puzzle}"));
    on_puzzle.chain(others.map(String::from)).chain([format!("equivalent {HARD} {HARD}")]).collect()
}

/// A folder with a timetable, and the output of an earlier run.
fn folder(output: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("school.csv"), SCHOOL).unwrap();
    fs::write(folder.path().join(output), "earlier").unwrap();
    folder
}

#[track_caller]
fn assert_untouched(folder: &Path, output: &str, call: &str) {
    assert_eq!(fs::read_to_string(folder.join(output)).unwrap(), "earlier", "{call}");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2, "{call}");
}

/// The status and the messages of a call whose standard output goes here.
fn outcome(call: &str, output: impl Into<Stdio>) -> (Option<i32>, String) {
    let call = call.replace("book", "book -o -");
    let (mut command, folder) = (command(&Vec::from_iter(call.split(' '))), folder("out"));
    let ended = command.current_dir(&folder).stdin(Stdio::null()).stdout(output).output().unwrap();
    (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn a_full_disk_gives_status_2() {
    for call in calls() {
        let (status, error) = outcome(&call, fs::File::create("/dev/full").unwrap());
        assert!(status == Some(2) && error.contains("No space left"), "{call}: {error}");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    for call in calls() {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(outcome(&call, writer), (Some(0), String::new()), "{call}");
    }
}

#[test]
fn a_failed_write_leaves_the_earlier_output() {
    for call in calls().into_iter().filter(|call| call != "techniques") {
        let folder = folder("out");
        let mut command = under_shell("trap '' XFSZ; ulimit -f 0", &format!("{call} -o out"));
        command.current_dir(&folder);
        let run = finish(command, "");
        assert!(run.status == 2 && run.err.contains("cannot write out"), "{call}: {}", run.err);
        assert_untouched(folder.path(), "out", &call);
    }
}

#[test]
fn a_signal_leaves_the_earlier_book_or_pictures() {
    for call in ["book -o out.pdf --save-manifest new.toml", "render -o out.pdf"] {
        let (mut command, folder) = (command(&Vec::from_iter(call.split(' '))), folder("out.pdf"));
        let mut child = command.current_dir(&folder).stdin(Stdio::piped()).spawn().unwrap();
        // More than a pipe holds, so the run is under way when this returns.
        let input = format!("{HARD}\n{}", "# a comment\n".repeat(50_000));
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None, "{call}");
        assert_untouched(folder.path(), "out.pdf", call);
    }
}
