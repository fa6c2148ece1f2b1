//! The compiler of `check --opt`, as the files of one command share it.

use super::{input, output};
use anyhow::Result;
use ide::Document;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use toolchain::Compiler;

/// Without a compiler, or with one that fails, the files are still checked.
pub struct SharedCompiler {
    compiler: Option<Compiler>,
    has_failed: AtomicBool,
    /// It hangs, or is no compiler. Every other file would get the same message.
    is_given_up: AtomicBool,
}

impl SharedCompiler {
    pub fn new(name: Option<&Path>) -> Result<SharedCompiler> {
        let found = name.map(Compiler::find).transpose();
        if let Err(error) = &found {
            output::complain(&format!("error: {error:#}\n"))?;
        }

        let has_failed = AtomicBool::new(found.is_err());
        Ok(SharedCompiler { compiler: found.unwrap_or_default(), has_failed, is_given_up: AtomicBool::new(false) })
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(SeqCst)
    }

    /// Anything but bytecode stays as it is.
    pub fn as_text(&self, bytes: Vec<u8>) -> Result<Vec<u8>> {
        match &self.compiler {
            Some(compiler) if toolchain::is_bytecode(&bytes) => Ok(compiler.bytecode_as_text(bytes)?.into_bytes()),
            _ => Ok(bytes),
        }
    }

    /// Gives the document the compiler's verdict, and returns what there is to complain of.
    pub fn judge(&self, path: &Path, text: &str, document: &mut Document) -> String {
        let Some(compiler) = self.compiler.as_ref().filter(|_| !self.is_given_up.load(SeqCst)) else {
            return String::new();
        };

        // The dump of one function lacks the symbols around it, so the compiler would refuse valid IR.
        if document.is_log() {
            return String::new();
        }

        let failure = match compiler.judge(text, document.chunk_ranges(), false) {
            Ok(judgement) => {
                document.set_verdict(&compiler.name(), judgement.chunks);
                judgement.crash
            }
            Err(error) => Some(error).filter(|_| !self.is_given_up.swap(true, SeqCst)),
        };

        self.has_failed.fetch_or(failure.is_some(), SeqCst);
        failure.map_or(String::new(), |error| format!("error: {}: {error:#}\n", input::display_name(path)))
    }
}
