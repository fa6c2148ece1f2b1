//! The table of what has changed since MLIR 22. The dialects fill it.

use crate::syntax::{LazyFormat, enter};
use crate::{Parser, Result};
use ir::{Attr, Name};
use ods::{Element, OpKind, OpNames};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// How an op spells the attributes that have left its dictionary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `first = 1 second = 2`
    Assigned,
    /// `first = 1, second = 2`
    Listed,
    /// `first(1) second<case>`
    Called,
    /// `<{first = 1 : i64, second}>`
    Properties,
}

/// Reads an attribute if the current token starts it.
type ParseAdded = fn(&mut Parser) -> Result<Option<Attr>>;

/// An attribute that an op has gained.
#[derive(Clone, Copy)]
pub struct AddedAttr {
    pub name: &'static str,
    /// Whether MLIR 22's rules and folds would be wrong about an op that has it.
    pub changes_meaning: bool,
    /// The spelling of the value that makes the op what it was without the attribute.
    pub default: Option<&'static str>,
    /// For one that a custom form does not introduce by its name.
    pub parse: Option<ParseAdded>,
}

impl AddedAttr {
    pub const fn new(name: &'static str) -> AddedAttr {
        AddedAttr { name, changes_meaning: false, default: None, parse: None }
    }
}

/// Whether an op that has been read has types that MLIR 22 refuses and later releases take.
type Widening = fn(&mut Parser) -> bool;

#[derive(Default)]
pub struct Differences {
    formats: FxHashMap<Name, LazyFormat>,
    styles: FxHashMap<Name, Style>,
    added_attrs: FxHashMap<Name, Vec<AddedAttr>>,
    widenings: FxHashMap<Name, Widening>,
    /// The attributes that are introduced by another word than their name, and that word.
    pub keywords: &'static [(&'static str, &'static str)],
    /// The start of the names of some ops, and tokens that only later releases have in them, parted by white space.
    pub words: &'static [(&'static str, &'static str)],
    /// The starts of the names of the ops that have changed in ways which we do not read.
    pub reworked: &'static [&'static str],
    /// The ops that have lost some of their rules.
    pub loosened: &'static [&'static str],
    /// The names of the ops that MLIR 22 lacks, parted by white space.
    pub added_ops: &'static str,
    /// The dialects whose `#dialect<name case>` has become `#dialect.name<case>`.
    pub respelt_enums: &'static [&'static str],
    /// The dialects in our table that are not LLVM's, and so have not changed with it.
    pub independent_dialects: &'static [&'static str],
}

impl Differences {
    /// A declarative format that is tried where MLIR 22's syntax fails, and printed in a newer chunk.
    pub fn format(&mut self, names: impl OpNames, format: &'static str) {
        enter(&mut self.formats, &names, (format, OnceLock::new()));
    }

    /// An op without a style is read in any, and printed in generic form if it has such attributes.
    pub fn style(&mut self, names: impl OpNames, style: Style) {
        enter(&mut self.styles, &names, style);
    }

    pub fn add_attr(&mut self, names: impl OpNames, attr: AddedAttr) {
        names.for_each_name(&mut |name| self.added_attrs.entry(name.into()).or_default().push(attr));
    }

    pub fn widen(&mut self, names: impl OpNames, applies: Widening) {
        enter(&mut self.widenings, &names, applies);
    }

    /// Every op that is listed by its whole name.
    pub(crate) fn registered_ops(&self) -> impl Iterator<Item = Name> {
        let keys = self.formats.keys().chain(self.styles.keys()).chain(self.added_attrs.keys());
        keys.chain(self.widenings.keys()).copied().chain(self.loosened.iter().map(|name| Name::new(name)))
    }

    /// Whether the op's definition is ours of MLIR 22.
    pub(crate) fn concern(&self, kind: &OpKind) -> bool {
        let is_ours = kind.hook_name().is_some() && !kind.traits.contains(ir::Traits::FOREIGN);
        is_ours && !self.independent_dialects.contains(&kind.dialect())
    }

    pub(crate) fn format_of(&self, kind: &'static OpKind) -> Option<&'static [Element]> {
        let (text, tree) = self.formats.get(kind.hook_name()?)?;
        let definition = kind.definition.as_deref()?;
        *tree.get_or_init(|| ods::parse_format(text, &|name| definition.slot(name)).map(|elements| &*elements.leak()))
    }

    pub(crate) fn style_of(&self, kind: &OpKind) -> Option<Style> {
        self.styles.get(kind.hook_name()?).copied()
    }

    pub(crate) fn added_attrs(&self, kind: &OpKind) -> &[AddedAttr] {
        kind.hook_name().and_then(|name| self.added_attrs.get(name)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn widening(&self, kind: &OpKind) -> Option<Widening> {
        self.widenings.get(kind.hook_name()?).copied()
    }

    pub(crate) fn keyword_of(&self, attr: &str) -> Option<&'static str> {
        self.keywords.iter().find(|(name, _)| *name == attr).map(|(_, keyword)| *keyword)
    }

    pub(crate) fn is_newer_word(&self, op_name: &str, token: &str) -> bool {
        let lists = self.words.iter().filter(|(start, _)| op_name.starts_with(start));
        lists.flat_map(|(_, words)| words.split_whitespace()).any(|word| word == token)
    }

    pub(crate) fn is_reworked(&self, op_name: &str) -> bool {
        self.reworked.iter().any(|start| op_name.starts_with(start))
    }

    pub fn is_added_op(&self, name: &str) -> bool {
        self.added_ops.split_whitespace().any(|added| added == name)
    }
}
