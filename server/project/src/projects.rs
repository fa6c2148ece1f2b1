//! The projects that are in use, each loaded again when one of its files has changed.

use crate::parallel::lock;
use crate::project::{Options, Project};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// A project, and the TableGen that was asked for. Its lock is held during a load, which holds up no other project.
type Slot = Mutex<Option<(Option<PathBuf>, Arc<Project>)>>;

pub struct Projects {
    options: Options,
    /// By configuration file. `None` stands for the files that have none.
    slots: Mutex<BTreeMap<Option<PathBuf>, Arc<Slot>>>,
}

impl Projects {
    pub fn new(options: Options) -> Projects {
        Projects { options, slots: Mutex::default() }
    }

    /// The command line's options, with `tblgen` where they name none.
    ///
    /// `tblgen` must come from the user's own settings, and never from the workspace.
    pub fn options(&self, tblgen: Option<PathBuf>) -> Options {
        Options { tblgen: self.options.tblgen.clone().or(tblgen), ..self.options.clone() }
    }

    /// Loads the project, unless none of its files has changed. May wait for TableGen.
    pub fn get(&self, config: Option<&Path>, tblgen: Option<PathBuf>) -> Arc<Project> {
        let options = self.options(tblgen);
        let slot = lock(&self.slots).entry(config.map(Path::to_owned)).or_default().clone();

        let mut slot = lock(&slot);
        if let Some((tblgen, project)) = &*slot
            && *tblgen == options.tblgen
            && project.is_unchanged()
        {
            return project.clone();
        }

        let project = Arc::new(Project::load(config, &options));
        *slot = Some((options.tblgen, project.clone()));
        project
    }

    /// Forgets the projects that are no longer in use.
    pub fn retain(&self, is_used: impl Fn(&Option<PathBuf>) -> bool) {
        lock(&self.slots).retain(|config, _| is_used(config));
    }
}
