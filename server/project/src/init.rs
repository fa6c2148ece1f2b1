//! Sets a tree up: finds its dialects' roots and include folders, and gives the text of its `mlir-analyzer.toml`.

mod compile_commands;
mod text;
mod tree;

use crate::config::{CONFIG_NAME, Config};
use crate::headers::is_built_in_release;
use crate::mentions::DialectNames;
use crate::project::Options;
use crate::roots::Roots;
use crate::tablegen::files::{Files, Root};
use crate::tablegen::loader::Loader;
use crate::tablegen::program::Tblgen;
use crate::watch::Watched;
use crate::{parallel, paths};
use anyhow::{Context, Result, anyhow, ensure};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tree::Tree;

/// What `init` would write. Nothing is written yet.
pub struct Proposal {
    pub path: PathBuf,
    /// Whether there is such a file already. All that is in it stays.
    pub is_update: bool,
    /// The whole file, or `None` if there is nothing to add.
    pub text: Option<String>,
    /// Which build and which MLIR headers were found.
    pub notes: Vec<String>,
    /// What had to be left out, and why.
    pub warnings: Vec<String>,
    /// A sentence to show once the text is written.
    pub summary: String,
}

/// The dialects that `propose` would look at. This runs no program.
pub fn defined_dialects(folder: &Path) -> DialectNames {
    let Ok(tree) = Tree::read(folder, None, &[]) else { return DialectNames::new() };
    tree.survey(&Files::default(), None).dialects().cloned().collect()
}

/// Runs TableGen on each root that it lists. `build` is the folder of a build, where that is not found by itself.
pub fn propose(folder: &Path, build: Option<&Path>, options: &Options) -> Result<Proposal> {
    let folder = dunce::canonicalize(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());

    let path = folder.join(CONFIG_NAME);
    let config = path.exists().then(|| Config::read(&path)).transpose().map_err(|problem| anyhow!("{problem}"))?;

    let tblgen = Tblgen::find(options.tblgen.as_deref())?;
    let mut configured = Roots::new(config.as_ref(), &Options::default(), &mut Watched::default(), &mut Vec::new());
    configured.fall_back_on(&tblgen.installed_headers);

    let flagged_includes = options.includes.iter().map(|folder| paths::absolute(folder));
    let given_includes = Vec::from_iter(configured.includes.iter().cloned().chain(flagged_includes));
    let mut tree = Tree::read(&folder, build, &given_includes)?;
    tree.own_headers.take_if(|headers| *headers == tblgen.installed_headers && is_built_in_release(headers));
    let loader = Loader::new(tblgen, tree.own_headers.clone());

    let mut warnings = Vec::new();
    let mut found = find_roots(&tree, &loader, &mut warnings);

    // A file that is listed but does not load may only lack its include folders.
    found.retain(|root| !listed_with(root, &configured, &loader).any(|listed| loader.load(listed).is_ok()));
    let includes = common_includes(&found, &tree, &loader, &configured.includes);
    found.retain(|root| listed_with(root, &configured, &loader).next().is_none());

    let entries = Vec::from_iter(found.iter().map(|root| entry_for(root, &includes, &tree, &loader)));
    let new_includes = includes.iter().filter(|&include| !configured.includes.contains(include));
    let new_includes = Vec::from_iter(new_includes.map(|include| paths::relative(include, &folder)));

    let has_news = !entries.is_empty() || !new_includes.is_empty();
    Ok(Proposal {
        text: has_news.then(|| text::with_additions(config.as_ref(), &entries, &new_includes)),
        summary: summary(&path, config.is_some(), entries.len(), new_includes.len()),
        is_update: config.is_some(),
        notes: tree.notes(),
        warnings,
        path,
    })
}

fn summary(path: &Path, is_update: bool, file_count: usize, folder_count: usize) -> String {
    let files = ir::counted(file_count, "TableGen file");
    let folders = ir::counted(folder_count, "include folder");

    match (is_update, file_count + folder_count) {
        (false, 0) => format!("Found no dialect to load in {}.", paths::folder_of(path).display()),
        (true, 0) => format!("Found nothing to add to {}.", path.display()),
        (false, _) => format!("Wrote {}, with {files} and {folders}.", path.display()),
        (true, _) => format!("Added {files} and {folders} to {}.", path.display()),
    }
}

/// The roots that load, in the order of their paths.
fn find_roots(tree: &Tree, loader: &Loader, warnings: &mut Vec<String>) -> Vec<Root> {
    let survey = tree.survey(&loader.files, Some(&loader.tblgen.installed_headers));
    let dialects = Vec::from_iter(survey.dialects());
    let choices = parallel::map(&dialects, |dialect| survey.choose_roots(dialect, loader));

    if let Some(failure) = loader.header_failure() {
        warnings.push(loader.tblgen.header_fallback_message(&failure.describe(&tree.folder)));
    }

    let mut roots = BTreeMap::new();
    for (dialect, choice) in dialects.iter().zip(choices) {
        let loss = if choice.roots.is_empty() { "all" } else { "part" };
        for (file, failure) in &choice.failures {
            let file = paths::relative(file, &tree.folder);
            warnings.push(format!(
                "left out {file}, and with it {loss} of `{dialect}`: {}",
                failure.describe(&tree.folder)
            ));
        }
        roots.extend(choice.roots.into_iter().map(|(root, _)| (root.file.clone(), root)));
    }
    roots.into_values().collect()
}

/// The roots of the configuration that are the same file, or include it.
fn listed_with<'a>(root: &Root, configured: &'a Roots, loader: &Loader) -> impl Iterator<Item = &'a Root> {
    let listed = configured.all.iter().map(|named| &named.root);
    listed.filter(|listed| loader.files.closure(listed).iter().any(|file| file.path == root.file))
}

/// The configured folders, then those that the most roots need, and last MLIR's own.
fn common_includes(roots: &[Root], tree: &Tree, loader: &Loader, configured: &[PathBuf]) -> Vec<PathBuf> {
    let mut user_counts: BTreeMap<&PathBuf, usize> = BTreeMap::new();
    for folder in roots.iter().flat_map(|root| &root.includes) {
        *user_counts.entry(folder).or_default() += 1;
    }

    let mlir_folders = tree.mlir_folders();
    let is_mlirs = |folder: &PathBuf| mlir_folders.contains(folder) || *folder == loader.tblgen.installed_headers;
    let mut needed = Vec::from_iter(user_counts.keys().copied().filter(|folder| !is_mlirs(folder)));
    needed.sort_by_key(|folder| Reverse(user_counts[folder]));

    let mut includes = configured.to_vec();
    for folder in needed.into_iter().chain(&mlir_folders) {
        if !includes.contains(folder) {
            includes.push(folder.clone());
        }
    }
    includes
}

/// A root keeps folders of its own if the common ones would give it other files, as when two parts of a tree both have
/// an `include/Dialect/Base.td`.
fn entry_for(root: &Root, common_includes: &[PathBuf], tree: &Tree, loader: &Loader) -> text::Entry {
    let installed = &loader.tblgen.installed_headers;
    let files_of = |root: &Root| Vec::from_iter(loader.files.closure(root).iter().map(|file| file.path.clone()));

    let includes = common_includes.iter().chain([installed]).cloned().collect();
    let fits = files_of(&Root { file: root.file.clone(), includes }) == files_of(root);

    let own_includes = root.includes.iter().filter(|&folder| !fits && folder != installed);
    text::Entry {
        file: paths::relative(&root.file, &tree.folder),
        includes: own_includes.map(|folder| paths::relative(folder, &tree.folder)).collect(),
    }
}
