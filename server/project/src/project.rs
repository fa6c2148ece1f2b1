//! One project as it was when it was loaded: its configuration, its dialects, and what is wrong with them.

use crate::cache::Entry;
use crate::config::{Config, texts_of};
use crate::headers::{Upstream, is_built_in_release};
use crate::levels::Levels;
use crate::mentions::{DialectNames, mentioned_dialects};
use crate::parallel::{self, lock};
use crate::paths;
use crate::problem::{Place, Problem};
use crate::roots::Roots;
use crate::tablegen::bundle::Bundle;
use crate::tablegen::loader::Loader;
use crate::tablegen::program::{Failure, Tblgen};
use crate::watch::Watched;
use ir::Code;
use ir::intern::InternScope;
use ods::{Origin, UserTables};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// What the command line adds to every project.
#[derive(Clone, Default)]
pub struct Options {
    pub files: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    pub tblgen: Option<PathBuf>,
}

#[derive(Default)]
pub struct Project {
    /// `None` for the files that have no configuration.
    pub(crate) config_path: Option<PathBuf>,
    /// `None` also if it cannot be read.
    pub(crate) config: Option<Config>,
    pub(crate) tblgen: Option<Tblgen>,
    pub(crate) own_headers: Option<PathBuf>,
    pub(crate) own_dialects: Bundle,
    pub(crate) upstream: Option<Upstream>,
    levels: Levels,
    problems: Vec<Problem>,
    watched: Watched,
    /// By the upstream dialects that they hold. Files that name the same ones share what is decoded.
    tables: Mutex<BTreeMap<DialectNames, UserTables>>,
}

impl Project {
    /// May wait for TableGen. A dialect that fails to load is a problem, and stays unknown.
    pub(crate) fn load(config_path: Option<&Path>, options: &Options) -> Project {
        let mut project = Project { config_path: config_path.map(Path::to_owned), ..Project::default() };
        if let Some(path) = config_path {
            project.read_config(path);
        }

        let roots = Roots::new(project.config.as_ref(), options, &mut project.watched, &mut project.problems);
        project.own_headers = roots.own_headers.clone();
        if !roots.all.is_empty() || roots.own_headers.is_some() {
            project.load_dialects(roots, options);
        }
        project.problems.extend(project.format_problems());

        project.problems.retain_mut(|problem| project.levels.adjust(problem.code, &mut problem.severity));
        project
    }

    fn read_config(&mut self, path: &Path) {
        self.watched.add(path);

        match Config::read(path) {
            Ok(config) => {
                self.levels = config.levels(&mut self.problems);
                self.problems.extend(config.exclusion_problems());
                self.config = Some(config);
            }
            Err(problem) => self.problems.push(problem),
        }
    }

    fn load_dialects(&mut self, mut roots: Roots, options: &Options) {
        let tblgen = match Tblgen::find(options.tblgen.as_deref()) {
            Ok(tblgen) => tblgen,
            Err(error) => return self.report_missing_tblgen(&roots, &error),
        };
        roots.fall_back_on(&tblgen.installed_headers);

        let entry = Entry::new((&self.config_path, &options.files), (&roots, &tblgen));
        self.own_dialects = Bundle::cached(&entry, || load_roots(&roots, &tblgen));
        self.watched.extend(&self.own_dialects.watched);

        let other_release = roots.own_headers.filter(|headers| !is_built_in_release(headers));
        self.upstream = other_release.map(|headers| Upstream::new(headers, &roots.includes, tblgen.clone()));
        self.report_failures(&tblgen);
        self.tblgen = Some(tblgen);
    }

    fn report_missing_tblgen(&mut self, roots: &Roots, error: &anyhow::Error) {
        for folder in crate::runner::program_folders() {
            self.watched.add(&folder);
        }

        // With headers alone, nothing has been asked for that the built-in dialects do not give.
        let Some(first) = roots.all.first() else { return };
        let listed = self.config.as_ref().and_then(|config| Some(config.place_of(config.dialects().first()?)));
        let place = listed.unwrap_or_else(|| Place::start_of(&first.root.file));

        self.problems.push(Problem::new(Code::DialectLoad, place, format!("cannot load the dialects: {error}")));
    }

    fn report_failures(&mut self, tblgen: &Tblgen) {
        let headers = [self.own_headers.as_ref(), Some(&tblgen.installed_headers)];
        let is_users_file = |file: &Path| !headers.iter().flatten().any(|folder| file.starts_with(folder));

        // One error in a file that many roots include is reported once.
        let mut reported: Vec<&Failure> = Vec::new();
        for (root, failure) in &self.own_dialects.failures {
            if failure.place.is_some() && reported.contains(&failure) {
                continue;
            }
            reported.push(failure);

            let (place, cause) = match &failure.place {
                Some(place) if is_users_file(&place.file) => (place.clone(), failure.cause.clone()),
                _ => (Place::start_of(root), failure.describe(self.folder())),
            };
            let message = format!("cannot load the dialect in {}: {cause}", paths::relative(root, self.folder()));
            self.problems.push(Problem::new(Code::DialectLoad, place, message));
        }

        for root in &self.own_dialects.empty_roots {
            let message = format!("{} defines no op, type or attribute", paths::relative(root, self.folder()));
            self.problems.push(Problem::warning(Code::DialectLoad, Place::start_of(root), message));
        }

        if let Some(Failure { place: Some(place), cause }) = &self.own_dialects.header_failure {
            let message = tblgen.header_fallback_message(cause);
            self.problems.push(Problem::warning(Code::DialectLoad, place.clone(), message));
        }
    }

    fn format_problems(&self) -> Vec<Problem> {
        let Some(config) = &self.config else { return Vec::new() };
        let names = Vec::from_iter(config.keys.formats.keys().chain(config.keys.directives.keys()));
        if names.is_empty() {
            return Vec::new();
        }

        let tables = self.tables_for_text(&ir::join(names.iter().map(|name| name.get_ref()), " "));
        // SAFETY: the faults are plain text, and all that was decoded to find them is dropped within the scope.
        let faults = unsafe { InternScope::new() }.enter(|| tables.format_faults());

        let problem = |(key, fault): (String, String)| {
            let name = names.iter().find(|name| *name.get_ref() == key)?;
            Some(Problem::new(Code::Configuration, config.place_of(name), fault))
        };
        faults.into_iter().filter_map(problem).collect()
    }

    /// The folder of its configuration, or else an empty path.
    pub(crate) fn folder(&self) -> &Path {
        self.config_path.as_deref().map_or("".as_ref(), paths::folder_of)
    }

    pub(crate) fn is_unchanged(&self) -> bool {
        self.watched.is_unchanged() && self.upstream.as_ref().is_none_or(Upstream::is_unchanged)
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn levels(&self) -> &Levels {
        &self.levels
    }

    /// Those of the dialects that neither upstream nor the project's listed files define.
    pub fn lacking(&self, dialects: &DialectNames) -> DialectNames {
        let is_listed = |dialect: &String| self.own_dialects.tables.iter().any(|table| table.dialect == *dialect);
        let is_upstream = |dialect: &String| ods::built_in().origin(dialect) == Some(Origin::Upstream);

        dialects.iter().filter(|dialect| !is_upstream(dialect) && !is_listed(dialect)).cloned().collect()
    }

    /// Whether a file's tables depend on the dialects that it names.
    pub fn follows_own_headers(&self) -> bool {
        self.upstream.is_some()
    }

    /// As [`Project::tables`], for the dialects that the text names.
    pub fn tables_for_text(&self, text: &str) -> UserTables {
        let mentioned = if self.follows_own_headers() { mentioned_dialects(text) } else { DialectNames::new() };
        self.tables(&mentioned)
    }

    /// The project's dialects, and those of `mentioned` that its own MLIR headers define. May wait for TableGen.
    pub fn tables(&self, mentioned: &DialectNames) -> UserTables {
        let upstream = self.upstream.as_ref().map(|upstream| upstream.load(mentioned)).unwrap_or_default();

        let assemble = || {
            let bundles = [&self.own_dialects].into_iter().chain(upstream.values().map(AsRef::as_ref));
            let tables = bundles.flat_map(|bundle| &bundle.tables);
            let tables = UserTables::new(tables.map(|table| (table.dialect.clone(), table.text.clone())).collect());

            match &self.config {
                Some(config) => tables.with_formats(texts_of(&config.keys.formats), texts_of(&config.keys.directives)),
                None => tables,
            }
        };
        lock(&self.tables).entry(upstream.keys().cloned().collect()).or_insert_with(assemble).clone()
    }
}

fn load_roots(roots: &Roots, tblgen: &Tblgen) -> Bundle {
    let loader = Loader::new(tblgen.clone(), roots.own_headers.clone());
    let outcomes = parallel::map(&roots.all, |named| loader.load(&named.root));

    let is_part_of_another = |file: &Path| {
        let mut others = roots.all.iter().filter(|other| other.root.file != file);
        others.any(|other| loader.files.closure(&other.root).iter().any(|included| included.path == file))
    };

    let mut bundle = Bundle::default();
    for (named, outcome) in roots.all.iter().zip(outcomes) {
        let file = &named.root.file;
        match outcome {
            Ok(tables) if tables.is_empty() && !named.is_from_glob => bundle.empty_roots.push(file.clone()),
            Ok(tables) => bundle.tables.extend(tables),
            Err(_) if named.is_from_glob && is_part_of_another(file) => {}
            Err(failure) => bundle.failures.push((file.clone(), failure)),
        }
    }

    Bundle { header_failure: loader.header_failure(), watched: loader.files.watched(), ..bundle }
}
