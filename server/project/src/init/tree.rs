//! The TableGen files of a tree, and the folders that each needs: as a build lists them, or else as their includes imply.

use super::compile_commands;
use crate::discovery::{has_extension, is_folder, walk};
use crate::headers::{find_checkout, is_mlir_headers};
use crate::parallel::{self, lock};
use crate::paths;
use crate::tablegen::files::{File, Files, Root};
use crate::tablegen::survey::{Candidate, Survey};
use crate::watch::Watched;
use anyhow::{Context, Result};
use ignore::DirEntry;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub struct Tree {
    pub folder: PathBuf,
    pub own_headers: Option<PathBuf>,
    compile_commands: Option<PathBuf>,
    /// The files that may be roots, each with the folders that are known to be searched for it.
    roots: Vec<Root>,
    /// Every file that an include may mean.
    includable: Vec<PathBuf>,
    /// Where MLIR's headers and sources lie. What they define is not the project's.
    mlir_copies: Vec<PathBuf>,
}

impl Tree {
    /// `given_includes` are the folders that the user has named already.
    pub fn read(folder: &Path, build: Option<&Path>, given_includes: &[PathBuf]) -> Result<Tree> {
        let folder = dunce::canonicalize(folder)?;
        let (includable, headers_in_tree) = walk_sources(&folder);

        // A checkout that Git ignores is not among those of the walk.
        let checkout = find_checkout(&folder, &mut Watched::default());
        let headers_in_tree = Vec::from_iter(checkout.into_iter().chain(headers_in_tree));
        let mlir_copies = headers_in_tree.iter().map(|headers| whole_copy(headers, &folder)).collect();

        let mut tree =
            Tree { folder, own_headers: None, compile_commands: None, roots: Vec::new(), includable, mlir_copies };
        tree.take_roots_from_build(build)?;
        if tree.roots.is_empty() {
            let files = tree.includable.iter().filter(|file| has_extension(file, &["td"]));
            tree.roots = files.map(|file| Root { file: file.clone(), includes: Vec::new() }).collect();
        }

        let built_with = tree.roots.iter().flat_map(|root| &root.includes);
        let mut folders = given_includes.iter().chain(built_with).chain(&headers_in_tree);
        tree.own_headers = folders.find(|folder| is_mlir_headers(folder)).cloned();

        for root in &mut tree.roots {
            root.includes.splice(0..0, given_includes.iter().cloned());
        }
        Ok(tree)
    }

    /// A build of another tree, or of this one before it was moved, lists none of our files.
    fn take_roots_from_build(&mut self, build: Option<&Path>) -> Result<()> {
        let lists = match build {
            Some(build) => vec![paths::absolute(build).join(compile_commands::NAME)],
            None => compile_commands::find(&self.folder),
        };

        for list in lists {
            let mut roots = compile_commands::read(&list).with_context(|| format!("cannot read {}", list.display()))?;
            roots.retain(|root| self.includable.binary_search(&root.file).is_ok());
            if !roots.is_empty() {
                self.roots = roots;
                self.compile_commands = Some(list);
                break;
            }
        }
        Ok(())
    }

    pub fn notes(&self) -> Vec<String> {
        let named = |path: &PathBuf| paths::relative(path, &self.folder);
        let build = self.compile_commands.iter().map(|list| format!("the TableGen files are those in {}", named(list)));
        let headers = self.own_headers.iter().map(|headers| format!("MLIR's headers are those in {}", named(headers)));

        build.chain(headers).collect()
    }

    /// MLIR's headers, and the folders in which a build has generated the parts that they lack.
    pub fn mlir_folders(&self) -> Vec<PathBuf> {
        let Some(headers) = &self.own_headers else { return Vec::new() };

        let mut folders = vec![headers.clone()];
        for folder in self.roots.iter().flat_map(|root| &root.includes) {
            if !folders.contains(folder) && folder.join("mlir/IR").is_dir() && !is_mlir_headers(folder) {
                folders.push(folder.clone());
            }
        }
        folders
    }

    pub fn survey(&self, files: &Files, installed_headers: Option<&Path>) -> Survey {
        let headers = Vec::from_iter(self.own_headers.as_deref().into_iter().chain(installed_headers));
        let candidates = parallel::map(&self.roots, |root| self.candidate(root, &headers, files));

        let foreign = Vec::from_iter(self.mlir_copies.iter().map(PathBuf::as_path).chain(headers));
        Survey::new(candidates, |file| !foreign.iter().any(|folder| file.starts_with(folder)))
    }

    /// The root with just the folders that it needs, and then the headers.
    fn candidate(&self, known: &Root, headers: &[&Path], files: &Files) -> Candidate {
        let mut searched: Vec<PathBuf> = known.search_path().map(Path::to_owned).collect();
        let mut is_needed = vec![false; searched.len()];
        let holds = |folder: &Path, name: &str| files.get(&folder.join(name));

        files.closure_by(&known.file, |name, includer| {
            if !searched.iter().any(|folder| holds(folder, name).is_some()) {
                searched.extend(self.folder_with(name, includer));
                is_needed.resize(searched.len(), false);
            }

            match searched.iter().position(|folder| holds(folder, name).is_some()) {
                Some(index) => {
                    is_needed[index] = true;
                    holds(&searched[index], name)
                }
                None => headers.iter().find_map(|folder| holds(folder, name)),
            }
        });

        // The first is the root's own folder.
        let needed = searched.into_iter().zip(is_needed).skip(1).filter(|(_, is_needed)| *is_needed);
        let mut includes = Vec::from_iter(needed.map(|(folder, _)| folder));
        includes.retain(|folder| !headers.contains(&folder.as_path()));
        includes.extend(headers.iter().map(|folder| folder.to_path_buf()));

        let root = Root { file: known.file.clone(), includes };
        Candidate { closure: files.closure(&root), root }
    }

    /// The folder from which `name` leads to a file of the tree, and to the nearest if there are several.
    fn folder_with(&self, name: &str, includer: &File) -> Option<PathBuf> {
        let beside = paths::folder_of(&includer.path);
        if beside.join(name).is_file() {
            return Some(beside.to_owned());
        }

        let name = Path::new(name);
        let file_name = name.file_name()?.as_encoded_bytes();
        let alike = self.includable.iter().filter(|file| file.as_os_str().as_encoded_bytes().ends_with(file_name));
        let matches = alike.filter(|file| file.ends_with(name));

        let nearest = matches.max_by_key(|file| paths::closeness(file, &includer.path))?;
        nearest.ancestors().nth(name.components().count()).map(Path::to_owned)
    }
}

/// The TableGen files in sorted order, and the folders of MLIR headers. Builds and copies of MLIR are not entered.
fn walk_sources(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let headers = Arc::new(Mutex::new(Vec::new()));
    let found_headers = headers.clone();

    let is_wanted = move |entry: &DirEntry| {
        let path = entry.path();
        if !is_folder(entry) {
            return has_extension(path, &["td"]) || path.to_string_lossy().ends_with(".td.inc");
        }

        let copy = [path.join("mlir/include"), path.to_owned()].into_iter().find(|folder| is_mlir_headers(folder));
        let is_source = copy.is_none() && !path.join("CMakeCache.txt").exists();
        lock(&found_headers).extend(copy);
        is_source
    };

    let entries = walk(folder, is_wanted).build().flatten();
    let mut files = Vec::from_iter(entries.map(DirEntry::into_path).filter(|path| path.is_file()));
    files.sort();

    (files, lock(&headers).clone())
}

/// The checkout of LLVM that the headers belong to, unless the project is that checkout or lies in it.
fn whole_copy(headers: &Path, project: &Path) -> PathBuf {
    let checkout = paths::folder_of(paths::folder_of(headers));
    let is_foreign = headers.ends_with("mlir/include") && !project.starts_with(checkout);

    if is_foreign { checkout.to_owned() } else { headers.to_owned() }
}
