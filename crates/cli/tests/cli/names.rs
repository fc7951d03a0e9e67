//! Help with the names of things: suggestions, completions and man pages.

use std::fs;

use kagiru::{Solver, api};

use crate::{HARD, all_commands, kagiru};

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    let slips = [
        ("slove", "solve"),
        ("graph colur", "colour"),
        ("man slove", "solve"),
        ("solve --frist", "--first"),
        ("solve --rules antiknight", "anti-knight"),
        ("generate --rules kiler", "killer"),
        ("hint --technique xwing", "x-wing"),
        ("generate --needs swordfsh", "swordfish"),
        ("convert --to jsno", "json"),
        ("solve --from fpuzles", "f-puzzles"),
        ("graph info --from sukakku", "sukaku"),
        ("generate --level hrad", "hard"),
        ("generate --symmetry rotate18", "rotate180"),
        ("solve --method backtrak", "backtrack"),
        ("explain --method crok", "crook"),
        ("rate --scale inkalla", "inkala"),
        ("shuffle --transform mirorr", "mirror"),
    ];
    for (line, meant) in slips {
        let run = kagiru(&Vec::from_iter(line.split(' ')), HARD);
        let is_tip = |text: &str| text.contains("tip:") && text.contains(&format!("'{meant}'"));
        let is_asked = run.err.contains(&format!("did you mean `{meant}`?"));
        assert!(
            run.status == 2 && (is_asked || run.err.lines().any(is_tip)),
            "{line}: {}",
            run.err
        );
    }
    let order = kagiru(&["book", "--order", "5 medum", "--seed", "1", "-o", "-"], "");
    assert!(order.err.contains("did you mean `medium`?"), "{}", order.err);
}

#[test]
fn a_mistyped_request_gets_a_suggestion() {
    let slips = [
        ("genrate", "{}", "generate"),
        ("generate", r#"{"levle": "hard"}"#, "level"),
        ("generate", r#"{"level": "hrad"}"#, "hard"),
    ];
    for (operation, request, meant) in slips {
        let reply = api::call(operation, request.as_bytes(), &Solver::new());
        let reply = String::from_utf8(reply.body).unwrap();
        assert!(reply.contains(&format!("did you mean `{meant}`?")), "{reply}");
    }
}

#[test]
fn the_size_of_a_grid_is_told_from_its_shape() {
    for (side, meant) in [(4, "2x2"), (6, "2x3"), (9, "3x3"), (16, "4x4")] {
        let run = kagiru(&["solve", "--shape", &format!("{side}x{side}")], ".".repeat(side * side));
        let advice = format!("for a {side}x{side} grid write {meant}");
        assert!(run.status == 2 && run.err.contains(&advice), "{}", run.err);
    }
}

#[test]
fn each_shell_completes_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = kagiru(&["completions", shell], "").out;
        assert!(script.contains("polynomial") && script.contains("save-manifest"), "{shell}");
    }
}

#[test]
fn each_command_has_a_man_page() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("man1");
    assert_eq!(kagiru(&["man", "--folder", folder.to_str().unwrap()], "").status, 0);
    let commands = all_commands();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), commands.len());
    for name in commands {
        let file = name.replace(' ', "-");
        let page = fs::read_to_string(folder.join(format!("{file}.1"))).unwrap();
        assert!(page.contains(&format!(".TH {file} 1")) && page.contains("Example"), "{page}");
    }
    let page = fs::read_to_string(folder.join("kagiru-graph-info.1")).unwrap();
    assert_eq!(kagiru(&["man", "graph", "info"], "").out, page);
}
