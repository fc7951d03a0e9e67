//! Order, shards and pipes.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::Stdio,
    sync::mpsc,
    thread,
    time::Duration,
};

use kagiru::{Answer, Puzzle};
use kagiru_simd::Backend;
use kagiru_testing::random_classics;

use crate::*;

/// Many puzzles with bad lines among them, and the line that each should get.
fn long_input() -> (String, Vec<String>) {
    let puzzles: Vec<Puzzle> =
        random_classics(997, 1).iter().map(|g| Puzzle::from_digits(g).unwrap()).collect();
    let line = |puzzle: &Puzzle| match puzzle.solve() {
        Answer::NoSolution => "none".to_owned(),
        Answer::Unread(_) => "unread".to_owned(),
        Answer::Unique(grid) => grid.to_string(),
        Answer::Multiple(grid) => format!("{grid} multiple"),
    };
    let mut cases: Vec<_> =
        puzzles.iter().map(|puzzle| (format!("{puzzle}\n"), line(puzzle))).collect();
    cases.push(("# a comment\n12345\n".to_owned(), "invalid".to_owned()));
    cases.into_iter().cycle().take(25_000).unzip()
}

#[test]
fn output_does_not_depend_on_threads_back_end_or_kind_of_input() {
    let (input, expected) = long_input();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &input).unwrap();
    for threads in ["1", "2", "7"] {
        assert!(kagiru(&["solve", "--threads", threads], &*input).lines() == expected);
    }
    for backend in Backend::available() {
        let mut command = command(&["solve", "--threads", "3", file.path().to_str().unwrap()]);
        command.env("KAGIRU_BACKEND", backend.name());
        assert!(finish(command, "").lines() == expected, "{backend}");
    }
}

#[test]
fn puzzles_of_other_boards_get_the_same_answers_together_as_alone() {
    let mut lines = Vec::new();
    for order in ["--shape 2x3", "--shape 2x3 --symbols ÄBCDEF", "--rules windoku"] {
        let arguments = format!("generate -n 40 --seed 1 {order}");
        let arguments = Vec::from_iter(arguments.split(' '));
        let rules = arguments[5..].chunks(2).map(|pair| format!(" {}={}", &pair[0][2..], pair[1]));
        let fields = String::from_iter(rules);
        for (index, line) in kagiru(&arguments, "").lines().into_iter().enumerate() {
            let mut cells = Vec::from_iter(line.split(' ').next().unwrap().chars());
            let given = cells.iter().position(|&cell| cell != '.').unwrap();
            match index % 4 {
                1 => cells[given] = '.',
                2 => cells.swap(given, given + 1),
                _ => {}
            }
            lines.push(String::from_iter(cells) + &fields);
        }
    }
    // A record between each two leaves every puzzle alone.
    let apart = lines.join(&format!("\n{HARD} rules=diagonal\n")) + "\n";
    for arguments in [
        &["solve"][..],
        &["solve", "--first", "--json"],
        &["count"],
        &["count", "--limit", "3", "--json"],
    ] {
        let together = kagiru(arguments, lines.join("\n") + "\n");
        let alone = kagiru(arguments, &*apart);
        assert_eq!(together.lines().len(), lines.len());
        assert_eq!(together.lines(), Vec::from_iter(alone.lines().into_iter().step_by(2)));
    }
}

#[test]
fn shards_deal_the_records_out_in_turn() {
    let (input, expected) = long_input();
    for shard in 1..=3 {
        let run = kagiru(&["solve", "--shard", &format!("{shard}/3")], &*input);
        assert!(run.lines().into_iter().eq(expected.iter().skip(shard - 1).step_by(3)));
    }
    assert_eq!(
        kagiru(&["count", "--shard", "2/2", HARD, TWO, HARD, CLASH], "").lines(),
        ["2", "0"]
    );
}

#[test]
fn a_program_gets_each_answer_without_closing_the_pipe() {
    let mut child =
        command(&["solve"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for (puzzle, answer) in [(HARD, HARD_SOLUTION), (&HARD[..60], "invalid"), (CLASH, "none")] {
        writeln!(input, "{puzzle}").unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), answer);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let mut child = command(&["solve", "--all", EMPTY])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}
