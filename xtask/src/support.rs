//! Writes the table in `docs/dialects.md` from what the dialects register.

use anyhow::{Context, Result};
use ods::OpKind;
use std::fs;
use std::path::PathBuf;

const HEADER: &str = "| Dialect | Ops | Custom syntax | Own rules | Rewrites |\n|---|--:|--:|--:|--:|\n";

fn page_path() -> PathBuf {
    crate::project_root().join("docs/dialects.md")
}

pub fn generate() -> Result<()> {
    Ok(fs::write(page_path(), fresh_page()?)?)
}

/// The table is the end of the page.
fn fresh_page() -> Result<String> {
    let page = fs::read_to_string(page_path())?;
    let (prose, _) = page.split_once(HEADER).context("docs/dialects.md has lost the header of its table")?;
    Ok(format!("{prose}{HEADER}{}", ods::built_in().dialect_names().filter_map(row).collect::<String>()))
}

fn row(dialect: &str) -> Option<String> {
    let dialects::Registry { syntax, hooks, rewrites } = pipelines::registry();
    let table = ods::built_in();
    let ops: Vec<&'static OpKind> = table.op_names(dialect).into_iter().filter_map(|name| table.lookup(name)).collect();
    let count = |holds: &dyn Fn(&'static OpKind) -> bool| ops.iter().filter(|&&op| holds(op)).count();
    let has_trait = |op: &OpKind, name| op.definition.as_ref().is_some_and(|def| def.has_trait(name));
    let read = count(&|op| syntax.reads(op));
    let verified = count(&|op| {
        !hooks.verifiers.ops.named(op.name).is_empty()
            || hooks.verifiers.traits.iter().any(|(name, _)| has_trait(op, name))
    });
    let rewritten =
        count(&|op| !hooks.folders.ops.named(op.name).is_empty() || !rewrites.patterns.named(op.name).is_empty());
    (!ops.is_empty()).then(|| format!("| `{dialect}` | {} | {read} | {verified} | {rewritten} |\n", ops.len()))
}

#[test]
fn the_table_of_dialects_is_fresh() {
    let page = fs::read_to_string(page_path()).unwrap();
    assert!(page == fresh_page().unwrap(), "docs/dialects.md is stale: run `cargo xtask dialects`");
}
