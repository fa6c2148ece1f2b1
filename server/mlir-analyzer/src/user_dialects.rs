//! Loads users' dialects from the TableGen files that the command line and `mlir-analyzer.toml` name.

mod config;
mod tblgen;

use config::Source;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use config::find_config;

#[derive(clap::Args, Clone, Default)]
pub struct Options {
    /// Add the ops, types and attributes of a TableGen file
    #[arg(long = "dialect", value_name = "FILE.td", global = true)]
    files: Vec<PathBuf>,
    /// Where TableGen looks for included files
    #[arg(short = 'I', value_name = "DIR", global = true)]
    includes: Vec<PathBuf>,
    /// The llvm-tblgen to run; by default the newest on PATH
    #[arg(long, value_name = "PROGRAM", global = true)]
    tblgen: Option<PathBuf>,
}

/// What tells that a file has been saved, made or removed.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}

#[derive(Default)]
pub struct Loader {
    options: Options,
    /// The arguments of the last load.
    loaded: Option<(Vec<PathBuf>, Option<PathBuf>)>,
    watched: Vec<(PathBuf, Stamp)>,
}

impl Loader {
    pub fn new(options: Options) -> Loader {
        Loader { options, ..Loader::default() }
    }

    /// Puts the dialects of the command line and of `configs` in force, unless they are and no file has changed since.
    /// Gives what went wrong. `tblgen` must come from the user's own settings.
    pub fn load(&mut self, configs: Vec<PathBuf>, tblgen: Option<PathBuf>) -> Vec<String> {
        let wanted = (configs, self.options.tblgen.clone().or(tblgen));
        if self.loaded.as_ref() == Some(&wanted) && self.watched.iter().all(|(path, seen)| stamp(path) == *seen) {
            return Vec::new();
        }
        let (configs, tblgen) = self.loaded.insert(wanted);
        let (mut failures, mut tables, began) = (Vec::new(), Vec::new(), SystemTime::now());
        let (mut sources, mut files) =
            (Source::all(Path::new(""), &self.options.files, &self.options.includes), configs.clone());
        for config in configs {
            match config::read(config, &self.options.includes) {
                Ok(more) => sources.extend(more),
                Err(error) => failures.push(error),
            }
        }
        if !sources.is_empty() {
            match tblgen::find(tblgen.as_deref()) {
                Ok(program) => sources.iter().for_each(|source| match tblgen::import(&program, source, &mut files) {
                    Ok(more) => tables.extend(more),
                    Err(error) => {
                        failures.push(error.context(format!("cannot load the dialect in {}", source.file.display())))
                    }
                }),
                Err(error) => failures.push(error),
            }
        }
        ods::set_user_dialects(&tables);
        // A file that was saved during the load counts as changed.
        let is_settled = |(modified, _): &(SystemTime, u64)| !(began..SystemTime::now()).contains(modified);
        self.watched = files.into_iter().map(|path| (path.clone(), stamp(&path).filter(is_settled))).collect();
        failures.iter().map(|failure| format!("{failure:#}")).collect()
    }
}
