//! The binary `kagiru`.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    kagiru_cli::main(env::args_os().collect()).into()
}
