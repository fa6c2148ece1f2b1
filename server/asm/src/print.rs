//! Prints ops, in their custom form where we have it and otherwise in generic form.

mod locations;
mod names;

pub use locations::{Locations, stated_location};
pub use names::Names;

use crate::parse::KEPT_ALIAS_BYTES;
use crate::{Lexer, Spelling, Syntax, Unit, unescape};
use ir::{AffineExpr, AffineMap, Attr, Attrs, Block, Op, PROPERTIES, Region, Traits, Type, Value, join};
use ods::{AttrDef, Defined};
use ods::{DialectSet, Ir};
use std::fmt::{Display, Write};

/// Gives the text of a nested op in place of the printer, from the op, the indentation and the default dialect.
type Delegate<'a> = &'a dyn Fn(Op, &str, &'static str) -> String;

pub struct Printer<'a> {
    pub ir: &'a Ir,
    pub(crate) syntax: &'a Syntax,
    names: &'a Names,
    pub(crate) out: String,
    pub generic: bool,
    /// Whether `{…}` stands for each region.
    pub elides_regions: bool,
    /// The white space that starts the current op's line, and what each level adds to it.
    pub indent: String,
    pub indent_step: &'a str,
    pub default_dialect: &'static str,
    pub delegate: Option<Delegate<'a>>,
    /// `None` for today's.
    pub spelling: Option<&'a Spelling>,
    /// Whether to write for a release after MLIR 22.
    pub is_newer: bool,
    /// Set to print locations.
    locations: Option<&'a Locations>,
    /// Whether the syntax of the op being printed has come to a place for any attribute.
    has_dictionary: bool,
}

pub(crate) fn is_implied(dialects: DialectSet, attr: &AttrDef, value: &Attr) -> bool {
    attr.implied && attr.default_value(dialects).as_ref() == Some(value)
}

/// Prints a chunk as `mlir-opt` does. `ir` is the unit's IR or a rewritten copy of it, and has no opaque op.
pub fn print_unit(
    unit: &Unit,
    ir: &Ir,
    text: &str,
    syntax: &Syntax,
    spelling: Option<&Spelling>,
    locations: Option<&Locations>,
    generic: bool,
) -> String {
    let root = unit.root;
    let mut top_level = ir.children(root);
    let only_module = top_level.next().filter(|&first| ir.is(first, "builtin.module") && top_level.next().is_none());
    let module = only_module.unwrap_or(root);
    let names = Names::numbered(ir, module, (!generic).then_some(syntax));
    let mut printer = Printer::new(ir, syntax, &names);
    printer.generic = generic;
    printer.spelling = spelling;
    printer.is_newer = unit.is_newer();
    printer.locations = locations;

    let mut kept: Vec<_> = unit.aliases.iter().filter(|(_, alias)| alias.expansion > KEPT_ALIAS_BYTES).collect();
    kept.sort_by_key(|(_, alias)| alias.name);
    kept.iter().for_each(|(name, alias)| printer.text(format_args!("{name} = {}\n", alias.value)));
    printer.op(module);
    unit.metadata.iter().for_each(|span| printer.text(format_args!("\n\n{}", &text[span.range()])));
    printer.finish() + "\n"
}

impl<'a> Printer<'a> {
    pub fn new(ir: &'a Ir, syntax: &'a Syntax, names: &'a Names) -> Printer<'a> {
        Printer {
            ir,
            syntax,
            names,
            out: String::new(),
            generic: false,
            elides_regions: false,
            indent: String::new(),
            indent_step: "  ",
            default_dialect: "builtin",
            delegate: None,
            spelling: None,
            is_newer: false,
            locations: None,
            has_dictionary: false,
        }
    }

    pub fn finish(self) -> String {
        match self.spelling {
            Some(spelling) => spelling.with_own_types(self.out),
            None if self.is_newer => crate::read::with_newer_enums(&self.out, self.ir.dialects(), &self.syntax.newer),
            None => self.out,
        }
    }

    pub fn text(&mut self, text: impl Display) {
        let _ = write!(self.out, "{text}");
    }

    pub fn newline(&mut self) {
        self.out.push('\n');
        self.out.push_str(&self.indent);
    }

    /// Prints each item, with commas between them.
    pub fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.text(if index == 0 { "" } else { ", " });
            print(self, item);
        }
    }

    pub fn value_name(&self, value: Value) -> String {
        self.names.value(self.ir.origin(value)).map_or("%<undefined>".into(), |name| name.to_string())
    }

    /// `%a, %b`.
    pub fn value_list(&self, values: &[Value]) -> String {
        join(values.iter().map(|&value| self.value_name(value)), ", ")
    }

    /// `A, B`.
    pub fn type_list(&self, values: &[Value]) -> String {
        join(self.ir.types(values), ", ")
    }

    pub fn value(&mut self, value: Value) {
        self.text(self.value_name(value));
    }

    pub fn values(&mut self, values: &[Value]) {
        self.text(self.value_list(values));
    }

    /// `%a, %b : A, B`, or nothing.
    pub fn typed_values(&mut self, values: &[Value]) {
        if !values.is_empty() {
            self.text(format!("{} : {}", self.value_list(values), self.type_list(values)));
        }
    }

    /// `%a: A, %b: B`.
    pub fn arguments(&mut self, values: &[Value]) {
        self.separated(values, |printer, &value| {
            let location = printer.argument_location(value);
            printer.text(format!("{}: {}{location}", printer.value_name(value), printer.ir.ty(value)));
        });
    }

    /// ` loc(…)` if locations are printed, and otherwise nothing.
    pub fn argument_location(&self, argument: Value) -> String {
        self.locations.map_or(String::new(), |locations| format!(" loc({})", locations.of_argument(argument)))
    }

    /// `(%argument = %operand, …)`.
    pub fn assignments(&mut self, arguments: &[Value], operands: &[Value]) {
        let pairs =
            arguments.iter().zip(operands).map(|(&a, &b)| format!("{} = {}", self.value_name(a), self.value_name(b)));
        self.text(format!("({})", join(pairs, ", ")));
    }

    /// ` -> T` or ` -> (T, U)`, or nothing for no types.
    pub fn optional_arrow_types(&mut self, types: &[Type]) {
        if !types.is_empty() {
            self.text(format_args!(" -> {}", Type::results(types)));
        }
    }

    pub fn block(&mut self, block: Block) {
        self.text(format_args!("^{}", self.names.block(block).map_or("<undefined>", ir::Name::as_str)));
    }

    /// An expression with the operands, dims first, in the place of its inputs.
    pub fn affine_expr_of_values(&self, expr: &AffineExpr, dims: usize, operands: &[Value]) -> String {
        let name = |index: usize| operands.get(index).map_or(String::new(), |&value| self.value_name(value));
        expr.spelt(&|input| match *input {
            AffineExpr::Symbol(index) => format!("symbol({})", name(dims + index as usize)),
            _ => name(input.as_dim().unwrap_or(0)),
        })
    }

    /// The map's results over its operands, without brackets.
    pub fn affine_map_of_values(&mut self, map: &AffineMap, operands: &[Value]) {
        self.text(join(map.results.iter().map(|result| self.affine_expr_of_values(result, map.dims, operands)), ", "));
    }

    /// ` {…}` with the op's attributes, except those named, segment sizes and defaults; nothing if none is left.
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) {
        self.prefixed_attr_dict("", op, elided);
    }

    /// As `attr_dict`, after `prefix` such as `" attributes"`.
    pub fn prefixed_attr_dict(&mut self, prefix: &str, op: Op, elided: &[&str]) {
        self.has_dictionary = true;

        let def = self.ir.def(op);
        let entries = self.selected_attrs(op, |name, value| {
            let derived = def.is_some_and(|def| {
                def.attr(name).map_or(def.is_property(name), |attr| is_implied(self.ir.dialects(), attr, value))
            });
            !derived && !elided.contains(&name)
        });
        if !entries.is_empty() {
            self.text(format_args!("{prefix} {entries}"));
        }
    }

    fn selected_attrs(&self, op: Op, keep: impl Fn(&str, &Attr) -> bool) -> Attrs {
        self.ir
            .attrs(op)
            .iter()
            .filter(|(name, value)| keep(name, value))
            .map(|(name, value)| (name, value.clone()))
            .collect()
    }

    pub(crate) fn properties(&mut self, prefix: &str, op: Op) {
        // As in a custom form, an attribute that only repeats its default is left out.
        let properties = self.selected_attrs(op, |name, value| {
            let Some(def) = self.ir.def(op) else { return false };
            def.is_property(name) && !def.attr(name).is_some_and(|attr| is_implied(self.ir.dialects(), attr, value))
        });
        match self.ir.attr(op, PROPERTIES) {
            Some(unknown) => self.text(format_args!("{prefix}<{unknown}>")),
            None if properties.is_empty() => {}
            None => self.text(format_args!("{prefix}<{properties}>")),
        }
    }

    /// Prints `{…}`. Without `entry_label`, the op's own syntax must have declared the entry block's arguments.
    /// A last op named `implicit` is left out if it has no operands and no attributes.
    pub fn region(&mut self, region: Region, entry_label: bool, implicit: Option<&str>) {
        let ir = self.ir;
        if self.elides_regions {
            return self.text("{…}");
        }
        self.text("{");
        for (index, &block) in ir.blocks(region).iter().enumerate() {
            // An empty block exists only through its label, unless the op's own syntax supplies it.
            let supplied = !self.generic && ir.block_op(block).is_some_and(|op| ir.has(op, Traits::SINGLE_BLOCK));
            if index > 0 || entry_label && (!ir.args(block).is_empty() || ir.first_op(block).is_none() && !supplied) {
                self.newline();
                self.label(block);
            }
            let is_implicit =
                |op| Some(ir.name(op)) == implicit && ir.operands(op).is_empty() && ir.attrs(op).is_empty();
            self.indent.push_str(self.indent_step);
            for op in ir.ops(block).filter(|&op| ir.next(op).is_some() || !is_implicit(op)) {
                self.newline();
                match self.delegate {
                    Some(delegate) => self.text(delegate(op, &self.indent, self.default_dialect)),
                    None => self.op(op),
                }
            }
            self.indent.truncate(self.indent.len() - self.indent_step.len());
        }
        self.newline();
        self.text("}");
    }

    pub fn label(&mut self, block: Block) {
        self.block(block);
        if !self.ir.args(block).is_empty() {
            self.text("(");
            self.arguments(self.ir.args(block));
            self.text(")");
        }
        self.text(":");
    }

    /// `%a, %b:2 = `, or nothing.
    pub fn result_names(&mut self, op: Op) {
        let names: Vec<_> = self.ir.results(op).iter().filter_map(|&result| self.names.value(result)).collect();
        self.separated(names.chunk_by(|a, b| a.name == b.name), |printer, group| match group.len() {
            1 => printer.text(format_args!("%{}", group[0].name)),
            size => printer.text(format_args!("%{}:{size}", group[0].name)),
        });
        self.text(if names.is_empty() { "" } else { " = " });
    }

    pub fn op(&mut self, op: Op) {
        self.result_names(op);
        self.op_without_results(op);
        if let Some(locations) = self.locations {
            self.text(format_args!(" loc({})", locations.of_op(op)));
        }
    }

    /// The op from its name on.
    pub fn op_without_results(&mut self, op: Op) {
        let start = self.out.len();
        let indent = self.indent.len();
        let outer_dialect = self.default_dialect;
        let outer_has_dictionary = std::mem::take(&mut self.has_dictionary);

        let is_custom = self.may_use_custom_form(op)
            && self.older_form(op).or_else(|| self.custom_form(op)).is_some()
            && self.has_printed_every_attr(op, start);
        if !is_custom {
            self.out.truncate(start);
            self.indent.truncate(indent);
            self.default_dialect = "";
            self.generic_form(op);
        }

        self.default_dialect = outer_dialect;
        self.has_dictionary = outer_has_dictionary;
    }

    fn may_use_custom_form(&self, op: Op) -> bool {
        let was_generic_then = self.spelling.is_some_and(|older| older.is_generic(self.ir.kind(op).dialect()));
        !self.generic
            && !was_generic_then
            && !self.syntax.needs_generic_form(self.ir, op, |value| self.names.value(value))
    }

    /// Whether the custom form that starts at `start` holds the attributes that are not in the op's definition. Some
    /// forms have no dictionary, and spell only the few such attributes that they know.
    fn has_printed_every_attr(&self, op: Op, start: usize) -> bool {
        if self.has_dictionary {
            return true;
        }

        // A region's lines are those of other ops.
        let mut lines = self.out[start..].lines();
        let own_lines = [lines.next(), lines.next_back()];
        let is_spelt = |name: &str| {
            let mut tokens = own_lines.iter().flatten().flat_map(|line| Lexer::new(line, 0));
            tokens.any(|token| unescape(token.text).is_some_and(|text| text == name.as_bytes()))
        };

        let is_defined = |name: &str| self.ir.def(op).is_some_and(|def| def.is_property(name));
        self.ir.attrs(op).iter().all(|(name, _)| is_defined(&name) || is_spelt(&name))
    }

    /// Prints nothing if the op has no such form.
    fn older_form(&mut self, op: Op) -> Option<()> {
        let form = self.spelling?.form(self.ir, op).filter(|form| form.print.is_some())?;
        let start = self.out.len();
        self.text(form.name);
        form.print?(self, op).or_else(|| {
            self.out.truncate(start);
            None
        })
    }

    fn custom_form(&mut self, op: Op) -> Option<()> {
        self.ir.def(op)?;
        let name = self.ir.name(op);
        let short = name.strip_prefix(self.default_dialect).and_then(|rest| rest.strip_prefix('.'));
        let older = self.spelling.and_then(|spelling| spelling.form(self.ir, op)).filter(|form| form.print.is_none());
        older.is_none_or(|form| form.renamed_attr.is_none()).then_some(())?;
        let short = short.filter(|short| !short.contains('.') && self.syntax.may_drop_prefix(name));
        self.text(older.map(|form| form.name).filter(|older| *older != name).or(short).unwrap_or(name));
        self.default_dialect = self.syntax.printed_default_dialect(self.ir.kind(op)).unwrap_or("");
        match self.syntax.hand_written(self.ir.kind(op)) {
            Some((_, print)) => print(self, op),
            None => self.declarative_form(op),
        }
    }

    pub fn generic_form(&mut self, op: Op) {
        let ir = self.ir;
        let older = self.spelling.and_then(|spelling| spelling.form(ir, op)).map(|form| form.name);
        let name = older.filter(|name| name.contains('.')).unwrap_or(ir.name(op));
        let spelling = self.spelling.filter(|_| ir.attr(op, PROPERTIES).is_none());
        self.text(format!("{}({})", ir::Quoted(name.as_bytes()), self.value_list(ir.operands(op))));
        if !ir.successors(op).is_empty() {
            self.text("[");
            self.separated(ir.successors(op), |printer, &block| printer.block(block));
            self.text("]");
        }
        if spelling.is_none() {
            self.properties(" ", op);
        }
        if !ir.regions(op).is_empty() {
            self.text(spelling.map_or(" (", Spelling::before_regions));
            self.separated(ir.regions(op), |printer, &region| {
                printer.region(region, true, None);
            });
            self.text(")");
        }
        let rest = self
            .selected_attrs(op, |name, _| name != PROPERTIES && !ir.def(op).is_some_and(|def| def.is_property(name)));
        let rest = spelling.map_or(rest, |spelling| spelling.attrs(ir, op));
        if !rest.is_empty() {
            self.text(format_args!(" {rest}"));
        }
        self.text(format!(" : ({}) -> {}", self.type_list(ir.operands(op)), Type::results(&ir.result_types(op))));
    }
}
