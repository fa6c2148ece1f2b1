//! The dialects that a file is read with: the built-in ones, under those of its project.

use crate::table::Table;
use crate::user::{UserDialects, UserTables};
use crate::{Documentation, ItemDef, OpDef, OpKind};
use ir::intern::Interner;
use ir::{Attr, Name, Traits};

/// An immutable set of dialects. Like a name or a type, it is a handle that the current intern scope keeps alive.
#[derive(Clone, Copy, Default)]
pub struct DialectSet {
    user: Option<&'static UserDialects>,
}

/// The dialects that need no set-up. Our own rules and patterns are written against these.
pub fn built_in() -> DialectSet {
    DialectSet::default()
}

/// The kind of an op that has no definition, or is not read by it. `traits` must hold `UNKNOWN`.
pub fn undefined_kind(name: &str, traits: Traits) -> &'static OpKind {
    static KINDS: Interner<OpKind> = Interner::empty();

    let name = Name::new(name);
    let kind = || OpKind { name, traits, definition: None };
    KINDS.intern(&kind(), kind)
}

fn dialect_of(qualified: &str) -> &str {
    qualified.split_once('.').map_or("", |(dialect, _)| dialect)
}

impl DialectSet {
    /// The built-in dialects, with a user's over them, op by op. Files of one project share what has been decoded.
    pub fn with_user_tables(tables: &UserTables) -> DialectSet {
        DialectSet { user: (!tables.is_empty()).then(|| UserDialects::intern(tables)) }
    }

    pub fn has_user_dialects(self) -> bool {
        self.user.is_some()
    }

    /// The tables of a dialect. The first that defines a name wins.
    fn tables(self, dialect: &str) -> impl Iterator<Item = &'static Table> + use<> {
        let users = self.user.map_or(&[][..], |user| user.tables_of(dialect));
        users.iter().chain(Table::built_in(dialect))
    }

    pub fn has_dialect(self, dialect: &str) -> bool {
        self.tables(dialect).next().is_some()
    }

    pub fn dialect_names(self) -> impl Iterator<Item = &'static str> {
        let users = self.user.into_iter().flat_map(UserDialects::names);
        let new = users.filter(|name| Table::built_in_names().all(|built_in| built_in != *name));

        Table::built_in_names().chain(new)
    }

    /// With their dialect's prefix, in alphabetical order.
    pub fn op_names(self, dialect: &str) -> Vec<&'static str> {
        let mut names: Vec<_> = self.tables(dialect).flat_map(Table::op_names).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn lookup(self, name: &str) -> Option<&'static OpKind> {
        self.tables(dialect_of(name)).find_map(|table| table.op(name))
    }

    pub fn definition(self, name: &str) -> Option<&'static OpDef> {
        self.lookup(name)?.definition.as_deref()
    }

    /// The kind of an op, whether or not it has a definition.
    pub fn op_kind(self, name: &str) -> &'static OpKind {
        self.lookup(name).unwrap_or_else(|| undefined_kind(name, Traits::UNKNOWN))
    }

    /// A dialect's type if `sigil` is `!`, and otherwise its attribute.
    pub fn item(self, sigil: char, name: &str) -> Option<&'static ItemDef> {
        self.tables(dialect_of(name)).find_map(|table| table.item(sigil, name))
    }

    /// A dialect's enum attribute, such as `arith.fastmath` with `nnan,ninf`. `None` if a keyword is no case of it.
    pub fn enum_attr(self, name: &str, keywords: &str) -> Option<Attr> {
        self.item('#', name)?.enum_attr(name, keywords)
    }

    /// For an op, a `!type` or an `#attribute` that a user has defined.
    pub fn documentation(self, name: &str) -> Option<&'static Documentation> {
        let tables = self.user?.tables_of(dialect_of(name.trim_start_matches(['!', '#'])));
        tables.iter().find_map(|table| table.documentation(name))
    }
}

impl ir::Definitions for DialectSet {
    type Op = OpDef;

    /// A pattern creates built-in ops, which a project may define in its own way.
    fn own_kind(&self, kind: &'static OpKind) -> &'static OpKind {
        if self.user.is_none() || kind.definition.is_none() {
            return kind;
        }

        self.lookup(&kind.name).unwrap_or(kind)
    }
}

#[cfg(test)]
mod tests {
    use super::{DialectSet, UserTables, built_in};

    #[test]
    fn every_op_in_the_table_loads_with_its_format() {
        for name in built_in().dialect_names().flat_map(|dialect| built_in().op_names(dialect)) {
            let definition = built_in().definition(name).expect(name);
            assert_eq!(definition.format.is_some(), definition.format_elements().is_some(), "{name}");
        }
    }

    #[test]
    fn flags_have_one_spelling() {
        let flags = |keywords| built_in().enum_attr("arith.fastmath", keywords).map(|attr| attr.to_string());

        assert_eq!(flags("ninf, nnan").as_deref(), Some("#arith.fastmath<nnan,ninf>"));
        assert_eq!(flags("quick"), None);
    }

    #[test]
    fn a_set_has_only_its_own_user_dialects() {
        let set = |dialect: &str| {
            DialectSet::with_user_tables(&UserTables::new(vec![(dialect.into(), format!("op {dialect}.one {{}}\n"))]))
        };
        let (first, second) = (set("first"), set("second"));

        assert!(first.lookup("first.one").is_some() && first.lookup("arith.addi").is_some());
        assert!(second.lookup("first.one").is_none() && !built_in().has_dialect("first"));
    }
}
