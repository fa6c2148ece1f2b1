//! Loads each project's dialects from the TableGen files that the command line and its `mlir-analyzer.toml` name.

use crate::config::{self, Source};
use crate::discovery::{Stamp, stamp};
use crate::tblgen;
use ods::UserTables;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What the command line adds to every project.
#[derive(Clone, Default)]
pub struct Options {
    pub files: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    pub tblgen: Option<PathBuf>,
}

struct Project {
    tables: UserTables,
    tblgen: Option<PathBuf>,
    /// The files that the tables were made of.
    watched: Vec<(PathBuf, Stamp)>,
}

impl Project {
    fn is_fresh(&self) -> bool {
        self.watched.iter().all(|(path, seen)| stamp(path) == *seen)
    }
}

/// The projects that have been loaded, by their configuration file. `None` stands for the files that have none.
#[derive(Default)]
pub struct Projects {
    options: Options,
    loaded: BTreeMap<Option<PathBuf>, Project>,
    failures: Vec<String>,
}

impl Projects {
    pub fn new(options: Options) -> Projects {
        Projects { options, ..Projects::default() }
    }

    /// Loads the project, unless none of its files has changed. A dialect that fails to load stays unknown.
    ///
    /// `tblgen` must come from the user's own settings, and never from the workspace.
    pub fn tables(&mut self, config: Option<PathBuf>, tblgen: Option<PathBuf>) -> UserTables {
        let tblgen = self.options.tblgen.clone().or(tblgen);
        if let Some(project) = self.loaded.get(&config).filter(|project| project.tblgen == tblgen && project.is_fresh())
        {
            return project.tables.clone();
        }

        let project = self.load(config.as_deref(), tblgen);
        let tables = project.tables.clone();
        self.loaded.insert(config, project);
        tables
    }

    /// What went wrong since the last call.
    pub fn take_failures(&mut self) -> Vec<String> {
        std::mem::take(&mut self.failures)
    }

    /// Forgets the projects that are no longer in use.
    pub fn retain(&mut self, is_used: impl Fn(&Option<PathBuf>) -> bool) {
        self.loaded.retain(|config, _| is_used(config));
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.failures.push(format!("{error:#}"));
    }

    fn load(&mut self, config: Option<&Path>, tblgen: Option<PathBuf>) -> Project {
        let began = SystemTime::now();

        let mut sources = Source::all(Path::new(""), &self.options.files, &self.options.includes);
        match config.map(|config| config::read(config, &self.options.includes)) {
            Some(Ok(more)) => sources.extend(more),
            Some(Err(error)) => self.fail(&error),
            None => {}
        }

        let mut files: Vec<PathBuf> = config.map(Path::to_owned).into_iter().collect();
        let tables = UserTables::new(self.import(&sources, tblgen.as_deref(), &mut files));

        // A file that was saved during the load counts as changed.
        let is_settled = |(modified, _): &(SystemTime, u64)| !(began..SystemTime::now()).contains(modified);
        let watched = files.into_iter().map(|path| (path.clone(), stamp(&path).filter(is_settled))).collect();
        Project { tables, tblgen, watched }
    }

    /// Adds the files that TableGen read to `files`.
    fn import(&mut self, sources: &[Source], tblgen: Option<&Path>, files: &mut Vec<PathBuf>) -> tblgen::Tables {
        let mut tables = Vec::new();
        if sources.is_empty() {
            return tables;
        }

        let Ok(program) = tblgen::find(tblgen).inspect_err(|error| self.fail(error)) else { return tables };
        for source in sources {
            match tblgen::import(&program, source, files) {
                Ok(more) => tables.extend(more),
                Err(error) => {
                    self.fail(&error.context(format!("cannot load the dialect in {}", source.file.display())))
                }
            }
        }

        tables
    }
}
