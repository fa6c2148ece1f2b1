//! Finds the builds of the project that a file is in, and the programs in them. Nothing is run here.

use project::runner;
use std::cmp::Reverse;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

/// A folder with one of these is the top of a project, or of a part that is built on its own.
const ROOT_MARKS: [&str; 5] = [".git", project::CONFIG_NAME, "CMakeLists.txt", "MODULE.bazel", "WORKSPACE"];
const BUILD_NAME_STARTS: [&str; 3] = ["build", "cmake-build", "bazel-bin"];
/// Where a build has its programs.
const PROGRAM_FOLDERS: [&str; 5] = ["bin", "tools", "llvm-project/bin", "Release/bin", "Debug/bin"];

#[derive(Clone, Default)]
pub struct Builds {
    /// The file's projects, innermost first.
    pub(crate) roots: Vec<PathBuf>,
    /// The likeliest first.
    pub(crate) folders: Vec<PathBuf>,
    /// Searched for programs before the builds.
    first_folder: Option<PathBuf>,
}

/// The folders in `parent` whose name starts in one of these ways, the latest first.
fn subfolders(parent: &Path, name_starts: &[&str]) -> Vec<PathBuf> {
    let entries = parent.read_dir().into_iter().flatten().flatten();
    let named =
        entries.filter(|entry| name_starts.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)));

    let mut found: Vec<PathBuf> = named.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    found.sort_by_key(|path| (Reverse(path.metadata().and_then(|metadata| metadata.modified()).ok()), path.clone()));
    found
}

fn builds_of(root: &Path) -> Vec<PathBuf> {
    let mut builds = subfolders(root, &BUILD_NAME_STARTS);

    // A build through `pip` has a folder for each Python.
    for parent in ["build", "python/build"] {
        builds.extend(subfolders(&root.join(parent), &["cmake."]));
    }

    let name = root.file_name().unwrap_or_default().to_string_lossy();
    builds.extend(Some(root.with_file_name(format!("{name}-build"))).filter(|beside| beside.is_dir()));
    builds
}

/// Distributions install `FileCheck-22` and the like. This is the newest of those.
fn with_version(name: &str) -> Option<PathBuf> {
    let version = |program: &Path| {
        let stem = program.file_name()?.to_str()?.strip_suffix(EXE_SUFFIX)?;
        stem.strip_prefix(name)?.strip_prefix('-')?.parse::<u32>().ok()
    };

    let folders = runner::program_folders().into_iter().filter_map(|folder| folder.read_dir().ok());
    let releases = folders.flatten().flatten().filter_map(|entry| Some((version(&entry.path())?, entry.path())));
    releases.min_by_key(|(version, _)| Reverse(*version)).map(|(_, program)| program)
}

impl Builds {
    /// `file` is absolute. The folders of the workspace count as roots, and a `chosen` build is the only one.
    pub fn around(file: &Path, workspace: &[PathBuf], chosen: Option<&Path>) -> Builds {
        let is_root = |folder: &&Path| {
            workspace.iter().any(|own| own == folder) || ROOT_MARKS.iter().any(|mark| folder.join(mark).exists())
        };
        let roots: Vec<PathBuf> = file.ancestors().skip(1).filter(is_root).map(Path::to_owned).collect();

        let found = || roots.iter().flat_map(|root| builds_of(root)).collect();
        let folders = chosen.map_or_else(found, |chosen| vec![chosen.to_owned()]);
        Builds { roots, folders, first_folder: None }
    }

    /// Lets the programs beside the user's compiler come first.
    pub fn preferring(self, compiler: Option<&Path>) -> Builds {
        let real = compiler.and_then(|program| dunce::canonicalize(program).ok());
        Builds { first_folder: real.and_then(|program| program.parent().map(Path::to_owned)), ..self }
    }

    pub(crate) fn program_folders(&self) -> Vec<PathBuf> {
        let in_builds = self.folders.iter().flat_map(|build| PROGRAM_FOLDERS.map(|folder| build.join(folder)));
        self.first_folder.iter().cloned().chain(in_builds.filter(|folder| folder.is_dir())).collect()
    }

    /// In a build, or else on `PATH`, there also with a version after its name.
    pub fn find_program(&self, name: &str) -> Option<PathBuf> {
        if name.contains(['/', '\\']) {
            return None;
        }

        let file_name = format!("{name}{EXE_SUFFIX}");
        let folders = self.program_folders().into_iter().chain(runner::program_folders());
        folders.map(|folder| folder.join(&file_name)).find(|program| program.is_file()).or_else(|| with_version(name))
    }
}
