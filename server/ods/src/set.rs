//! The dialects that a file is read with: the built-in ones, under those of its project.

use crate::projects::{BuiltIn, is_upstream, upstream_names};
use crate::table::Table;
use crate::user::{UserDialects, UserTables};
use crate::{Documentation, ItemDef, OpDef, OpKind, Origin, PROJECTS, Project};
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

pub(crate) fn dialect_of(qualified: &str) -> &str {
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

        // A user's `util` need have nothing to do with IREE's, but a user's `transform` extends all the others.
        let is_replaced = !users.is_empty() && !is_upstream(dialect);
        let built_in = if is_replaced { &[] } else { BuiltIn::of(dialect) };
        users.iter().chain(built_in.iter().map(BuiltIn::table))
    }

    pub fn has_dialect(self, dialect: &str) -> bool {
        self.origin(dialect).is_some()
    }

    /// Where the definitions come from that are tried first.
    pub fn origin(self, dialect: &str) -> Option<Origin> {
        if self.user.is_some_and(|user| !user.tables_of(dialect).is_empty()) {
            return Some(Origin::User);
        }
        Some(BuiltIn::of(dialect).first()?.project.map_or(Origin::Upstream, Origin::Project))
    }

    /// Upstream's dialects and the user's. Those of other projects only come into play where a file names them.
    pub fn dialect_names(self) -> impl Iterator<Item = &'static str> {
        let users = self.user.into_iter().flat_map(UserDialects::names);
        upstream_names().chain(users.filter(|name| !is_upstream(name)))
    }

    /// The dialects that only other projects' tables have, in alphabetical order.
    pub fn project_dialect_names(self) -> Vec<&'static str> {
        let mut names: Vec<_> = PROJECTS.iter().flat_map(Project::dialect_names).collect();
        names.retain(|name| matches!(self.origin(name), Some(Origin::Project(_))));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// With their dialect's prefix, in alphabetical order.
    pub fn op_names(self, dialect: &str) -> Vec<&'static str> {
        let mut names: Vec<_> = self.unsorted_op_names(dialect).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// A name comes once for each table that has it.
    pub fn unsorted_op_names(self, dialect: &str) -> impl Iterator<Item = &'static str> + use<> {
        self.tables(dialect).flat_map(Table::op_names)
    }

    pub fn lookup(self, name: &str) -> Option<&'static OpKind> {
        self.tables(dialect_of(name)).find_map(|table| table.op(name))
    }

    /// Each table's definition of the op. Projects have clashing names, and one project has several versions.
    pub fn rivals(self, name: &str) -> impl Iterator<Item = &'static OpKind> {
        self.tables(dialect_of(name)).filter_map(move |table| table.op(name))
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
        self.rival_items(sigil, name).next()
    }

    /// Each table's definition of the type or attribute.
    pub fn rival_items(self, sigil: char, name: &str) -> impl Iterator<Item = &'static ItemDef> {
        self.tables(dialect_of(name)).filter_map(move |table| table.item(sigil, name))
    }

    /// The dialect's types or attributes, with their prefix and in alphabetical order.
    pub fn item_names(self, sigil: char, dialect: &str) -> Vec<&'static str> {
        let mut names: Vec<_> = self.tables(dialect).flat_map(|table| table.item_names(sigil)).collect();
        names.sort_unstable();
        names.dedup();
        names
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
        let dialects = built_in().dialect_names().chain(built_in().project_dialect_names());

        for name in dialects.flat_map(|dialect| built_in().op_names(dialect)) {
            assert!(built_in().lookup(name).is_some(), "{name}");
            for definition in built_in().rivals(name).filter_map(|kind| kind.definition.as_ref()) {
                assert_eq!(definition.format.is_some(), definition.format_elements().is_some(), "{name}");
            }
        }
    }

    #[test]
    fn flags_have_one_spelling() {
        let flags = |keywords| built_in().enum_attr("arith.fastmath", keywords).map(|attr| attr.to_string());

        assert_eq!(flags("ninf, nnan").as_deref(), Some("#arith.fastmath<nnan,ninf>"));
        assert_eq!(flags("quick"), None);
    }

    #[test]
    fn a_users_dialect_hides_a_projects_of_that_name_but_extends_upstreams() {
        let table = |dialect: &str| (dialect.to_owned(), format!("op {dialect}.mine {{}}\n"));
        let set = DialectSet::with_user_tables(&UserTables::new(vec![table("util"), table("transform")]));

        assert!(built_in().lookup("util.func").is_some() && set.lookup("util.func").is_none());
        assert!(set.lookup("transform.mine").is_some() && set.lookup("transform.yield").is_some());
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
