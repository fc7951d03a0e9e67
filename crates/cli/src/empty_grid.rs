//! For some commands, a shape or rules with no input stand for the empty grid.

use std::{
    io::{self, BufRead, IsTerminal},
    sync::mpsc,
    thread,
    time::Duration,
};

use kagiru::internal::empty_puzzle;

use crate::{
    args::Common,
    run::{PuzzleCommand, each_puzzle},
    single::answer_each,
    status::{Failure, Status, complain},
};

/// As [`each_puzzle`], but a shape or rules with no input stand for the empty grid.
pub fn each_puzzle_or_empty(command: &impl PuzzleCommand) -> Result<Status, Failure> {
    if means_empty_grid(command.common())? { answer_empty(command) } else { each_puzzle(command) }
}

pub fn means_empty_grid(common: &Common) -> Result<bool, Failure> {
    let options = common.puzzle.options()?;
    let has_layout = options.shape.is_some()
        || options.latin
        || options.regions.is_some()
        || options.symbols.is_some()
        || !options.rules.is_empty();
    Ok(common.inputs.is_empty() && has_layout && !has_piped_input())
}

pub fn answer_empty(command: &impl PuzzleCommand) -> Result<Status, Failure> {
    let empty = empty_puzzle(&command.common().puzzle.options()?)?;
    answer_each(&command.common().run, &[empty], |empty, reply| {
        command.answer(empty.clone(), reply)
    })
}

/// A script's standard input may be a pipe that stays open and silent, so the wait is short.
fn has_piped_input() -> bool {
    const PATIENCE: Duration = Duration::from_secs(1);
    if io::stdin().is_terminal() {
        return false;
    }
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(io::stdin().lock().fill_buf().is_ok_and(|b| !b.is_empty())));
    receiver.recv_timeout(PATIENCE).unwrap_or_else(|_| {
        complain("nothing came on standard input, so the grid is empty; give `-` to wait for it");
        false
    })
}
