//! Turns the output of `llvm-tblgen --dump-json` into tables. Only facts are kept: no prose and no C++.

mod items;
mod ops;
mod predicates;
mod records;

use crate::{Constraint, ItemDef, OpDef};
use records::Records;
use std::collections::BTreeMap;
use std::fmt::Write;

/// Collects the definitions of any number of dumps. The first definition of a name stays.
#[derive(Default)]
pub struct Importer {
    /// Whether the types and attributes added from now on are written just as their definitions say. Those of
    /// upstream's dialects may come from other releases.
    pub strict_items: bool,
    dialects: BTreeMap<String, Definitions>,
}

#[derive(Default)]
struct Definitions {
    ops: BTreeMap<String, OpDef>,
    /// By `type` or `attr`, and name.
    items: BTreeMap<(&'static str, String), ItemDef>,
}

impl Importer {
    pub fn add(&mut self, dump: &serde_json::Value) {
        let records = Records::new(dump);
        for record in records.instances("Op") {
            if let Some(name) = record.op_name() {
                self.dialect_of(&name).ops.entry(name.clone()).or_insert_with(|| ops::op(record));
            }
        }
        for (class, kind) in [("TypeDef", "type"), ("AttrDef", "attr")] {
            for record in records.instances(class) {
                if let Some(name) = record.item_name() {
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
        shared.iter().enumerate().for_each(|(index, whole)| write_line(&mut text, "shared", &index.to_string(), whole));
        text
    }
}
