//! Imports the tables of one root, and caches them by the content of every file that it includes.

use super::files::{Files, Root};
use super::later::changed_headers;
use super::program::{Failure, Tblgen};
use crate::cache::Entry;
use crate::parallel::lock;
use crate::problem::Place;
use ods_import::Importer;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// How TableGen's errors start when a file was written for other declarations than it finds.
const SIGNS_OF_OTHER_HEADERS: [&str; 3] =
    ["couldn't find class", "variable not defined", "too many template arguments"];

/// What one root defines of one dialect.
#[derive(Clone)]
pub struct Table {
    pub dialect: String,
    pub root: PathBuf,
    pub text: String,
}

/// It sees each file as it was when it first read it, so it serves one load.
pub struct Loader {
    pub tblgen: Tblgen,
    pub files: Files,
    /// The project's own MLIR headers.
    own_headers: Option<PathBuf>,
    /// The first error in those headers that the installed ones got around.
    header_failure: Mutex<Option<Failure>>,
}

impl Loader {
    pub fn new(tblgen: Tblgen, own_headers: Option<PathBuf>) -> Loader {
        Loader { tblgen, files: Files::default(), own_headers, header_failure: Mutex::default() }
    }

    /// A root that defines no op, type or attribute gives no table.
    pub fn load(&self, root: &Root) -> Result<Vec<Table>, Failure> {
        let failure = match self.import(root) {
            Ok(tables) => return Ok(tables),
            Err(failure) => failure,
        };

        let Some(headers) = &self.own_headers else {
            return self.import_as_later(root).ok_or_else(|| self.explained(failure));
        };

        // Headers of a newer MLIR may be written in a newer TableGen than the program reads.
        if is_within(&failure, headers) && !root.file.starts_with(headers) {
            let includes = root.includes.iter().filter(|&folder| folder != headers).cloned().collect();
            let with_installed = Root { file: root.file.clone(), includes };

            if let Some(tables) = self.import(&with_installed).ok().or_else(|| self.import_as_later(&with_installed)) {
                lock(&self.header_failure).get_or_insert(failure);
                return Ok(tables);
            }
        }
        Err(failure)
    }

    /// Tries the installed headers with the changes of later releases.
    fn import_as_later(&self, root: &Root) -> Option<Vec<Table>> {
        let installed = &self.tblgen.installed_headers;
        let position = root.includes.iter().position(|folder| folder == installed)?;

        let mut root = root.clone();
        root.includes.insert(position, changed_headers(installed).ok()?);
        self.import(&root).ok()
    }

    pub fn header_failure(&self) -> Option<Failure> {
        lock(&self.header_failure).clone()
    }

    fn import(&self, root: &Root) -> Result<Vec<Table>, Failure> {
        let closure = self.files.closure(root);
        if closure.is_empty() {
            return Err(Failure { place: Some(Place::start_of(&root.file)), cause: "cannot read the file".into() });
        }

        let paths: Vec<PathBuf> = closure.iter().map(|file| file.path.clone()).collect();
        let contents: Vec<u64> = closure.iter().map(|file| file.content_hash).collect();
        let own_files = self.own_files(&paths);
        let entry = Entry::new((&self.tblgen.path, &paths), (&self.tblgen, contents, &own_files));

        let (dialects, texts): (Vec<String>, Vec<String>) = match entry.read() {
            Some(cached) => cached,
            None => {
                let records = self.tblgen.dump_records(root)?;
                let (dialects, texts) = tables_of(&records, &paths, &own_files);

                // After a save during the run, the tables may be of another text than the one that was hashed.
                if closure.iter().all(|file| file.is_unchanged()) {
                    entry.write(&dialects, &Vec::from_iter(texts.iter().map(String::as_str)));
                }
                (dialects, texts)
            }
        };

        let table = |(dialect, text)| Table { dialect, root: root.file.clone(), text };
        Ok(dialects.into_iter().zip(texts).map(table).collect())
    }

    /// Those of a root's files that are not MLIR's headers. The upstream ops that it includes are not the project's.
    fn own_files<'a>(&self, files: &'a [PathBuf]) -> Vec<&'a PathBuf> {
        let folders = self.own_headers.iter().chain([&self.tblgen.installed_headers]);
        let headers = Vec::from_iter(folders.map(|folder| folder.join("mlir")));

        files.iter().filter(|file| !headers.iter().any(|folder| file.starts_with(folder))).collect()
    }

    /// Adds the likely remedy to TableGen's words.
    fn explained(&self, mut failure: Failure) -> Failure {
        let cause = failure.cause.to_lowercase();
        let lacks_header = cause.starts_with("could not find include file 'mlir/");
        let lacks_record = SIGNS_OF_OTHER_HEADERS.iter().any(|sign| cause.starts_with(sign));
        let installed = &self.tblgen.installed_headers;

        let remedy = if !(lacks_header || lacks_record) {
            return failure;
        } else if crate::headers::is_mlir_headers(installed) {
            format!("if it is of another MLIR than that in {}, add your own `mlir/include`", installed.display())
        } else {
            format!("{} holds no MLIR headers, so install them or add your own `mlir/include`", installed.display())
        };

        failure.cause += &format!("; {remedy} to `include`");
        failure
    }
}

/// The dialects and their texts. A root that defines nothing of its own asks for what the headers define.
fn tables_of(records: &serde_json::Value, files: &[PathBuf], own_files: &[&PathBuf]) -> (Vec<String>, Vec<String>) {
    let mut importer = Importer::for_user(files.to_vec());
    importer.add_from_files(records, |name| own_files.iter().any(|file| file.ends_with(name)));

    let (dialects, texts): (Vec<String>, Vec<String>) = importer.finish().unzip();
    if !dialects.is_empty() {
        return (dialects, texts);
    }

    // As in the built-in tables: many of upstream's types and attributes have parameters that C++ reads.
    let mut importer = Importer::for_user(files.to_vec());
    importer.strict_items = false;
    importer.add(records);
    importer.finish().unzip()
}

fn is_within(failure: &Failure, folder: &Path) -> bool {
    failure.place.as_ref().is_some_and(|place| place.file.starts_with(folder))
}
