//! The hand-written syntax that dialects add to the table's formats.

use crate::{Differences, DirectiveArgument, Month, OlderForm, Parser, Parts, Printer, Result};
use ir::{DialectItem, Name, Op, Traits, Value, ValueName};
use ods::{Defined, Element, Ir, OpDef, OpKind, OpNames, Origin};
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

/// A form that many hand-written parsers have.
pub(crate) enum Shape {
    Format(&'static [Element]),
    Parser(ParseOp),
}

/// Whether an op's definition allows a shape.
pub type HasShape = fn(&OpDef) -> bool;

/// A format's text, and its tree once the op has been met.
pub(crate) type LazyFormat = (&'static str, OnceLock<Option<&'static [Element]>>);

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
    /// What stood before a name without a dialect in the generic form.
    pub bare_prefix: &'static str,
    /// The default dialects of the regions that held ops without a dialect. Elsewhere such a name is another op's.
    pub bare_within: &'static [&'static str],
    /// The dialects whose rules have not changed, so that a mistake in one is an error in a file of any year.
    pub stable_dialects: &'static [&'static str],
}

impl OlderForms {
    pub fn has_name(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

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
    pub newer: Differences,
    formats: FxHashMap<Name, LazyFormat>,
    closed: Vec<&'static str>,
    pub(crate) ops: FxHashMap<Name, (ParseOp, PrintOp)>,
    pub(crate) directives: FxHashMap<&'static str, (ParseDirective, PrintDirective)>,
    /// The directives that mean the same in every project, by name.
    common_directives: FxHashMap<&'static str, (ParseDirective, PrintDirective)>,
    /// In the order in which they are tried.
    pub(crate) shapes: Vec<(HasShape, Shape)>,
    pub(crate) inference: FxHashMap<Name, InferTypes>,
    pub(crate) items: FxHashMap<(char, Name), ParseItem>,
    pub(crate) result_names: FxHashMap<Name, NameResult>,
    plain_operands: FxHashMap<Name, &'static str>,
    without_dictionary: FxHashSet<Name>,
    always_prefixed: FxHashSet<Name>,
    without_default_dialect: FxHashSet<Name>,
}

/// Whether the op has attributes that are not in its definition.
pub fn has_discardable_attrs(ir: &Ir, op: Op) -> bool {
    let is_defined = |name: Name| ir.def(op).is_some_and(|def| def.is_property(&name));
    ir.attrs(op).iter().any(|(name, _)| !is_defined(name))
}

/// Enters the same value for each op.
pub(crate) fn enter<T: Clone>(table: &mut FxHashMap<Name, T>, names: &dyn OpNames, value: T) {
    names.for_each_name(&mut |name| _ = table.insert(name.into(), value.clone()));
}

impl Syntax {
    /// Says that the op has no operands or results, that its parser reads nothing after its one region, and that it
    /// adds nothing to that region. An edit beside such a body does not have it read again.
    pub fn ends_with_body(&mut self, name: &'static str) {
        self.closed.push(name);
    }

    pub(crate) fn is_closed(&self, kind: &OpKind) -> bool {
        self.closed.contains(&kind.name.as_str()) && !kind.traits.intersects(Traits::FOREIGN | Traits::RIVALLED)
    }

    /// Takes precedence over the op's declarative format.
    pub fn op(&mut self, names: impl OpNames, parse: ParseOp, print: PrintOp) {
        enter(&mut self.ops, &names, (parse, print));
    }

    /// As `op`, for an op that we only print in generic form.
    pub fn op_parser(&mut self, names: impl OpNames, parse: ParseOp) {
        self.op(names, parse, |_, _| None);
    }

    /// A form to try on foreign ops whose parser is C++ that we do not know.
    pub fn shape(&mut self, applies: HasShape, parse: ParseOp) {
        self.shapes.push((applies, Shape::Parser(parse)));
    }

    /// As `shape`, for a format without variables.
    pub fn shape_format(&mut self, applies: HasShape, format: &str) {
        let format = ods::parse_format(format, &|_| None).expect("a shape's format is well formed");
        self.shapes.push((applies, Shape::Format(format.leak())));
    }

    /// Directives that projects copy from each other. An op that has one is only printed in generic form.
    pub fn common_directive(&mut self, names: &'static str, parse: ParseDirective) {
        let print: PrintDirective = |_, _, _| None;
        self.common_directives.extend(names.split_whitespace().map(|name| (name, (parse, print))));
    }

    /// As `directive`, for one whose ops we only print in generic form.
    pub fn directive_parser(&mut self, names: &'static str, parse: ParseDirective) {
        self.directive(names, parse, |_, _, _| None);
    }

    /// A declarative format for ops whose definition has none, or in the place of the one that it has.
    pub fn format(&mut self, names: impl OpNames, format: &'static str) {
        enter(&mut self.formats, &names, (format, OnceLock::new()));
    }

    /// `custom<Name>(…)` directives, parted by white space: `Name` for upstream's dialects, or `dialect.Name` for one.
    pub fn directive(&mut self, names: &'static str, parse: ParseDirective, print: PrintDirective) {
        self.directives.extend(names.split_whitespace().map(|name| (name, (parse, print))));
    }

    pub fn infer(&mut self, names: impl OpNames, infer: InferTypes) {
        enter(&mut self.inference, &names, infer);
    }

    /// The names are parted by white space, and each starts with its `!` or `#`.
    pub fn item(&mut self, names: &str, parse: ParseItem) {
        let key = |name: &str| (if name.starts_with('!') { '!' } else { '#' }, name[1..].into());
        self.items.extend(names.split_whitespace().map(|name| (key(name), parse)));
    }

    pub fn result_name(&mut self, names: impl OpNames, name_result: NameResult) {
        enter(&mut self.result_names, &names, name_result);
    }

    /// Declares that MLIR's parser of the custom form refuses a result number, as in `%pair#1`, in this operand group.
    pub fn plain_operands(&mut self, names: impl OpNames, group: &'static str) {
        enter(&mut self.plain_operands, &names, group);
    }

    /// Declares that MLIR's parser of the custom form cannot read the attribute dictionary that its printer writes.
    pub fn without_dictionary(&mut self, names: impl OpNames) {
        names.for_each_name(&mut |name| _ = self.without_dictionary.insert(name.into()));
    }

    /// Declares that the op is printed with its dialect's prefix even in a region that could drop it.
    pub fn always_prefixed(&mut self, names: impl OpNames) {
        names.for_each_name(&mut |name| _ = self.always_prefixed.insert(name.into()));
    }

    /// Declares that the op's definition names a default dialect which MLIR's parser does not honour.
    pub fn without_default_dialect(&mut self, names: impl OpNames) {
        names.for_each_name(&mut |name| _ = self.without_default_dialect.insert(name.into()));
    }

    pub fn may_drop_prefix(&self, name: &str) -> bool {
        !self.always_prefixed.iter().any(|listed| *listed == name)
    }

    /// The dialect whose prefix is dropped when the ops in the op's regions are printed.
    pub(crate) fn printed_default_dialect(&self, kind: &'static OpKind) -> Option<&'static str> {
        if self.without_default_dialect.contains(&kind.name) {
            return None;
        }
        kind.definition.as_ref()?.default_dialect.as_deref()
    }

    /// Every op for which something is registered, but for older forms.
    pub fn registered_ops(&self) -> impl Iterator<Item = Name> {
        (self.formats.keys())
            .chain(self.ops.keys())
            .chain(self.inference.keys())
            .chain(self.result_names.keys())
            .chain(self.plain_operands.keys())
            .chain(&self.without_dictionary)
            .chain(&self.always_prefixed)
            .chain(&self.without_default_dialect)
            .copied()
            .chain(self.newer.registered_ops())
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
            Element::Custom(name, _) => self.find_directive(kind, name).is_some(),
            _ => true,
        };
        self.hand_written(kind).is_some() || self.format_of(kind).is_some_and(|format| Element::all(format, &known))
    }

    pub(crate) fn find_directive(&self, kind: &OpKind, name: &str) -> Option<(ParseDirective, PrintDirective)> {
        let dialect = kind.dialect();
        if let Some(&own) = self.directives.get(format!("{dialect}.{name}").as_str()) {
            return Some(own);
        }

        if !kind.traits.contains(Traits::FOREIGN) {
            return self.directives.get(name).copied();
        }

        // In a dialect that we have never seen, the name of one of upstream's directives may mean anything.
        let is_familiar =
            !kind.traits.contains(Traits::NOVEL) || ods::built_in().origin(dialect) == Some(Origin::Upstream);
        let upstreams = || if is_familiar { self.directives.get(name) } else { None };
        self.common_directives.get(name).or_else(upstreams).copied()
    }

    /// The name that `mlir-opt` would give the op's only result, if that is no number.
    pub fn suggested_name(&self, ir: &Ir, op: Op) -> Option<String> {
        let name_result = self.result_names.get(&ir.kind(op).name)?;
        if ir.results(op).len() == 1 { name_result(ir, op) } else { None }
    }
}
