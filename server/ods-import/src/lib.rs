//! Turns the output of `llvm-tblgen --dump-json` into tables. No C++ is kept, and only users' own prose.

mod builders;
mod items;
mod ops;
mod predicates;
mod records;
mod snippets;
mod transformers;

use ods::{Constraint, Documentation, ItemDef, OpDef};
use records::{Author, Record, Records};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

/// Collects the definitions of any number of dumps. The first definition of a name stays.
#[derive(Default)]
pub struct Importer {
    /// Whether the types and attributes added from now on are written just as their definitions say. Those of
    /// upstream's dialects may come from other releases.
    pub strict_items: bool,
    author: Author,
    /// For a user's dialects, the files that the dump was made of.
    user_files: Vec<PathBuf>,
    dialects: BTreeMap<String, Definitions>,
}

#[derive(Default)]
struct Definitions {
    ops: BTreeMap<String, OpDef>,
    /// By `type` or `attr`, and name.
    items: BTreeMap<(&'static str, String), ItemDef>,
    documentation: BTreeMap<String, Documentation>,
}

/// The last part of the path of the record's file, and its line. A `defm` counts as the place of what it defines.
fn location<'a>(record: Record<'a>) -> Option<(&'a str, u32)> {
    let (file, line) = record.strings("!locs").last()?.rsplit_once(':')?;
    Some((file, line.parse().ok()?))
}

impl Importer {
    /// Also keeps each definition's documentation, and its place in `files`.
    pub fn for_user(files: Vec<PathBuf>) -> Importer {
        Importer { strict_items: true, author: Author::User, user_files: files, ..Importer::default() }
    }

    /// For a built-in table of a project that is not upstream.
    pub fn for_project() -> Importer {
        Importer { strict_items: true, author: Author::Project, ..Importer::default() }
    }

    pub fn add(&mut self, dump: &serde_json::Value) {
        self.add_from_files(dump, |_| true);
    }

    /// Adds what is defined in the files whose names pass the test. A dump also holds all that its file includes.
    pub fn add_from_files(&mut self, dump: &serde_json::Value, is_wanted: impl Fn(&str) -> bool) {
        let records = Records::new(dump, self.author);
        let wanted =
            |class| records.instances(class).filter(|&record| is_wanted(location(record).unzip().0.unwrap_or("")));

        for record in wanted("Op") {
            let Some(name) = record.op_name() else { continue };

            self.dialect_of(&name).ops.entry(name.clone()).or_insert_with(|| ops::op(record));
            self.document("", &name, record);
        }

        let is_strict = self.strict_items;
        for (class, kind, sigil) in [("TypeDef", "type", "!"), ("AttrDef", "attr", "#")] {
            for record in wanted(class) {
                let Some(name) = record.item_name() else { continue };

                let items = &mut self.dialect_of(&name).items;
                items.entry((kind, name.clone())).or_insert_with(|| items::item(record, is_strict));
                self.document(sigil, &name, record);
            }
        }
    }

    fn document(&mut self, sigil: &str, name: &str, record: Record) {
        if self.author != Author::User {
            return;
        }

        let path_of = |file: &str| self.user_files.iter().find(|path| path.ends_with(file)).cloned();
        let documentation = Documentation {
            summary: record.text("summary").to_owned(),
            description: record.text("description").to_owned(),
            place: location(record).and_then(|(file, line)| Some((path_of(file)?, line))),
        };
        self.dialect_of(name).documentation.entry(format!("{sigil}{name}")).or_insert(documentation);
    }

    fn dialect_of(&mut self, qualified: &str) -> &mut Definitions {
        self.dialects.entry(qualified.split('.').next().unwrap_or_default().to_owned()).or_default()
    }

    /// Each dialect's name, and the text of its table.
    pub fn finish(self) -> impl Iterator<Item = (String, String)> {
        self.dialects.into_iter().map(|(name, definitions)| (name, definitions.into_text()))
    }
}

fn write_line(text: &mut String, kind: &str, name: &str, value: &impl serde::Serialize) {
    let _ = writeln!(text, "{kind} {name} {}", serde_json::to_string(value).unwrap_or_default());
}

/// Replaces each of the op's compound constraints by its number in `shared`, since many ops have the same.
fn share_constraints(definition: &mut OpDef, shared: &mut Vec<Constraint>) {
    let groups = definition.operands.iter_mut().chain(&mut definition.results).map(|group| &mut group.constraint);
    let attrs = definition.attrs.iter_mut().map(|attr| &mut attr.constraint);

    for constraint in groups.chain(attrs) {
        if constraint.parts_mut().is_empty() {
            continue;
        }

        let index = shared.iter().position(|known| known == constraint).unwrap_or(shared.len());
        let whole = std::mem::replace(constraint, Constraint::Shared(index));
        if index == shared.len() {
            shared.push(whole);
        }
    }
}

impl Definitions {
    fn into_text(self) -> String {
        let mut text = String::new();
        let mut shared = Vec::new();

        for (name, mut definition) in self.ops {
            share_constraints(&mut definition, &mut shared);
            write_line(&mut text, "op", &name, &definition);
        }
        for ((kind, name), definition) in &self.items {
            write_line(&mut text, kind, name, definition);
        }
        for (name, documentation) in &self.documentation {
            write_line(&mut text, "doc", name, documentation);
        }
        for (index, constraint) in shared.iter().enumerate() {
            write_line(&mut text, "shared", &index.to_string(), constraint);
        }

        text
    }
}
