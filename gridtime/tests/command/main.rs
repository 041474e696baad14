//! The `gridtime` command, as scripts and people meet it.
#![cfg(feature = "cli")]

mod files;
mod lakes;
mod pairs;
mod pictures;
mod robots;
mod solving;
#[cfg(unix)]
mod writing;

use snapbox::cmd::Command;

const GRIDTIME: &str = env!("CARGO_BIN_EXE_gridtime");

fn gridtime(arguments: &str, input: &str) -> Command {
    Command::new(GRIDTIME).args(arguments.split(' ')).stdin(input)
}
