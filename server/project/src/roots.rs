//! The TableGen files and include folders that the command line and the configuration name.

use crate::config::Config;
use crate::discovery::{Expansion, expand};
use crate::headers::{find_checkout, is_mlir_headers};
use crate::paths;
use crate::problem::Problem;
use crate::project::Options;
use crate::tablegen::files::Root;
use crate::watch::Watched;
use ir::Code;
use std::path::{Path, PathBuf};

#[derive(Hash)]
pub struct NamedRoot {
    pub root: Root,
    /// A glob also matches fragments of other roots, and files that define nothing.
    pub is_from_glob: bool,
}

#[derive(Hash)]
pub struct Roots {
    /// Where two define one name, the first wins.
    pub all: Vec<NamedRoot>,
    /// The folders that every root searches.
    pub includes: Vec<PathBuf>,
    pub own_headers: Option<PathBuf>,
}

impl Roots {
    pub fn new(
        config: Option<&Config>,
        options: &Options,
        watched: &mut Watched,
        problems: &mut Vec<Problem>,
    ) -> Roots {
        let flagged_includes = Vec::from_iter(options.includes.iter().map(|folder| paths::absolute(folder)));

        let mut includes = Vec::new();
        if let Some(config) = config {
            let patterns = config.includes().iter().map(|pattern| pattern.get_ref());
            includes = expand_folders(config.folder(), patterns, watched);
        }
        includes.extend(flagged_includes.iter().cloned());

        let mut own_headers = includes.iter().find(|folder| is_mlir_headers(folder)).cloned();
        if let Some(config) = config {
            if own_headers.is_none() {
                own_headers = find_checkout(config.folder(), watched);
                includes.extend(own_headers.clone());
            }
            includes.push(config.folder().to_owned());
        }

        let mut roots = Roots { all: Vec::new(), includes, own_headers };
        for file in &options.files {
            roots.add(paths::absolute(file), &flagged_includes, false);
        }
        if let Some(config) = config {
            roots.add_configured(config, watched, problems);
        }
        roots
    }

    fn add_configured(&mut self, config: &Config, watched: &mut Watched, problems: &mut Vec<Problem>) {
        for entry in config.dialects() {
            let pattern = entry.get_ref().pattern();
            let own_includes = expand_folders(config.folder(), entry.get_ref().includes().iter(), watched);

            let expansion = expand(config.folder(), pattern, watched);
            let is_from_glob = matches!(expansion, Expansion::Matches(_));
            let mut files = expansion.into_paths();
            files.iter().for_each(|file| watched.add(file));
            files.retain(|file| file.is_file());

            if files.is_empty() {
                let message = format!("`{pattern}` names no file");
                problems.push(Problem::new(Code::Configuration, config.place_of(entry), message));
            }
            for file in files {
                self.add(file, &own_includes, is_from_glob);
            }
        }
    }

    fn add(&mut self, file: PathBuf, own_includes: &[PathBuf], is_from_glob: bool) {
        let root = Root { file, includes: [own_includes, &self.includes].concat() };

        match self.all.iter_mut().find(|known| known.root == root) {
            Some(known) => known.is_from_glob &= is_from_glob,
            None => self.all.push(NamedRoot { root, is_from_glob }),
        }
    }

    /// Adds the last place to look, once it is known which TableGen runs.
    pub fn fall_back_on(&mut self, installed_headers: &Path) {
        for named in &mut self.all {
            named.root.includes.push(installed_headers.to_owned());
        }
    }
}

/// A plain path stays even if it does not exist, since a build may yet make it.
fn expand_folders<'a>(base: &Path, patterns: impl Iterator<Item = &'a String>, watched: &mut Watched) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for pattern in patterns {
        match expand(base, pattern, watched) {
            Expansion::Path(folder) => folders.push(folder),
            Expansion::Matches(paths) => folders.extend(paths.into_iter().filter(|path| path.is_dir())),
        }
    }
    folders
}
