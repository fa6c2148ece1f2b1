//! The built-in table: a text per dialect with a line per definition, each parsed on first use.

mod user;

pub use user::{generation, set_user_dialects};

use crate::{Constraint, Documentation, ItemDef, OpDef};
use ir::{Attr, Attrs, DialectItem, Name, OpKind};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::sync::{LazyLock, OnceLock};

/// Each dialect's name and text, sorted by name.
const TEXTS: &[(&str, &str)] = &include!("../table/index.rs");

pub struct Dialect {
    ops: FxHashMap<&'static str, Line<OpKind>>,
    types: FxHashMap<&'static str, Line<ItemDef>>,
    attrs: FxHashMap<&'static str, Line<ItemDef>>,
    shared: Vec<Line<Constraint>>,
    /// By name, with any `!` or `#`.
    docs: FxHashMap<&'static str, Line<Documentation>>,
    /// The definitions that these override.
    below: Option<&'static Dialect>,
}

struct Line<T> {
    json: &'static str,
    parsed: OnceLock<Option<T>>,
}

impl<T> Line<T> {
    fn new(json: &'static str) -> Line<T> {
        Line { json, parsed: OnceLock::new() }
    }

    fn get<Raw: DeserializeOwned>(&self, finish: impl FnOnce(Raw) -> T) -> Option<&T> {
        self.parsed.get_or_init(|| serde_json::from_str(self.json).ok().map(finish)).as_ref()
    }
}

impl Dialect {
    /// Indexes a text that `import::Importer` wrote.
    pub fn new(text: &'static str) -> Dialect {
        let (ops, types, attrs, shared, docs) = Default::default();
        let mut dialect = Dialect { ops, types, attrs, shared, docs, below: None };
        for line in text.lines() {
            let mut fields = line.splitn(3, ' ');
            match (fields.next(), fields.next(), fields.next()) {
                (Some("op"), Some(name), Some(json)) => drop(dialect.ops.insert(name, Line::new(json))),
                (Some("type"), Some(name), Some(json)) => drop(dialect.types.insert(name, Line::new(json))),
                (Some("attr"), Some(name), Some(json)) => drop(dialect.attrs.insert(name, Line::new(json))),
                (Some("doc"), Some(name), Some(json)) => drop(dialect.docs.insert(name, Line::new(json))),
                (Some("shared"), _, Some(json)) => dialect.shared.push(Line::new(json)),
                _ => {}
            }
        }
        dialect
    }

    /// In no particular order.
    pub fn op_names(&self) -> impl Iterator<Item = &'static str> {
        let is_topmost =
            move |index: usize, name: &str| self.layers().take(index).all(|above| !above.ops.contains_key(name));
        self.layers()
            .enumerate()
            .flat_map(move |(index, layer)| layer.ops.keys().copied().filter(move |name| is_topmost(index, name)))
    }

    fn layers(&self) -> impl Iterator<Item = &Dialect> {
        std::iter::successors(Some(self), |layer| layer.below)
    }

    pub fn op(&'static self, name: &str) -> Option<&'static OpKind> {
        let Some(line) = self.ops.get(name) else { return self.below?.op(name) };
        line.get(|mut def: OpDef| {
            let groups = def.operands.iter_mut().chain(&mut def.results).map(|group| &mut group.constraint);
            groups.chain(def.attrs.iter_mut().map(|attr| &mut attr.constraint)).for_each(|part| self.expand(part));
            let ours = self.below.and_then(|_| built_in(name.split_once('.')?.0)?.op(name)?.definition?.downcast_ref());
            let mut traits = def.flags();
            traits.set(ir::Traits::REDEFINED, ours.is_some_and(|ours| !user::align(&mut def, ours)));
            OpKind { name: name.into(), traits, definition: Some(Box::leak(Box::new(def))) }
        })
    }

    fn expand(&self, constraint: &mut Constraint) {
        if let Constraint::Shared(index) = *constraint {
            let shared = self.shared.get(index).and_then(|line| line.get(|constraint| constraint));
            *constraint = shared.cloned().unwrap_or(Constraint::Unknown);
        }
    }
}

pub fn dialect_names() -> impl Iterator<Item = &'static str> {
    TEXTS.iter().map(|(name, _)| *name).chain(user::names().into_iter().filter(|name| built_in(name).is_none()))
}

pub fn dialect(name: &str) -> Option<&'static Dialect> {
    user::dialect(name).or_else(|| built_in(name))
}

/// For an op, a `!type` or an `#attribute` that a user has defined.
pub fn documentation(name: &str) -> Option<&'static Documentation> {
    let dialect = user::dialect(name.trim_start_matches(['!', '#']).split_once('.')?.0)?;
    dialect.layers().find_map(|layer| layer.docs.get(name))?.get(|documentation| documentation)
}

fn built_in(name: &str) -> Option<&'static Dialect> {
    static LOADED: LazyLock<FxHashMap<&str, (&str, OnceLock<Dialect>)>> =
        LazyLock::new(|| TEXTS.iter().map(|&(name, text)| (name, (text, OnceLock::new()))).collect());
    let (text, dialect) = LOADED.get(name)?;
    Some(dialect.get_or_init(|| Dialect::new(text)))
}

fn dialect_of(qualified: &str) -> Option<&'static Dialect> {
    dialect(qualified.split_once('.')?.0)
}

pub fn lookup(name: &str) -> Option<&'static OpKind> {
    dialect_of(name)?.op(name)
}

/// The kind of an op, whether or not the table has it.
pub fn op_kind(name: &str) -> &'static OpKind {
    lookup(name).unwrap_or_else(|| OpKind::undefined(name, ir::Traits::UNKNOWN))
}

/// A dialect's type if `sigil` is `!`, and otherwise its attribute.
pub fn item(sigil: char, name: &str) -> Option<&'static ItemDef> {
    dialect_of(name)?
        .layers()
        .find_map(|layer| if sigil == '!' { &layer.types } else { &layer.attrs }.get(name))?
        .get(|item| item)
}

/// A dialect's enum attribute, such as `arith.fastmath` with `nnan,ninf`. `None` if a keyword is no case of it.
pub fn enum_attr(name: &str, keywords: &str) -> Option<Attr> {
    thread_local!(static BUILT: RefCell<FxHashMap<(*const ItemDef, Name), Option<Attr>>> = RefCell::default());
    let def = item('#', name)?;
    BUILT.with_borrow_mut(|built| {
        built.entry((def, keywords.into())).or_insert_with(|| build_enum_attr(def, name, keywords)).clone()
    })
}

fn build_enum_attr(def: &ItemDef, name: &str, keywords: &str) -> Option<Attr> {
    let cases = def.as_enum()?;
    let value = keywords.split([',', '|']).try_fold(0, |all, keyword| Some(all | cases.value(keyword.trim())?))?;
    let keywords = cases.keywords(value)?;
    let written = match cases.separator {
        Some(_) => keywords.clone(),
        None => ir::Identifier(&keywords).to_string(),
    };
    let (dialect, mnemonic) = name.split_once('.')?;
    let text =
        if def.is_bracketed() { format!("{name}<{written}>") } else { format!("{dialect}<{mnemonic} {written}>") };
    Some(Attr::dialect(DialectItem::exact(name, text, Attrs::from_iter([("value", Attr::string(&keywords))]))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_op_in_the_table_loads_with_its_format() {
        for name in dialect_names().filter_map(dialect).flat_map(Dialect::op_names) {
            let def: &OpDef = lookup(name).and_then(|kind| kind.definition?.downcast_ref()).expect(name);
            assert_eq!(def.format.is_some(), def.format_elements().is_some(), "{name}");
        }
    }

    #[test]
    fn flags_have_one_spelling() {
        assert_eq!(enum_attr("arith.fastmath", "ninf, nnan").unwrap().to_string(), "#arith.fastmath<nnan,ninf>");
        assert_eq!(enum_attr("arith.fastmath", "quick"), None);
    }
}
