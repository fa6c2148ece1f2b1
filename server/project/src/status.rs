//! A page of plain text that tells which dialects are loaded, and from where.

use crate::config::CONFIG_NAME;
use crate::headers::is_mlir_headers;
use crate::mentions::DialectNames;
use crate::paths;
use crate::project::Project;
use crate::tablegen::bundle::Bundle;
use ods::{Origin, PROJECTS};
use std::collections::BTreeMap;

const NAMES_PER_ROW: usize = 8;

/// A name, and what there is to say of it.
type Row = (String, String);

impl Project {
    /// `mentioned` are the dialects of the file in view. May wait for TableGen.
    pub fn status(&self, mentioned: &DialectNames) -> String {
        let upstream = self.upstream.as_ref().map(|upstream| upstream.load(mentioned)).unwrap_or_default();
        let problems = self.problems().iter().map(|problem| (problem.severity.name().to_owned(), problem.to_string()));
        let from_headers = upstream.iter().flat_map(|(dialect, bundle)| self.upstream_rows(dialect, bundle));

        let lacking = self.lacking(mentioned).into_iter().filter(|dialect| !upstream.contains_key(dialect));
        let lacking = lacking.map(|dialect| match ods::built_in().origin(&dialect) {
            Some(Origin::Project(project)) => (dialect, format!("read with the built-in table of {project}")),
            _ => (dialect, "unknown".to_owned()),
        });

        let sections = [
            ("Project", self.set_up_rows()),
            ("Problems", problems.collect()),
            ("In this file, but neither upstream's nor the project's", lacking.collect()),
            ("From the project's TableGen files", self.root_rows(&self.own_dialects)),
            ("From the project's MLIR headers, for this file", from_headers.collect()),
            ("Built in", built_in_rows()),
        ];
        let sections = sections.iter().filter(|(_, rows)| !rows.is_empty());
        ir::join(sections.map(|(title, rows)| section(title, rows)), "\n")
    }

    fn set_up_rows(&self) -> Vec<Row> {
        let config = match &self.config_path {
            Some(path) => path.display().to_string(),
            None => format!("no {CONFIG_NAME}; `mlir-analyzer init` writes one"),
        };
        let mut rows = vec![("Configuration".to_owned(), config)];

        let headers = match (&self.own_headers, &self.tblgen) {
            (Some(own), Some(_)) => format!("{} (the project's own)", own.display()),
            (Some(own), None) => format!("{} (not read, since there is no `llvm-tblgen`)", own.display()),
            (None, Some(tblgen)) if is_mlir_headers(&tblgen.installed_headers) => {
                format!("{} (installed with TableGen)", tblgen.installed_headers.display())
            }
            (None, Some(_)) => "none".into(),
            (None, None) => return rows,
        };
        rows.extend(self.tblgen.iter().map(|tblgen| ("TableGen".into(), tblgen.path.display().to_string())));
        rows.push(("MLIR headers".into(), headers));
        rows
    }

    /// Each dialect with the roots that give it.
    fn root_rows(&self, bundle: &Bundle) -> Vec<Row> {
        let mut roots: BTreeMap<&String, Vec<String>> = BTreeMap::new();
        for table in &bundle.tables {
            roots.entry(&table.dialect).or_default().push(paths::relative(&table.root, self.folder()));
        }

        let rows = roots.into_iter().flat_map(|(dialect, roots)| roots.into_iter().map(|root| (dialect.clone(), root)));
        rows.collect()
    }

    fn upstream_rows(&self, dialect: &str, bundle: &Bundle) -> Vec<Row> {
        let mut rows = self.root_rows(bundle);
        for (root, failure) in &bundle.failures {
            let root = paths::relative(root, self.folder());
            let cause = failure.describe(self.folder());
            rows.push((dialect.to_owned(), format!("the built-in definitions stand in for {root}: {cause}")));
        }
        rows
    }
}

/// Each origin with its dialects.
fn built_in_rows() -> Vec<Row> {
    let upstream = ("MLIR 22 and StableHLO".to_owned(), Vec::from_iter(ods::built_in().dialect_names()));
    let projects = PROJECTS.iter().map(|project| (project.to_string(), project.dialect_names().collect()));

    let mut rows = Vec::new();
    for (origin, dialects) in [upstream].into_iter().chain(projects) {
        rows.extend(dialects.chunks(NAMES_PER_ROW).map(|names| (origin.clone(), names.join(" "))));
    }
    rows
}

/// Two columns. A name that several rows have is written once.
fn section(title: &str, rows: &[Row]) -> String {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);

    let mut text = format!("{title}\n");
    let mut previous_name = "";
    for (name, detail) in rows {
        let shown_name = if name == previous_name { "" } else { name };
        text += &format!("  {shown_name:width$}  {detail}\n");
        previous_name = name;
    }
    text
}
