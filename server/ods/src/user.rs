//! The dialects that users define. They lie over the built-in ones, op by op.

use crate::overrides::Overrides;
use crate::table::{Owner, Table};
use ir::intern::Interner;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Texts {
    /// Each dialect's name, with a text that the importer wrote. Where two texts define one name, the first wins.
    tables: Vec<(String, String)>,
    overrides: Arc<Overrides>,
}

/// A project's dialects as plain data, which is cheap to clone.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct UserTables(Arc<Texts>);

impl UserTables {
    pub fn new(tables: Vec<(String, String)>) -> UserTables {
        UserTables(Arc::new(Texts { tables, overrides: Arc::default() }))
    }

    /// Adds declarative formats for what C++ reads: by the name of an op, `!type` or `#attribute`, and by the name of a
    /// `custom<…>` directive, whose arguments are `$0`, `$1` and so on.
    pub fn with_formats(
        mut self,
        formats: BTreeMap<String, String>,
        directives: BTreeMap<String, String>,
    ) -> UserTables {
        Arc::make_mut(&mut self.0).overrides = Arc::new(Overrides { formats, directives });
        self
    }

    /// Each key of `with_formats` whose format has no effect, and why.
    pub fn format_faults(&self) -> Vec<(String, String)> {
        let overrides = &self.0.overrides;
        if overrides.formats.is_empty() && overrides.directives.is_empty() {
            return Vec::new();
        }
        overrides.faults(&UserDialects::index(self))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.tables.is_empty()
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
        for (dialect, text) in &source.0.tables {
            let owner = Owner::User(source.0.overrides.clone());
            tables.entry(dialect.clone()).or_default().push(Table::index(text, owner, |part| Cow::Owned(part.into())));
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
