//! Regenerates the tree-sitter parsers.

use anyhow::Result;

pub fn generate() -> Result<()> {
    for folder in ["grammar", "grammar/tokens"] {
        crate::run(folder, &["tree-sitter", "generate"])?;
        crate::run(folder, &["tree-sitter", "test"])?;
    }
    Ok(())
}
