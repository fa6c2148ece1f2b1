//! A project's own MLIR headers, and the upstream dialects as they define them.
//!
//! Importing all of upstream would take many seconds, so a dialect is loaded when a file first names it.

use crate::cache::Entry;
use crate::discovery::has_extension;
use crate::mentions::DialectNames;
use crate::parallel::{self, lock};
use crate::tablegen::bundle::Bundle;
use crate::tablegen::files::Root;
use crate::tablegen::loader::Loader;
use crate::tablegen::program::Tblgen;
use crate::tablegen::survey::{Candidate, Survey};
use crate::watch::Watched;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

/// Every MLIR has this file.
const LANDMARK: &str = "mlir/IR/OpBase.td";

/// The main branch before that release had the version 22.0.
const BUILT_IN_VERSION: &str = "#define LLVM_VERSION_STRING \"22.1.";

/// Where projects keep their checkout of LLVM: under one of the names, in one of the folders.
const CHECKOUT_FOLDERS: [&str; 7] = ["", "third_party", "third-party", "thirdparty", "externals", "external", "tpls"];
const CHECKOUT_NAMES: [&str; 3] = ["llvm-project", "llvm", ""];

pub fn is_mlir_headers(folder: &Path) -> bool {
    folder.join(LANDMARK).is_file()
}

/// Whether the headers are installed with the release that our tables are made of, and so have nothing to add.
pub fn is_built_in_release(headers: &Path) -> bool {
    let configuration = std::fs::read_to_string(headers.join("llvm/Config/llvm-config.h")).unwrap_or_default();
    configuration.contains(BUILT_IN_VERSION)
}

/// The headers of a checkout of LLVM in one of the usual places. Watches those where one may yet appear.
pub fn find_checkout(project: &Path, watched: &mut Watched) -> Option<PathBuf> {
    for folder in CHECKOUT_FOLDERS {
        for name in CHECKOUT_NAMES {
            let headers = project.join(folder).join(name).join("mlir/include");
            watched.add(&headers.join(LANDMARK));
            if is_mlir_headers(&headers) {
                return Some(headers);
            }
        }
    }
    None
}

pub struct Upstream {
    pub headers: PathBuf,
    /// The headers first. A build's folder among the others may hold the files that MLIR generates.
    includes: Vec<PathBuf>,
    loader: Loader,
    /// It reads every header, so it is made only if the cache lacks something.
    survey: OnceLock<Survey>,
    /// The dialects that the headers define, and the files that tell so.
    names: OnceLock<(DialectNames, Watched)>,
    loaded: Mutex<BTreeMap<String, Arc<Bundle>>>,
    /// Held during a load, so that no dialect is loaded twice.
    loading: Mutex<()>,
}

impl Upstream {
    pub fn new(headers: PathBuf, project_includes: &[PathBuf], tblgen: Tblgen) -> Upstream {
        // The installed headers are of another release, and must not fill a gap in these.
        let others = project_includes.iter().filter(|folder| !is_mlir_headers(folder));

        Upstream {
            includes: [&headers].into_iter().chain(others).cloned().collect(),
            loader: Loader::new(tblgen, Some(headers.clone())),
            headers,
            survey: OnceLock::new(),
            names: OnceLock::new(),
            loaded: Mutex::default(),
            loading: Mutex::default(),
        }
    }

    /// Those of the dialects that the headers define. May wait for TableGen.
    pub fn load(&self, dialects: &DialectNames) -> BTreeMap<String, Arc<Bundle>> {
        let _loading = lock(&self.loading);
        let (defined, _) = self.names.get_or_init(|| self.find_names());

        let mut bundles = lock(&self.loaded).clone();
        let new = Vec::from_iter(dialects.intersection(defined).filter(|&dialect| !bundles.contains_key(dialect)));
        bundles.extend(parallel::map(&new, |&dialect| (dialect.clone(), Arc::new(self.load_one(dialect)))));
        *lock(&self.loaded) = bundles.clone();

        bundles.retain(|dialect, _| dialects.contains(dialect));
        bundles
    }

    /// Each dialect is made of the files that were read to find the names.
    pub fn is_unchanged(&self) -> bool {
        self.names.get().is_none_or(|(_, watched)| watched.is_unchanged())
    }

    fn entry(&self, dialect: Option<&str>) -> Entry {
        Entry::new((&self.includes, dialect), &self.loader.tblgen)
    }

    fn find_names(&self) -> (DialectNames, Watched) {
        let entry = self.entry(None);
        if let Some(((names, watched), _)) = entry.read::<(DialectNames, Watched)>()
            && watched.is_unchanged()
        {
            return (names, watched);
        }

        let names = (self.survey().dialects().cloned().collect(), self.loader.files.watched());
        entry.write(&names, &[]);
        names
    }

    fn load_one(&self, dialect: &str) -> Bundle {
        Bundle::cached(&self.entry(Some(dialect)), || {
            let choice = self.survey().choose_roots(dialect, &self.loader);
            let tables = choice.roots.into_iter().flat_map(|(_, tables)| tables);

            Bundle {
                tables: tables.filter(|table| table.dialect == dialect).collect(),
                failures: choice.failures,
                watched: self.loader.files.watched(),
                ..Bundle::default()
            }
        })
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| {
            let mut walk = ignore::WalkBuilder::new(self.headers.join("mlir"));
            walk.standard_filters(false).sort_by_file_path(Path::cmp);
            let files = walk.build().flatten().map(ignore::DirEntry::into_path);
            let files: Vec<PathBuf> = files.filter(|file| has_extension(file, &["td"])).collect();

            let candidates = parallel::map(&files, |file| {
                let root = Root { file: file.clone(), includes: self.includes.clone() };
                Candidate { closure: self.loader.files.closure(&root), root }
            });
            Survey::new(candidates, |_| true)
        })
    }
}
