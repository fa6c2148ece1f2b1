//! Reads and writes a file of bytecode as text, through the user's compiler.

use super::Server;
use super::compiler::run_compiler;
use super::dialects::file_path;
use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::Uri;

#[derive(Deserialize)]
pub struct ReadParams {
    uri: Uri,
}

#[derive(Deserialize)]
pub struct WriteParams {
    uri: Uri,
    text: String,
}

#[derive(Serialize)]
pub struct Text {
    text: String,
}

fn path_of(uri: &Uri) -> Result<PathBuf> {
    file_path(uri).ok_or_else(|| Error::invalid_params(format!("{} is no file", uri.as_str())))
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    ensure!(path.metadata()?.len() <= ir::limits::FILE_BYTES as u64, "it is larger than the limit");

    let bytes = std::fs::read(path)?;
    ensure!(toolchain::is_bytecode(&bytes), "it is not MLIR bytecode");
    Ok(bytes)
}

impl Server {
    pub async fn read_bytecode(&self, params: ReadParams) -> Result<Text> {
        let path = path_of(&params.uri)?;
        let compiler = self.required_compiler(&params.uri).await?;

        let reading = run_compiler(compiler, move |compiler| {
            let text = read(&path).and_then(|bytes| compiler.bytecode_as_text(bytes));
            text.with_context(|| format!("cannot open {}", path.display()))
        });
        Ok(Text { text: self.with_progress("Reading bytecode", reading).await? })
    }

    /// The file is touched only once the compiler has succeeded.
    pub async fn write_bytecode(&self, params: WriteParams) -> Result<()> {
        let path = path_of(&params.uri)?;
        let compiler = self.required_compiler(&params.uri).await?;

        let writing = run_compiler(compiler, move |compiler| {
            let bytecode = compiler.text_as_bytecode(&params.text, &read(&path).unwrap_or_default());
            crate::cli::save::save(&path, bytecode.with_context(|| format!("{} is left as it was", path.display()))?)
        });
        self.with_progress("Writing bytecode", writing).await
    }
}
