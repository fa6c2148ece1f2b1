//! One dialect's definitions: a text with a line for each, which is decoded when it is first used.

use crate::{Constraint, Documentation, ItemDef, OpDef, OpKind};
use ir::Name;
use ir::intern::permanently;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

/// Each built-in dialect's name and text, sorted by name.
const TEXTS: &[(&str, &str)] = &include!("../table/index.rs");

/// The built-in text is borrowed from the binary, and a user's is owned.
type Text = Cow<'static, str>;
type Lines<T> = FxHashMap<Text, Line<T>>;

#[derive(Default)]
pub(crate) struct Table {
    ops: Lines<OpKind>,
    types: Lines<ItemDef>,
    attrs: Lines<ItemDef>,
    /// The constraints that several ops have, by their number.
    shared: Vec<Line<Constraint>>,
    /// By name, with any `!` or `#`.
    documentation: Lines<Documentation>,
    is_built_in: bool,
}

struct Line<T> {
    json: Text,
    decoded: OnceLock<Option<T>>,
}

impl<T> Line<T> {
    fn new(json: Text) -> Line<T> {
        Line { json, decoded: OnceLock::new() }
    }

    fn get<Raw: DeserializeOwned>(&self, finish: impl FnOnce(Raw) -> T) -> Option<&T> {
        self.decoded.get_or_init(|| serde_json::from_str(&self.json).ok().map(finish)).as_ref()
    }
}

impl Table {
    /// Indexes a text that the importer wrote. `keep` stores a part of it.
    pub fn index<'a>(text: &'a str, keep: impl Fn(&'a str) -> Text) -> Table {
        let mut table = Table::default();

        for line in text.lines() {
            let mut fields = line.splitn(3, ' ');
            let (Some(kind), Some(name), Some(json)) = (fields.next(), fields.next(), fields.next()) else { continue };

            match kind {
                "op" => drop(table.ops.insert(keep(name), Line::new(keep(json)))),
                "type" => drop(table.types.insert(keep(name), Line::new(keep(json)))),
                "attr" => drop(table.attrs.insert(keep(name), Line::new(keep(json)))),
                "doc" => drop(table.documentation.insert(keep(name), Line::new(keep(json)))),
                "shared" => table.shared.push(Line::new(keep(json))),
                _ => {}
            }
        }

        table
    }

    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        TEXTS.iter().map(|(name, _)| *name)
    }

    pub fn built_in(dialect: &str) -> Option<&'static Table> {
        static TABLES: LazyLock<FxHashMap<&str, (&str, OnceLock<Table>)>> =
            LazyLock::new(|| TEXTS.iter().map(|&(name, text)| (name, (text, OnceLock::new()))).collect());

        let (text, table) = TABLES.get(dialect)?;
        Some(table.get_or_init(|| Table { is_built_in: true, ..Table::index(text, Cow::Borrowed) }))
    }

    /// In no particular order.
    pub fn op_names(&self) -> impl Iterator<Item = &str> {
        self.ops.keys().map(AsRef::as_ref)
    }

    pub fn op(&self, name: &str) -> Option<&OpKind> {
        self.ops.get(name)?.get(|definition| self.kind_of(name, definition))
    }

    fn kind_of(&self, name: &str, mut definition: OpDef) -> OpKind {
        let groups = definition.operands.iter_mut().chain(&mut definition.results).map(|group| &mut group.constraint);
        for constraint in groups.chain(definition.attrs.iter_mut().map(|attr| &mut attr.constraint)) {
            self.expand(constraint);
        }

        let mut traits = definition.flags();
        if !self.is_built_in
            && let Some(ours) = crate::built_in().definition(name)
        {
            traits.set(ir::Traits::REDEFINED, !crate::user::align(&mut definition, ours));
        }

        // The table outlives the document that happens to ask for the op first.
        let name = permanently(|| Name::new(name));
        OpKind { name, traits, definition: Some(Box::new(definition)) }
    }

    fn expand(&self, constraint: &mut Constraint) {
        if let Constraint::Shared(index) = *constraint {
            let shared = self.shared.get(index).and_then(|line| line.get(|constraint| constraint));
            *constraint = shared.cloned().unwrap_or(Constraint::Unknown);
        }
    }

    /// A type if `sigil` is `!`, and otherwise an attribute.
    pub fn item(&self, sigil: char, name: &str) -> Option<&ItemDef> {
        let items = if sigil == '!' { &self.types } else { &self.attrs };
        items.get(name)?.get(|item| item)
    }

    pub fn documentation(&self, name: &str) -> Option<&Documentation> {
        self.documentation.get(name)?.get(|documentation| documentation)
    }
}
