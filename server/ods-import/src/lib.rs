//! Turns the output of `llvm-tblgen --dump-json` into tables. No C++ is kept, and only users' own prose.

mod items;
mod ops;
mod predicates;
mod records;

use ods::{Constraint, Documentation, ItemDef, OpDef};
use records::{Record, Records};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

/// Collects the definitions of any number of dumps. The first definition of a name stays.
#[derive(Default)]
pub struct Importer {
    /// Whether the types and attributes added from now on are written just as their definitions say. Those of
    /// upstream's dialects may come from other releases.
    pub strict_items: bool,
    /// For a user's dialects, the files that the dump was made of.
    user_files: Option<Vec<PathBuf>>,
    dialects: BTreeMap<String, Definitions>,
}

#[derive(Default)]
struct Definitions {
    ops: BTreeMap<String, OpDef>,
    /// By `type` or `attr`, and name.
    items: BTreeMap<(&'static str, String), ItemDef>,
    docs: BTreeMap<String, Documentation>,
}

impl Importer {
    /// Also keeps each definition's documentation, and its place in `files`.
    pub fn for_user(files: Vec<PathBuf>) -> Importer {
        Importer { strict_items: true, user_files: Some(files), ..Importer::default() }
    }

    fn document(&mut self, sigil: &str, name: &str, record: Record) {
        let Some(files) = &self.user_files else { return };
        // A location has only the last part of its file's path. The last is the outermost, as for a `defm`.
        let place = record.strings("!locs").last().and_then(|location| {
            let (file, line) = location.rsplit_once(':')?;
            Some((files.iter().find(|path| path.ends_with(file))?.clone(), line.parse().ok()?))
        });
        let [summary, description] = ["summary", "description"].map(|field| record.text(field).to_owned());
        self.dialect_of(name).docs.entry(format!("{sigil}{name}")).or_insert(Documentation {
            summary,
            description,
            place,
        });
    }

    pub fn add(&mut self, dump: &serde_json::Value) {
        let records = Records::new(dump);
        for record in records.instances("Op") {
            if let Some(name) = record.op_name() {
                self.dialect_of(&name).ops.entry(name.clone()).or_insert_with(|| ops::op(record));
                self.document("", &name, record);
            }
        }
        for (class, kind, sigil) in [("TypeDef", "type", "!"), ("AttrDef", "attr", "#")] {
            for record in records.instances(class) {
                if let Some(name) = record.item_name() {
                    self.document(sigil, &name, record);
                    let strict = self.strict_items;
                    self.dialect_of(&name)
                        .items
                        .entry((kind, name.clone()))
                        .or_insert_with(|| items::item(record, strict));
                }
            }
        }
    }

    fn dialect_of(&mut self, qualified: &str) -> &mut Definitions {
        self.dialects.entry(qualified.split('.').next().unwrap_or_default().to_owned()).or_default()
    }

    /// Each dialect's name, and the text that `Dialect::new` reads.
    pub fn finish(self) -> impl Iterator<Item = (String, String)> {
        self.dialects.into_iter().map(|(name, definitions)| (name, definitions.into_text()))
    }
}

fn write_line(text: &mut String, kind: &str, name: &str, value: &impl serde::Serialize) {
    let _ = writeln!(text, "{kind} {name} {}", serde_json::to_string(value).unwrap_or_default());
}

impl Definitions {
    fn into_text(self) -> String {
        let (mut text, mut shared) = (String::new(), Vec::new());
        for (name, mut def) in self.ops {
            let groups = def.operands.iter_mut().chain(&mut def.results).map(|group| &mut group.constraint);
            for constraint in groups.chain(def.attrs.iter_mut().map(|attr| &mut attr.constraint)) {
                if !constraint.parts_mut().is_empty() {
                    let index = shared.iter().position(|known| known == constraint).unwrap_or(shared.len());
                    let whole = std::mem::replace(constraint, Constraint::Shared(index));
                    shared.extend((index == shared.len()).then_some(whole));
                }
            }
            write_line(&mut text, "op", &name, &def);
        }
        self.items.iter().for_each(|((kind, name), def)| write_line(&mut text, kind, name, def));
        self.docs.iter().for_each(|(name, documentation)| write_line(&mut text, "doc", name, documentation));
        shared.iter().enumerate().for_each(|(index, whole)| write_line(&mut text, "shared", &index.to_string(), whole));
        text
    }
}
