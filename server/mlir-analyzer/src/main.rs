//! The binary: a language server by default, and the commands in `cli`.

mod cli;
mod lsp;
mod memory;

use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    memory::set_up();
    let worker = std::thread::Builder::new().stack_size(ir::limits::STACK_BYTES).spawn(cli::run);
    match worker.map_err(anyhow::Error::from).map(|worker| worker.join()) {
        Ok(Ok(Ok(code))) => code,
        Ok(Ok(Err(error))) | Err(error) => {
            // There is nowhere else to report that standard error is closed.
            writeln!(std::io::stderr(), "error: {error:#}").ok();
            ExitCode::from(2)
        }
        Ok(Err(_panic)) => ExitCode::from(101),
    }
}
