//! Standard output and standard error.
//!
//! A reader that closes its pipe, as `head` does, has read all that it wanted. The command still does the rest of its
//! work, so that every file is fixed and the exit status is true.

use std::io::{ErrorKind, Result, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static HAS_READER_LEFT: AtomicBool = AtomicBool::new(false);

/// How a command prints its results.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// For people
    Human,
    /// One object per line
    Json,
}

fn write(mut stream: impl Write, text: &str) -> Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            HAS_READER_LEFT.store(true, Relaxed);
            Ok(())
        }
        outcome => outcome,
    }
}

pub fn print(text: &str) -> Result<()> {
    write(std::io::stdout(), text)
}

pub fn complain(text: &str) -> Result<()> {
    write(std::io::stderr(), text)
}

/// A last line for standard error, unless a reader has had enough.
pub fn sum_up(line: &str) -> Result<()> {
    if HAS_READER_LEFT.load(Relaxed) { Ok(()) } else { complain(&format!("{line}\n")) }
}
