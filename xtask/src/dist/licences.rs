//! Gathers the licences of what others wrote and our packages hold, from the sources that are built.

use super::{EXTENSION, NAME, NPM};
use crate::output_of;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// For what no package manager knows of: the op tables and Rust's standard library.
const NOTICE: &str = include_str!("notice.txt");

const LICENCE_NAME_STARTS: [&str; 6] = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];

struct Package {
    title: String,
    folder: PathBuf,
}

impl Package {
    /// Cargo's metadata and npm's manifests have the same names for these fields.
    fn new(manifest: &Value, folder: &Path) -> Package {
        let field = |name: &str| manifest[name].as_str().unwrap_or_default();
        let repository = manifest["repository"]["url"].as_str().unwrap_or(field("repository"));

        let title = format!("{} {} ({}) {repository}", field("name"), field("version"), field("license"));
        Package { title: title.trim_end().to_owned(), folder: folder.to_owned() }
    }

    /// From its subfolders too, since C code that a crate bundles has licences of its own.
    fn licence_texts(&self) -> Result<BTreeSet<String>> {
        let mut walk = ignore::WalkBuilder::new(&self.folder);
        walk.standard_filters(false).filter_entry(|entry| entry.file_name() != "node_modules");

        let mut texts = BTreeSet::new();
        for entry in walk.build() {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_uppercase();
            if entry.path().is_file() && LICENCE_NAME_STARTS.iter().any(|start| name.starts_with(start)) {
                texts.insert(String::from_utf8_lossy(&fs::read(entry.path())?).trim_end().replace("\r\n", "\n"));
            }
        }

        ensure!(!texts.is_empty(), "{} comes without the text of its licence", self.title);
        Ok(texts)
    }
}

/// Each text once, under the packages that have it.
fn listing(packages: &[Package]) -> Result<String> {
    let mut holders: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for package in packages {
        for text in package.licence_texts()? {
            holders.entry(text).or_default().insert(&package.title);
        }
    }

    let rule = "=".repeat(80);
    let section = |(text, titles)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", ir::join(titles, "\n"));
    Ok(holders.into_iter().map(section).collect())
}

/// `workspace` is Cargo's metadata.
pub fn of_binary(workspace: &Value) -> Result<String> {
    // The metadata also has what only tests and build scripts use.
    let tree = output_of(".", &["cargo", "tree", "--package", NAME, "--edges=normal,no-proc-macro", "--prefix=none"])?;
    let linked: BTreeSet<(&str, &str)> =
        tree.lines().filter_map(|line| line.trim_end_matches(" (*)").split_once(" v")).collect();

    let mut packages = Vec::new();
    for package in workspace["packages"].as_array().context("Cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let is_ours = package["source"].is_null();

        if !is_ours && linked.contains(&(field("name"), field("version"))) {
            let folder = Path::new(field("manifest_path")).parent().context("a crate has no folder")?;
            packages.push(Package::new(package, folder));
        }
    }

    ensure!(!packages.is_empty(), "`cargo tree` lists no crate that Cargo's metadata has");
    Ok(NOTICE.to_owned() + &listing(&packages)?)
}

/// The npm packages that are bundled into the extension's scripts.
pub fn of_extension() -> Result<String> {
    let folders = output_of(EXTENSION, &[NPM, "ls", "--omit=dev", "--all", "--parseable"])?;

    // The first is the extension itself.
    let mut packages = Vec::new();
    for folder in folders.lines().skip(1).map(Path::new) {
        let manifest = serde_json::from_slice(&fs::read(folder.join("package.json"))?)?;
        packages.push(Package::new(&manifest, folder));
    }
    listing(&packages)
}
