//! Finds and runs `llvm-tblgen`.

use super::files::Root;
use crate::paths;
use crate::problem::Place;
use crate::runner::{self, Invocation};
use crate::watch::{Stamp, stamp};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

const NAME: &str = "llvm-tblgen";
/// The largest upstream dialects dump some tens of megabytes.
const OUTPUT_LIMIT: usize = 1 << 30;

#[derive(Clone, Hash)]
pub struct Tblgen {
    pub path: PathBuf,
    /// Where its installation has MLIR's own files, if it has them.
    pub installed_headers: PathBuf,
    /// Another build may give other records.
    build: Stamp,
}

/// Why a root gave no records.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// Where TableGen found an error. Without one, the run itself failed, and another may succeed.
    pub place: Option<Place>,
    pub cause: String,
}

impl Failure {
    /// With its place, as seen from the folder `base`.
    pub fn describe(&self, base: &Path) -> String {
        match &self.place {
            Some(place) => format!("{}:{}: {}", paths::relative(&place.file, base), place.line, self.cause),
            None => self.cause.clone(),
        }
    }
}

impl Tblgen {
    /// The program that the user has named, or else the newest on `PATH`.
    pub fn find(named: Option<&Path>) -> Result<Tblgen> {
        let found = named.map_or_else(newest_on_path, runner::find_program);
        let path = found.with_context(|| {
            let name = named.unwrap_or(NAME.as_ref()).display();
            format!("cannot find `{name}`; install it, or name it with `--tblgen` or the setting `tblgen.path`")
        })?;

        let program = dunce::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let prefix = paths::folder_of(paths::folder_of(&program));
        Ok(Tblgen { installed_headers: prefix.join("include"), build: stamp(&path), path })
    }

    pub fn header_fallback_message(&self, cause: &str) -> String {
        format!(
            "{} cannot read the project's MLIR headers, so those in {} stand in: {cause}; name the `{NAME}` of that \
             MLIR with `--tblgen` or the setting `tblgen.path`",
            self.path.display(),
            self.installed_headers.display(),
        )
    }

    pub fn dump_records(&self, root: &Root) -> Result<serde_json::Value, Failure> {
        let failed = |cause: String| Failure { place: None, cause: format!("{} {cause}", self.path.display()) };

        // TableGen looks for an include in its working directory first, so that must be the start of the search path.
        let directory = paths::folder_of(&root.file);
        let mut invocation = Invocation { output_limit: OUTPUT_LIMIT, ..Invocation::new(&self.path, directory) };
        invocation.arguments = vec!["--dump-json".into(), root.file.clone().into()];
        for folder in root.search_path() {
            invocation.arguments.extend(["-I".into(), folder.into()]);
        }

        let finished = invocation.run().map_err(|error| failed(error.to_string()))?;
        if finished.status.success() {
            return serde_json::from_slice(&finished.stdout)
                .map_err(|error| failed(format!("gave no records: {error}")));
        }

        let complaints = String::from_utf8_lossy(&finished.stderr);
        let located = complaints.lines().find_map(|line| located_error(line, directory));
        let first_line = complaints.lines().next().map_or(finished.status.to_string(), str::to_owned);
        Err(located.unwrap_or_else(|| failed(format!("failed: {first_line}"))))
    }
}

/// Reads `FILE:LINE:COLUMN: error: CAUSE`.
fn located_error(complaint: &str, directory: &Path) -> Option<Failure> {
    let (location, cause) = complaint.split_once(": error: ")?;
    let (location, column) = location.rsplit_once(':')?;
    let (file, line) = location.rsplit_once(':')?;

    let place = Place::at_line(&paths::absolute(&directory.join(file)), line.parse().ok()?, column.parse().ok()?);
    Some(Failure { place: Some(place), cause: cause.to_owned() })
}

fn newest_on_path() -> Option<PathBuf> {
    let folders = runner::program_folders().into_iter().filter_map(|folder| folder.read_dir().ok());
    let programs = folders.flatten().flatten().map(|entry| entry.path());
    let releases = programs.filter_map(|program| Some((version(&program)?, program)));

    // Of equal ones, the first on `PATH` wins.
    releases.min_by_key(|(version, _)| Reverse(*version)).map(|(_, program)| program)
}

/// A name without a version counts as newest, unless it only links to one of the releases beside it.
fn version(program: &Path) -> Option<u32> {
    let name = program.file_name()?.to_str()?;
    match name.strip_suffix(std::env::consts::EXE_SUFFIX)?.strip_prefix(NAME)? {
        "" => Some(if program.is_symlink() { 0 } else { u32::MAX }),
        suffix => suffix.strip_prefix('-')?.parse().ok(),
    }
}
