//! What users may rely on for good, recorded in `tests/records`. After a change that is meant, run
//! `KAGIRU_RECORD=1 cargo test -p kagiru-cli records` and read the difference.

mod json;
mod library;
mod source;
mod stored;

use std::{env, fs, path::Path};

use crate::{all_commands, help, kagiru};

fn assert_recorded(name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records").join(name);
    if env::var_os("KAGIRU_RECORD").is_some() {
        fs::write(&path, text).unwrap();
    }
    let recorded = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let only_in = |own: &str, other: &str, sign: char| -> String {
        let lines = own.lines().filter(|line| !other.lines().any(|other| other == *line));
        lines.map(|line| format!("{sign} {line}\n")).collect()
    };
    assert!(
        recorded == text,
        "{name} has changed; if that is meant, run `KAGIRU_RECORD=1 cargo test -p kagiru-cli records`\n{}{}",
        only_in(&recorded, text, '-'),
        only_in(text, &recorded, '+')
    );
}

#[test]
fn the_help_texts() {
    let text = |name: String| {
        let help = help(&name);
        let lines = Vec::from_iter(help.lines().map(str::trim_end));
        format!("## {name}\n\n{}\n", lines.join("\n"))
    };
    assert_recorded("help.txt", &Vec::from_iter(all_commands().into_iter().map(text)).join("\n"));
}

#[test]
fn the_names_of_the_techniques() {
    let listed = kagiru(&["techniques"], "").out;
    let names = listed.lines().map(|line| Vec::from_iter(line.split_whitespace().take(2)));
    let mut names = Vec::from_iter(names.map(|words| words.join(" ") + "\n"));
    names.sort();
    assert_recorded("techniques.txt", &names.concat());
}
