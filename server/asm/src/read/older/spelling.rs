//! How to print ops so that the release which a chunk was written for can read them.
//!
//! The older forms in a chunk tell the latest that release can be, and the dialects that it names tell the earliest.

use super::{Month, OlderForm};
use crate::{Syntax, Unit};
use ir::{Attr, Attrs, Dense, Name, Op, Type};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) const SEGMENT_NAMES: [(&str, &str); 2] =
    [("operand_segment_sizes", ods::OPERAND_SEGMENTS), ("result_segment_sizes", ods::RESULT_SEGMENTS)];

const END_OF_STD: Month = 2203;
const DENSE_ARRAYS: Month = 2208;
const CAMEL_CASE_SEGMENTS: Month = 2307;

pub struct Spelling {
    /// By today's name.
    forms: FxHashMap<Name, &'static OlderForm>,
    until: Month,
    /// The dialects whose ops had no custom form yet.
    generic_dialects: Vec<&'static str>,
}

impl Unit {
    /// `None` for a chunk in today's spelling.
    pub fn spelling(&self, syntax: &Syntax) -> Option<Spelling> {
        self.is_dated().then_some(())?;
        let (mut forms, mut current) = (FxHashMap::default(), FxHashSet::default());
        let (mut since, mut until) = (0, None::<Month>);
        for op in self.ir.walk(self.root).filter(|&op| self.is_written(op)) {
            let (name, form) = (self.ir.kind(op).name, self.dated(op).map(|dated| dated.form));
            until = until.into_iter().chain(form.map(|form| form.until)).min();
            let written = match form.filter(|form| !form.name.is_empty()) {
                Some(form) if form.is_kept => form.name,
                Some(form) => forms.entry(name).or_insert(form).name,
                None if self.name_span(op).range().len() < name.len() || !current.insert(name) => continue,
                None => name.as_str(),
            };
            let began = written.split_once('.').and_then(|(dialect, _)| syntax.older.dialects_since.get(dialect));
            since = since.max(began.copied().unwrap_or(0));
        }
        let until = until?;
        let mut likely: Vec<&'static OlderForm> = syntax.older.all.clone();
        likely.retain(|form| {
            form.until > since && (form.until >= until || until <= END_OF_STD) && form.is_printed(self.ir.dialects())
        });
        likely.sort_by_key(|form| form.until);
        for (name, form) in likely.into_iter().map(|form| (Name::new(form.today), form)) {
            if !current.contains(&name) {
                forms.entry(name).or_insert(form);
            }
        }
        self.remove_ruled_out(&mut forms);

        let generic = syntax.older.generic_until.iter().filter(|(_, end)| since < *end && until <= *end);
        Some(Spelling { forms, until, generic_dialects: generic.map(|(dialect, _)| *dialect).collect() })
    }

    fn remove_ruled_out(&self, forms: &mut FxHashMap<Name, &'static OlderForm>) {
        for op in self.ir.walk(self.root).filter(|&op| self.dated(op).is_none()) {
            let name = self.ir.kind(op).name;
            let is_ruled_out_by = forms.get(&name).and_then(|form| form.is_ruled_out_by);
            if is_ruled_out_by.is_some_and(|is_ruled_out_by| is_ruled_out_by(&self.ir, op)) {
                forms.remove(&name);
            }
        }
    }
}

impl OlderForm {
    /// Whether an op that a rewrite has made may take this form when the chunk does not show it.
    fn is_printed(&self, dialects: ods::DialectSet) -> bool {
        let has_only_older_name =
            self.parse.is_none() && self.name != self.today && dialects.lookup(self.name).is_none();
        !self.is_kept && (self.print.is_some() || self.renamed_attr.is_some() || has_only_older_name)
    }
}

impl Spelling {
    pub(crate) fn form(&self, ir: &ods::Ir, op: Op) -> Option<&'static OlderForm> {
        self.forms.get(&ir.kind(op).name).copied().filter(|_| !ir.has(op, ir::Traits::UNKNOWN))
    }

    pub(crate) fn with_own_types(&self, printed: String) -> String {
        let is_newer = self.until <= super::LAYOUT.until && printed.contains("strided<");
        if is_newer { super::types::with_older_layouts(&printed) } else { printed }
    }

    pub(crate) fn is_generic(&self, dialect: &str) -> bool {
        self.generic_dialects.contains(&dialect)
    }

    /// What stands before the regions of an op in generic form.
    pub(crate) fn before_regions(&self) -> &'static str {
        if self.until <= END_OF_STD { " ( " } else { " (" }
    }

    /// The attributes of an op in generic form. Properties stand among them, where every release finds them.
    pub(crate) fn attrs(&self, ir: &ods::Ir, op: Op) -> Attrs {
        let mut attrs = ir.attrs(op).clone();
        let renamed = self.form(ir, op).and_then(|form| form.renamed_attr);
        let segments = SEGMENT_NAMES.into_iter().filter(|_| self.until <= CAMEL_CASE_SEGMENTS);
        for (old, new) in renamed.into_iter().chain(segments) {
            let Some(value) = attrs.remove(new) else { continue };
            let sizes = value.as_dense_array().filter(|_| self.until <= DENSE_ARRAYS);
            let vector = |sizes: &[i64]| Type::vector(&[sizes.len() as i64], &[false], Type::int(32));
            attrs.set(old, sizes.map_or(value.clone(), |sizes| Attr::dense(Dense::from_ints(vector(sizes), sizes))));
        }
        attrs
    }
}
