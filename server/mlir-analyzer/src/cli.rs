//! The command line.

mod check;
mod input;
mod opt;
mod pipeline;
mod report;

use clap::{Parser, Subcommand};
use std::ffi::OsString;
use std::process::ExitCode;

/// A language server for MLIR. Without a command it speaks LSP on standard input and output.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report the diagnostics of files and folders
    Check(check::Check),
    /// Run passes in order and print the result as mlir-opt does
    Opt(opt::Opt),
}

/// LLVM's tools take long flags with one dash too, and test files are written that way.
fn with_two_dashes(argument: OsString) -> OsString {
    let is_long = |text: &&str| {
        text.len() > 3 && text.starts_with('-') && text.as_bytes()[1..3].iter().all(u8::is_ascii_lowercase)
    };
    argument.to_str().filter(is_long).map(|flag| format!("-{flag}").into()).unwrap_or(argument)
}

pub fn run() -> anyhow::Result<ExitCode> {
    let succeeded = match Arguments::parse_from(std::env::args_os().map(with_two_dashes)).command {
        Command::Check(check) => return check.run(),
        Command::Opt(opt) => opt.run()?,
    };
    Ok(ExitCode::from(u8::from(!succeeded)))
}
