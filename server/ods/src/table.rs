//! One dialect's definitions: a text with a line for each, which is decoded when it is first used.

mod align;

use crate::overrides::Overrides;
use crate::projects::BuiltIn;
use crate::set::dialect_of;
use crate::{Constraint, Documentation, ItemDef, OpDef, OpKind, Project};
use ir::intern::permanently;
use ir::{Name, Traits};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

/// The built-in text is borrowed from the binary, and a user's is owned.
type Text = Cow<'static, str>;
type Lines<T> = FxHashMap<Text, Line<T>>;

/// Whose definitions a table holds.
#[derive(Default)]
pub(crate) enum Owner {
    #[default]
    Upstream,
    Project(&'static Project),
    User(Arc<Overrides>),
}

#[derive(Default)]
pub(crate) struct Table {
    ops: Lines<OpKind>,
    types: Lines<ItemDef>,
    attrs: Lines<ItemDef>,
    /// The constraints that several ops have, by their number.
    shared: Vec<Line<Constraint>>,
    /// By name, with any `!` or `#`.
    documentation: Lines<Documentation>,
    owner: Owner,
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
    pub fn index<'a>(text: &'a str, owner: Owner, keep: impl Fn(&'a str) -> Text) -> Table {
        let mut table = Table { owner, ..Table::default() };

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

        let traits = definition.flags() | self.traits_of_origin(name, &mut definition);

        // The table outlives the document that happens to ask for the op first.
        let name = permanently(|| Name::new(name));
        OpKind { name, traits, definition: Some(Box::new(definition)) }
    }

    /// How the op stands to the built-in ops of its name.
    fn traits_of_origin(&self, name: &str, definition: &mut OpDef) -> Traits {
        let tables = BuiltIn::of(dialect_of(name)).iter().map(BuiltIn::table);
        let namesakes: Vec<&Table> = tables.filter(|table| table.ops.contains_key(name)).collect();

        // Hand-written syntax and rules are registered by name, and are meant for the first built-in op.
        let first = namesakes.first().filter(|&&first| !std::ptr::eq(first, self)).and_then(|first| first.op(name));
        let twin = first.filter(|first| first.definition.as_ref().is_some_and(|ours| align::align(definition, ours)));
        let is_upstream = twin.is_some_and(|twin| !twin.traits.contains(Traits::FOREIGN));

        let mut traits = Traits::empty();
        traits.set(Traits::REDEFINED, first.is_some() && twin.is_none());

        match &self.owner {
            Owner::Upstream => traits.set(Traits::RIVALLED, namesakes.len() > 1),
            Owner::Project(project) => {
                definition.project = OnceLock::from(*project);
                traits |= Traits::FOREIGN | Traits::UNCERTAIN;
                traits.set(Traits::RIVALLED, namesakes.len() > 1);
            }
            Owner::User(overrides) => {
                if overrides.apply_to_op(name, definition) {
                    traits |= Traits::REDEFINED;
                }
                traits.set(Traits::FOREIGN, !is_upstream);
                traits.set(Traits::NOVEL, twin.is_none());
                traits.set(Traits::UNCERTAIN, !is_upstream && definition.has_hand_written_syntax());
            }
        }
        traits
    }

    fn expand(&self, constraint: &mut Constraint) {
        if let Constraint::Shared(index) = *constraint {
            let shared = self.shared.get(index).and_then(|line| line.get(|constraint| constraint));
            *constraint = shared.cloned().unwrap_or(Constraint::Unknown);
        }
    }

    fn items(&self, sigil: char) -> &Lines<ItemDef> {
        if sigil == '!' { &self.types } else { &self.attrs }
    }

    pub fn item_names(&self, sigil: char) -> impl Iterator<Item = &str> {
        self.items(sigil).keys().map(AsRef::as_ref)
    }

    /// A type if `sigil` is `!`, and otherwise an attribute.
    pub fn item(&self, sigil: char, name: &str) -> Option<&ItemDef> {
        self.items(sigil).get(name)?.get(|mut item: ItemDef| {
            match &self.owner {
                Owner::Upstream => {}
                Owner::Project(project) => item.project = OnceLock::from(*project),
                Owner::User(overrides) => overrides.apply_to_item(&format!("{sigil}{name}"), &mut item),
            }
            item
        })
    }

    pub fn documentation(&self, name: &str) -> Option<&Documentation> {
        self.documentation.get(name)?.get(|documentation| documentation)
    }
}
