//! `explain --method se`.

use crate::{CLASH, HARD, kagiru};

#[test]
fn the_path_behind_a_rating_scores_each_step() {
    let puzzle =
        "......1.3.8....2..32..947...1..63....3.....5.46.1.8...29...7......9..3.4..8......";
    let json = &kagiru(&["explain", "--method", "se", "--json", puzzle], "").json()[0];
    let steps = json["steps"].as_array().unwrap();
    let scores = || steps.iter().map(|step| step["score"].as_f64().unwrap());
    let hardest = scores().fold(0.0, f64::max);
    assert_eq!((json["se"].as_f64(), json["status"].as_str()), (Some(7.2), Some("solved")));

    let run = kagiru(&["explain", "--method", "se", puzzle], "");
    let (lines, index) = (run.lines(), scores().position(|score| score == hardest).unwrap());
    let verdict = format!("The hardest is step {}, at 7.2.", index + 1);
    assert_eq!(lines[lines.len() - 2..], [&verdict, json["solution"].as_str().unwrap()]);
    assert!(lines[index].contains("(7.2 = 7.0 + 0.2 for 10 nodes): "), "{}", lines[index]);
    assert_eq!(steps[index]["nodes"], 10);
    assert_eq!(run.status, 0);
}

#[test]
fn it_refuses_what_would_change_the_scale_and_keeps_to_a_time_limit() {
    for arguments in [
        &["explain", "--method", "se", "--no-uniqueness"][..],
        &["explain", "--method", "se", "--technique", "singles"],
        &["hint", "--technique", "nested-chain"],
    ] {
        let run = kagiru(arguments, HARD);
        assert!(run.status == 2 && run.err.contains("method se"), "{}", run.err);
    }
    assert!(kagiru(&["explain", "--method", "se", CLASH], "").out.starts_with("none"));
    let run = kagiru(&["explain", "--method", "se", "--timeout", "0.01", HARD], "");
    assert_eq!((run.lines().last(), run.status), (Some(&"timeout"), 1));
}
