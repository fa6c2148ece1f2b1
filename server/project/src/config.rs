//! `mlir-analyzer.toml`. It comes with the workspace, so it can name files but never a program.

use crate::levels::{Level, Levels};
use crate::paths;
use crate::problem::{Place, Problem};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ir::Code;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::Spanned;
use toml::de::DeTable;

pub const CONFIG_NAME: &str = "mlir-analyzer.toml";
pub const CONFIG_SCHEMA: &str = include_str!("../mlir-analyzer.schema.json");

/// The nearest one in the file's folder or above it.
pub fn find_config(file: &Path) -> Option<PathBuf> {
    find_config_from(paths::absolute(file).parent()?)
}

/// The nearest one in the folder or above it.
pub fn find_config_from(folder: &Path) -> Option<PathBuf> {
    paths::absolute(folder).ancestors().map(|folder| folder.join(CONFIG_NAME)).find(|config| config.is_file())
}

/// The schema describes the same keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Keys {
    pub dialects: Option<Spanned<Vec<Spanned<DialectEntry>>>>,
    pub include: Option<Spanned<Vec<Spanned<String>>>>,
    exclude: Vec<Spanned<String>>,
    levels: BTreeMap<Spanned<String>, Level>,
    pub formats: Formats,
    pub directives: Formats,
}

pub(crate) type Formats = BTreeMap<Spanned<String>, Format>;

/// TOML takes a name with a dot for a table in a table, and the message must say how to avoid that.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a format in quotes; a name with a dot needs quotes too")]
pub(crate) enum Format {
    Text(String),
}

pub(crate) fn texts_of(formats: &Formats) -> BTreeMap<String, String> {
    formats.iter().map(|(name, Format::Text(text))| (name.get_ref().clone(), text.clone())).collect()
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a path, or a table with `file` and `include`")]
pub(crate) enum DialectEntry {
    Plain(String),
    WithIncludes { file: String, include: Vec<String> },
}

impl DialectEntry {
    /// A path or a glob.
    pub fn pattern(&self) -> &str {
        let (DialectEntry::Plain(file) | DialectEntry::WithIncludes { file, .. }) = self;
        file
    }

    /// The folders that are searched for this entry alone, before all others.
    pub fn includes(&self) -> &[String] {
        match self {
            DialectEntry::Plain(_) => &[],
            DialectEntry::WithIncludes { include, .. } => include,
        }
    }
}

pub(crate) struct Config {
    pub path: PathBuf,
    pub text: String,
    pub keys: Keys,
}

impl Config {
    pub fn read(path: &Path) -> Result<Config, Problem> {
        let unreadable = |place, cause: &str| {
            Problem::new(Code::Configuration, place, format!("cannot read {CONFIG_NAME}: {}", cause.trim_end()))
        };

        let text =
            std::fs::read_to_string(path).map_err(|error| unreadable(Place::start_of(path), &error.to_string()))?;
        let keys = toml::from_str(&text).map_err(|error: toml::de::Error| {
            let offset = error.span().map_or(0, |span| span.start);
            unreadable(Place::at_offset(path, &text, offset), error.message())
        })?;
        Ok(Config { path: path.to_owned(), text, keys })
    }

    /// The folder from which its paths count.
    pub fn folder(&self) -> &Path {
        paths::folder_of(&self.path)
    }

    pub fn dialects(&self) -> &[Spanned<DialectEntry>] {
        self.keys.dialects.as_ref().map_or(&[], |list| list.get_ref())
    }

    pub fn includes(&self) -> &[Spanned<String>] {
        self.keys.include.as_ref().map_or(&[], |list| list.get_ref())
    }

    pub fn place_of<T>(&self, value: &Spanned<T>) -> Place {
        Place::at_offset(&self.path, &self.text, value.span().start)
    }

    /// A code that we do not know may be that of a later release, so it is only a warning.
    pub fn levels(&self, problems: &mut Vec<Problem>) -> Levels {
        let mut levels = Levels::default();

        for (name, &level) in &self.keys.levels {
            if let Some(&code) = Code::ALL.iter().find(|code| code.name() == name.get_ref()) {
                levels.0.insert(code, level);
                continue;
            }

            let message = format!("no diagnostic has the code `{}`", name.get_ref());
            problems.push(Problem::warning(Code::Configuration, self.place_of(name), message));
        }

        levels
    }

    pub fn exclusion_problems(&self) -> impl Iterator<Item = Problem> {
        self.keys.exclude.iter().filter_map(|pattern| {
            let error = add_exclusion(&mut GitignoreBuilder::new(self.folder()), pattern.get_ref()).err()?;
            Some(Problem::new(Code::Configuration, self.place_of(pattern), error.to_string()))
        })
    }
}

/// Reads as much as it can, so that a mistake elsewhere in the file does not let `fix` edit what is excluded.
pub(crate) fn read_exclusions(path: &Path) -> Gitignore {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    let (keys, _errors) = DeTable::parse_recoverable(&text);
    let list = keys.get_ref().get("exclude").and_then(|value| value.get_ref().as_array());

    let mut builder = GitignoreBuilder::new(paths::folder_of(path));
    for pattern in list.into_iter().flatten().filter_map(|item| item.get_ref().as_str()) {
        // A faulty pattern is reported when the project is loaded.
        add_exclusion(&mut builder, pattern).ok();
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}

fn add_exclusion(builder: &mut GitignoreBuilder, pattern: &str) -> Result<(), ignore::Error> {
    // Git would match nothing with a leading `./`.
    let anchored = pattern.strip_prefix("./").map(|rest| format!("/{rest}"));
    builder.add_line(None, anchored.as_deref().unwrap_or(pattern)).map(drop)
}
