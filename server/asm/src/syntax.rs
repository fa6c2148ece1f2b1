//! The hand-written syntax that dialects add to the table's formats.

use crate::{DirectiveArgument, Month, OlderForm, Parser, Parts, Printer, Result};
use ir::{DialectItem, Name, Op, Value, ValueName};
use ods::{Defined, Element, OpDef};
use ods::{Ir, OpKind};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::OnceLock;

/// Reads what follows the op's name, up to its location.
pub type ParseOp = fn(&mut Parser) -> Result<()>;
/// Prints what follows the op's name. On `None` the op is printed in generic form.
pub type PrintOp = fn(&mut Printer, Op) -> Option<()>;
pub type ParseDirective = fn(&mut Parser, &mut Parts, &[DirectiveArgument]) -> Result<()>;
pub type PrintDirective = fn(&mut Printer, Op, &[DirectiveArgument]) -> Option<()>;
/// Fills in the types that an op's format leaves out and the table does not imply.
pub type InferTypes = fn(&mut Parser, &mut Parts) -> Result<()>;
/// Reads what follows the name of a dialect's type or attribute.
pub type ParseItem = fn(&mut Parser) -> Result<DialectItem>;
/// The name that an op's only result is printed with.
pub type NameResult = fn(&Ir, Op) -> Option<String>;

/// A format's text, and its tree once the op has been met.
type LazyFormat = (&'static str, OnceLock<Option<&'static [Element]>>);

/// How earlier releases spelt ops.
#[derive(Default)]
pub struct OlderForms {
    pub(crate) all: Vec<&'static OlderForm>,
    /// The forms of each name, oldest first.
    pub(crate) by_name: FxHashMap<&'static str, &'static [&'static OlderForm]>,
    /// When each dialect that was split off `std` began.
    pub dialects_since: FxHashMap<&'static str, Month>,
    /// When the ops of a dialect got their custom form.
    pub generic_until: Vec<(&'static str, Month)>,
}

impl OlderForms {
    pub fn add(&mut self, form: OlderForm) {
        let (form, forms) = (&*Box::leak(Box::new(form)), self.by_name.entry(form.name).or_default());
        let (older, newer) = forms.split_at(forms.partition_point(|other| other.until <= form.until));
        *forms = [older, &[form], newer].concat().leak();
        self.all.push(form);
    }
}

#[derive(Default)]
pub struct Syntax {
    pub older: OlderForms,
    formats: FxHashMap<Name, LazyFormat>,
    pub(crate) ops: FxHashMap<Name, (ParseOp, PrintOp)>,
    pub(crate) directives: FxHashMap<&'static str, (ParseDirective, PrintDirective)>,
    pub(crate) inference: FxHashMap<Name, InferTypes>,
    pub(crate) items: FxHashMap<(char, Name), ParseItem>,
    pub(crate) result_names: FxHashMap<Name, NameResult>,
    plain_operands: FxHashMap<Name, &'static str>,
    without_dictionary: FxHashSet<Name>,
}

/// Whether the op has attributes that are not in its definition.
pub fn has_discardable_attrs(ir: &Ir, op: Op) -> bool {
    let is_defined = |name: Name| ir.def(op).is_some_and(|def| def.is_property(&name));
    ir.attrs(op).iter().any(|(name, _)| !is_defined(name))
}

/// Each method takes one or more names, separated by white space.
impl Syntax {
    /// Takes precedence over the op's declarative format.
    pub fn op(&mut self, names: &str, parse: ParseOp, print: PrintOp) {
        self.ops.extend(names.split_whitespace().map(|name| (name.into(), (parse, print))));
    }

    /// A declarative format for ops whose definition has none, or in the place of the one that it has.
    pub fn format(&mut self, names: &str, format: &'static str) {
        self.formats.extend(names.split_whitespace().map(|name| (name.into(), (format, OnceLock::new()))));
    }

    /// A `custom<Name>(…)` directive: `Name` for every dialect, or `dialect.Name` for one.
    pub fn directive(&mut self, names: &'static str, parse: ParseDirective, print: PrintDirective) {
        self.directives.extend(names.split_whitespace().map(|name| (name, (parse, print))));
    }

    pub fn infer(&mut self, names: &str, infer: InferTypes) {
        self.inference.extend(names.split_whitespace().map(|name| (name.into(), infer)));
    }

    /// Each name starts with its `!` or `#`.
    pub fn item(&mut self, names: &str, parse: ParseItem) {
        let key = |name: &str| (if name.starts_with('!') { '!' } else { '#' }, name[1..].into());
        self.items.extend(names.split_whitespace().map(|name| (key(name), parse)));
    }

    pub fn result_name(&mut self, names: &str, name_result: NameResult) {
        self.result_names.extend(names.split_whitespace().map(|name| (name.into(), name_result)));
    }

    /// Declares that MLIR's parser of the custom form refuses a result number, as in `%pair#1`, in this operand group.
    pub fn plain_operands(&mut self, names: &str, group: &'static str) {
        self.plain_operands.extend(names.split_whitespace().map(|name| (name.into(), group)));
    }

    /// Declares that MLIR's parser of the custom form cannot read the attribute dictionary that its printer writes.
    pub fn without_dictionary(&mut self, names: &str) {
        self.without_dictionary.extend(names.split_whitespace().map(Name::new));
    }

    /// Whether MLIR could not read the op's custom form with its operands named as `name_of` has them.
    pub fn needs_generic_form(&self, ir: &Ir, op: Op, name_of: impl Fn(Value) -> Option<ValueName>) -> bool {
        let name = ir.kind(op).name;
        if self.without_dictionary.contains(&name) && has_discardable_attrs(ir, op) {
            return true;
        }

        let Some(group) = self.plain_operands.get(&name) else { return false };
        let mut names = ir.group(op, group).iter().filter_map(|&operand| name_of(ir.origin(operand)));
        names.any(|name| name.member.is_some())
    }

    pub(crate) fn hand_written(&self, kind: &OpKind) -> Option<&(ParseOp, PrintOp)> {
        self.ops.get(kind.hook_name()?)
    }

    /// The op's declarative format: one that a dialect has registered, or else that of its definition.
    pub fn format_of(&self, kind: &'static OpKind) -> Option<&'static [Element]> {
        let def: &OpDef = kind.definition.as_deref()?;
        let Some((text, tree)) = kind.hook_name().and_then(|name| self.formats.get(name)) else {
            return def.format_elements();
        };
        *tree.get_or_init(|| ods::parse_format(text, &|name| def.slot(name)).map(|elements| &*elements.leak()))
    }

    /// Whether we can read every custom form of the op. One that has no custom form counts as unreadable.
    pub fn reads(&self, kind: &'static OpKind) -> bool {
        let known = |element: &Element| match element {
            Element::Custom(name, _) => self.find_directive(kind.dialect(), name).is_some(),
            _ => true,
        };
        self.hand_written(kind).is_some() || self.format_of(kind).is_some_and(|format| Element::all(format, &known))
    }

    pub(crate) fn find_directive(&self, dialect: &str, name: &str) -> Option<(ParseDirective, PrintDirective)> {
        self.directives.get(format!("{dialect}.{name}").as_str()).or_else(|| self.directives.get(name)).copied()
    }

    /// The name that `mlir-opt` would give the op's only result, if that is no number.
    pub fn suggested_name(&self, ir: &Ir, op: Op) -> Option<String> {
        self.result_names.get(&ir.kind(op).name).filter(|_| ir.results(op).len() == 1)?(ir, op)
    }
}
