//! Typed access to the records of a TableGen dump.

use rustc_hash::FxHashMap;
use serde_json::Value;

/// Who wrote the definitions.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Author {
    #[default]
    Upstream,
    /// Another project, whose facts we build in.
    Project,
    User,
}

pub struct Records<'a> {
    dump: &'a Value,
    pub author: Author,
    /// Ops, types, attributes and enums by their class and normalized C++ name.
    by_cpp_name: FxHashMap<(&'static str, String), &'a str>,
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub all: &'a Records<'a>,
    fields: &'a Value,
}

/// C++ without spaces and without the namespaces that everything shares.
pub fn normalized(cpp: &str) -> String {
    let text: String = cpp.split_whitespace().collect();
    let text = ["::mlir::", "mlir::", "::llvm::", "llvm::"].iter().fold(text, |text, prefix| text.replace(prefix, ""));
    text.trim_start_matches("::").replace("<::", "<")
}

pub fn unqualified(cpp: &str) -> &str {
    cpp.rsplit("::").next().unwrap_or(cpp).trim()
}

impl<'a> Records<'a> {
    pub fn new(dump: &'a Value, author: Author) -> Records<'a> {
        let mut by_cpp_name = FxHashMap::default();
        for class in ["Op", "AttrOrTypeDef", "EnumInfo"] {
            for name in dump["!instanceof"][class].as_array().into_iter().flatten().filter_map(Value::as_str) {
                let field = |field: &str| dump[name][field].as_str().unwrap_or_default();
                let cpp = match class {
                    "Op" => format!("{}::{}", field("cppNamespace"), name.split_once('_').map_or(name, |(_, op)| op)),
                    _ => field("cppType").to_owned(),
                };
                by_cpp_name.insert((class, normalized(&cpp)), name);
            }
        }

        Records { dump, author, by_cpp_name }
    }

    /// Whether no hand-written code of ours stands behind the definitions, so that they must say more.
    pub fn is_foreign(&self) -> bool {
        self.author != Author::Upstream
    }

    fn named(&'a self, name: &str) -> Option<Record<'a>> {
        Some(Record { all: self, fields: self.dump.get(name)? })
    }

    pub fn instances(&'a self, class: &str) -> impl Iterator<Item = Record<'a>> {
        let names = self.dump["!instanceof"][class].as_array().into_iter().flatten();
        names.filter_map(|name| self.named(name.as_str()?))
    }

    /// The record of `class` that the C++ name means inside `namespace`.
    pub fn by_cpp_name(&'a self, class: &'static str, namespace: &str, cpp: &str) -> Option<Record<'a>> {
        let find = |cpp: &str| self.named(self.by_cpp_name.get(&(class, normalized(cpp)))?);

        // As C++ does, from the innermost namespace outward.
        let mut namespaces = std::iter::successors(Some(namespace), |inner| Some(inner.rsplit_once("::")?.0));
        let found = namespaces.find_map(|namespace| find(&format!("{namespace}::{cpp}"))).or_else(|| find(cpp));
        found.or_else(|| self.by_end_of_cpp_name(class, cpp))
    }

    /// Another project's snippet may stand in a namespace that we cannot see. So a name counts if only one record
    /// can be meant by it.
    fn by_end_of_cpp_name(&'a self, class: &str, cpp: &str) -> Option<Record<'a>> {
        let is_builtin = cpp.trim_start_matches(':').starts_with("mlir::") || !cpp.contains("::");
        if !self.is_foreign() || is_builtin {
            return None;
        }

        let end = format!("::{}", normalized(cpp));
        let mut candidates = self.by_cpp_name.iter().filter(|((kind, name), _)| *kind == class && name.ends_with(&end));
        let (_, first) = candidates.next()?;
        self.named(first).filter(|_| candidates.next().is_none())
    }
}

impl<'a> Record<'a> {
    pub fn name(self) -> &'a str {
        self.text("!name")
    }

    pub fn is(self, class: &str) -> bool {
        self.strings("!superclasses").any(|known| known == class)
    }

    /// Empty if unset.
    pub fn text(self, field: &str) -> &'a str {
        self.fields[field].as_str().unwrap_or_default().trim()
    }

    pub fn int(self, field: &str) -> Option<i64> {
        self.fields[field].as_i64()
    }

    pub fn flag(self, field: &str) -> bool {
        self.int(field) == Some(1)
    }

    fn values(self, field: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.fields[field].as_array().into_iter().flatten()
    }

    pub fn strings(self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.values(field).filter_map(Value::as_str)
    }

    pub fn follow(self, reference: &Value) -> Option<Record<'a>> {
        self.all.named(reference["def"].as_str()?)
    }

    pub fn record(self, field: &str) -> Option<Record<'a>> {
        self.follow(&self.fields[field])
    }

    pub fn records(self, field: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.values(field).filter_map(move |reference| self.follow(reference))
    }

    /// The arguments of a dag, with their names.
    pub fn dag(self, field: &str) -> impl Iterator<Item = (&'a Value, &'a str)> + use<'a> {
        let arguments = self.fields[field]["args"].as_array().into_iter().flatten();
        arguments.map(|pair| (&pair[0], pair[1].as_str().unwrap_or_default()))
    }

    /// A constraint's summary on one line, if the table may hold prose.
    pub fn summary(self) -> String {
        if self.all.author == Author::User {
            ir::join(self.text("summary").split_whitespace(), " ")
        } else {
            String::new()
        }
    }

    /// A format on one line.
    pub fn format(self) -> Option<String> {
        self.fields["assemblyFormat"].as_str().map(|format| ir::join(format.split_whitespace(), " "))
    }

    pub fn op_name(self) -> Option<String> {
        Some(format!("{}.{}", self.record("opDialect")?.text("name"), self.text("opName")))
    }

    pub fn item_name(self) -> Option<String> {
        let (dialect, mnemonic) = (self.record("dialect")?.text("name"), self.text("mnemonic"));
        (self.is("AttrOrTypeDef") && !mnemonic.is_empty() && dialect != "builtin")
            .then(|| format!("{dialect}.{mnemonic}"))
    }
}
