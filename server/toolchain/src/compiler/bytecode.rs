//! Turns bytecode into text and back.

use super::Compiler;
use anyhow::{Result, ensure};

const MAGIC: &[u8] = b"ML\xefR";

pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The version follows the magic number. A number below 128 takes one byte, whose lowest bit is set.
fn version(bytecode: &[u8]) -> Option<u8> {
    let byte = *bytecode.strip_prefix(MAGIC)?.first()?;
    (byte & 1 == 1).then_some(byte >> 1)
}

impl Compiler {
    /// With its locations, so that writing the text back loses none.
    pub fn bytecode_as_text(&self, bytecode: Vec<u8>) -> Result<String> {
        let text = self.output(&["--allow-unregistered-dialect", "--mlir-print-debuginfo"], bytecode)?;
        let text = String::from_utf8(text).ok().filter(|text| !text.trim().is_empty());

        text.ok_or_else(|| anyhow::anyhow!("{} has printed no text", self.program.display()))
    }

    /// In the version of the format that `old` has, since its reader may know no newer one.
    pub fn text_as_bytecode(&self, text: &str, old: &[u8]) -> Result<Vec<u8>> {
        let version = version(old).map(|version| format!("--emit-bytecode-version={version}"));
        let flags: Vec<&str> =
            ["--allow-unregistered-dialect", "--emit-bytecode"].into_iter().chain(version.as_deref()).collect();

        let bytecode = self.output(&flags, text.trim_start_matches('\u{feff}').into())?;
        ensure!(is_bytecode(&bytecode), "{} has printed no bytecode", self.program.display());
        Ok(bytecode)
    }
}
