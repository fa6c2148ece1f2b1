//! The binary: a language server by default, and the commands in `cli`.

mod cli;
mod lsp;
mod memory;
mod user_dialects;

use std::io::ErrorKind;
use std::process::ExitCode;

fn main() -> ExitCode {
    memory::share_with_tree_sitter();
    let worker = std::thread::Builder::new().stack_size(ir::limits::STACK_BYTES).spawn(cli::run);
    match worker.map_err(anyhow::Error::from).map(|worker| worker.join()) {
        Ok(Ok(Ok(code))) => code,
        Ok(Ok(Err(error))) | Err(error) => {
            // Whoever closed the pipe has read all it wanted.
            if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
                return ExitCode::SUCCESS;
            }
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
        Ok(Err(_panic)) => ExitCode::from(101),
    }
}
