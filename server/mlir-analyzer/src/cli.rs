//! The command line.

mod batch;
mod check;
mod compiler;
mod completions;
mod diff;
mod fix;
mod fmt;
mod graph;
mod in_place;
mod init;
pub mod input;
mod interrupt;
mod log;
mod opt;
mod output;
mod pass_options;
mod pass_pipeline;
mod pipeline;
mod progress;
mod report;
mod run;
pub mod save;
mod serve;
mod stats;
mod status;
mod test;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use project::Projects;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

/// A language server for MLIR. Without a command it speaks LSP on standard input and output.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
    #[command(flatten)]
    dialects: DialectFlags,
}

#[derive(clap::Args)]
struct DialectFlags {
    /// Add the ops, types and attributes of a TableGen file
    #[arg(long = "dialect", value_name = "FILE.td", global = true)]
    files: Vec<PathBuf>,
    /// Where TableGen looks for included files
    #[arg(short = 'I', value_name = "DIR", global = true)]
    includes: Vec<PathBuf>,
    /// The llvm-tblgen to run; by default the newest on PATH
    #[arg(long, value_name = "PROGRAM", global = true)]
    tblgen: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Report the diagnostics of files and folders
    Check(check::Check),
    /// Run passes in order and print the result as mlir-opt does
    Opt(opt::Opt),
    /// Run passes on files in place, keeping names, comments and layout
    Fix(fix::Fix),
    /// Fix the indentation and spacing of files
    Fmt(fmt::Fmt),
    /// Run the RUN lines of test files, or rewrite their checks
    Test(test::TestCommand),
    /// List the passes in a pass log, follow an op through them, or extract a dump
    Log(log::PassLog),
    /// Compare two dumps or two files, ignoring the names of values and blocks
    Diff(diff::Compare),
    /// Count each function's ops, parameters, live bytes and floating-point operations
    Stats(stats::Stats),
    /// Print the data flow of functions as DOT
    Graph(graph::Graph),
    /// Evaluate a function and print its results
    Run(run::Run),
    /// Find the dialects that a project defines, and list them in its mlir-analyzer.toml
    Init(init::Init),
    /// List the dialects that are loaded, and where each comes from
    Status(status::Status),
    /// Print the script that completes these commands in a shell
    Completions(completions::Completions),
}

/// LLVM's tools take long flags with one dash too, and test files are written that way.
fn with_two_dashes(argument: OsString) -> OsString {
    let is_long = |text: &&str| {
        text.len() > 3 && text.starts_with('-') && text.as_bytes()[1..3].iter().all(u8::is_ascii_lowercase)
    };
    argument.to_str().filter(is_long).map(|flag| format!("-{flag}").into()).unwrap_or(argument)
}

pub fn run() -> anyhow::Result<ExitCode> {
    let command = Arguments::command().mut_subcommand("opt", opt::with_truth_values);
    let matches = command.get_matches_from(std::env::args_os().map(with_two_dashes));
    let arguments = Arguments::from_arg_matches(&matches)?;

    let DialectFlags { files, includes, tblgen } = arguments.dialects;
    let projects = Projects::new(project::Options { files, includes, tblgen });

    interrupt::install_handlers();
    match arguments.command {
        None => arguments.serve.run(projects),
        Some(Command::Check(check)) => check.run(&projects),
        Some(Command::Opt(opt)) => Ok(ExitCode::from(u8::from(!opt.run(&projects)?))),
        Some(Command::Fix(fix)) => fix.run(&projects),
        Some(Command::Fmt(fmt)) => fmt.run(&projects),
        Some(Command::Test(test)) => test.run(&projects),
        Some(Command::Log(log)) => log.run(&projects),
        Some(Command::Diff(diff)) => diff.run(&projects),
        Some(Command::Stats(stats)) => stats.run(&projects),
        Some(Command::Graph(graph)) => graph.run(&projects),
        Some(Command::Run(run)) => run.run(&projects),
        Some(Command::Init(init)) => init.run(&projects.options(None)),
        Some(Command::Status(status)) => status.run(&projects),
        Some(Command::Completions(completions)) => completions.run(Arguments::command()),
    }
}
