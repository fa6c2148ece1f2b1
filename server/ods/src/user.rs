//! The dialects that users define. They lie over the built-in ones, op by op.

use crate::table::Table;
use crate::{OpDef, Relation, Slot, ValueGroup};
use ir::intern::Interner;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Each dialect's name, with a text that the importer wrote. Where two texts define one name, the first wins.
///
/// It is plain data, and cheap to clone.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct UserTables(Arc<Vec<(String, String)>>);

impl UserTables {
    pub fn new(tables: Vec<(String, String)>) -> UserTables {
        UserTables(Arc::new(tables))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The tables, indexed. It counts as equal to another if their texts are.
pub(crate) struct UserDialects {
    source: UserTables,
    tables: BTreeMap<String, Vec<Table>>,
}

impl PartialEq for UserDialects {
    fn eq(&self, other: &UserDialects) -> bool {
        self.source == other.source
    }
}

impl Eq for UserDialects {}

impl Hash for UserDialects {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.source.hash(state);
    }
}

impl UserDialects {
    pub fn intern(source: &UserTables) -> &'static UserDialects {
        static ALL: Interner<UserDialects> = Interner::empty();

        let key = UserDialects { source: source.clone(), tables: BTreeMap::new() };
        ALL.intern(&key, || UserDialects::index(source))
    }

    fn index(source: &UserTables) -> UserDialects {
        let mut tables: BTreeMap<String, Vec<Table>> = BTreeMap::new();
        for (dialect, text) in source.0.iter() {
            tables.entry(dialect.clone()).or_default().push(Table::index(text, |part| Cow::Owned(part.into())));
        }

        UserDialects { source: source.clone(), tables }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tables.keys().map(String::as_str)
    }

    pub fn tables_of(&self, dialect: &str) -> &[Table] {
        self.tables.get(dialect).map_or(&[], Vec::as_slice)
    }
}

/// Lets our own syntax, rules and folds serve a user's definition of an op that we know. Gives false if they cannot,
/// since the op's parts are not the ones that they expect.
pub(crate) fn align(theirs: &mut OpDef, ours: &OpDef) -> bool {
    let alike = |a: &[ValueGroup], b: &[ValueGroup]| {
        a.iter().map(|group| (&group.name, group.arity)).eq(b.iter().map(|group| (&group.name, group.arity)))
    };
    let has_same_parts = alike(&theirs.operands, &ours.operands)
        && alike(&theirs.results, &ours.results)
        && (&theirs.regions, &theirs.successors) == (&ours.regions, &ours.successors)
        && ours.attrs.iter().all(|attr| theirs.attr(&attr.name).is_some_and(|other| attr.optional || !other.optional))
        && theirs.attrs.iter().all(|attr| attr.optional || ours.attr(&attr.name).is_some());
    if !has_same_parts {
        return false;
    }
    // Our formats refer to attributes by their positions.
    let before: Vec<String> = theirs.attrs.iter().map(|attr| attr.name.clone()).collect();
    theirs.attrs.sort_by_key(|attr| ours.attrs.iter().position(|own| own.name == attr.name).unwrap_or(usize::MAX));
    for relation in &mut theirs.relations {
        let slots = match relation {
            Relation::Same(_, slots) => slots.iter_mut().collect(),
            Relation::Derived(from, to, _) => vec![from, to],
            Relation::Holds(slot, _) => vec![slot],
        };
        for slot in slots {
            if let Slot::Attr(index) = slot {
                *index = theirs.attrs.iter().position(|attr| attr.name == before[*index]).unwrap_or(*index);
            }
        }
    }
    true
}
