//! `mlir-analyzer` without a command. It takes the flags that editors pass to `mlir-lsp-server`.

use std::process::ExitCode;
use tracing::Level;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Log {
    Error,
    Info,
    Verbose,
}

#[derive(clap::Args)]
pub struct Serve {
    /// How much to log to standard error
    #[arg(long, value_enum, default_value = "error")]
    log: Log,
    /// Accepted for editors that pass it; the server always uses standard input and output
    #[arg(long)]
    stdio: bool,
    /// Accepted for editors that pass it; the server ends when the editor closes its input
    #[arg(long = "clientProcessId", value_name = "PID")]
    client_process_id: Option<u32>,
    /// Accepted as by mlir-lsp-server; messages are never indented
    #[arg(long)]
    pretty: bool,
    /// Accepted as by mlir-lsp-server
    #[arg(long, value_parser = ["standard"])]
    input_style: Option<String>,
}

impl Serve {
    pub fn run(&self, projects: project::Projects) -> anyhow::Result<ExitCode> {
        let level = match self.log {
            Log::Error => Level::ERROR,
            Log::Info => Level::INFO,
            Log::Verbose => Level::DEBUG,
        };
        tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(level).init();
        crate::lsp::serve(projects)
    }
}
