//! Prints an op by its declarative format.

use super::{Argument, Spacing};
use crate::Printer;
use ir::{Attr, Op, Type, Value};
use ods::{AttrDef, AttrForm, Defined, Directive, Element, OpDef, Slot};

/// Adds the names of the attributes that have a place of their own in the format.
fn placed_attrs(def: &'static OpDef, elements: &[Element], names: &mut Vec<&'static str>) {
    for element in elements {
        match element {
            Element::Variable(Slot::Attr(index)) => names.push(&def.attrs[*index].name),
            Element::Variable(Slot::Operand(index)) => names.extend(def.operands[*index].segments.as_deref()),
            Element::Directive(Directive::PropDict, _) => names.extend(def.attrs.iter().map(|attr| attr.name.as_str())),
            Element::Directive(_, inner) | Element::Custom(_, inner) => placed_attrs(def, inner, names),
            Element::Optional { then, otherwise, .. } => {
                [then, otherwise].iter().for_each(|inner| placed_attrs(def, inner, names))
            }
            Element::Clauses(clauses) => clauses.iter().for_each(|clause| placed_attrs(def, clause, names)),
            _ => {}
        }
    }
}

/// What follows the name in `#dialect.name<…>` or `#dialect<name…>`.
fn stripped<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (dialect, mnemonic) = name.split_once('.')?;
    let rest = text.strip_prefix('#')?.strip_prefix(dialect)?;

    match rest.strip_prefix('.') {
        Some(rest) => rest.strip_prefix(mnemonic).filter(|body| body.starts_with('<') && body.ends_with('>')),
        None => rest.strip_prefix('<')?.strip_prefix(mnemonic)?.strip_suffix('>').map(str::trim_start),
    }
}

impl Printer<'_> {
    pub(crate) fn declarative_form(&mut self, op: Op) -> Option<()> {
        self.elements(op, self.format_of(op)?, &mut Spacing::default())
    }

    fn format_of(&self, op: Op) -> Option<&'static [Element]> {
        let kind = self.ir.kind(op);
        let newer = if self.is_newer { self.syntax.newer.format_of(kind) } else { None };
        newer.or_else(|| self.syntax.format_of(kind))
    }

    /// The attributes that the op's format spells outside its dictionary.
    pub fn placed_attrs(&self, op: Op) -> Vec<&'static str> {
        let mut placed = Vec::new();
        if let Some((def, format)) = self.ir.def(op).zip(self.format_of(op)) {
            placed_attrs(def, format, &mut placed);
        }
        placed
    }

    fn elements(&mut self, op: Op, elements: &'static [Element], spacing: &mut Spacing) -> Option<()> {
        elements.iter().try_for_each(|element| self.element(op, element, spacing))
    }

    fn literal(&mut self, text: &str, spacing: &mut Spacing) {
        self.text(spacing.before_literal(text));
        if text == "\n" { self.newline() } else { self.text(text) }
    }

    fn element(&mut self, op: Op, element: &'static Element, spacing: &mut Spacing) -> Option<()> {
        let def = self.ir.def(op)?;
        match element {
            Element::Literal(text) => self.literal(text, spacing),
            Element::Optional { then, anchor, otherwise } => {
                self.elements(op, if self.is_present(op, then.get(*anchor)?) { then } else { otherwise }, spacing)?;
            }
            Element::Clauses(clauses) => {
                for clause in clauses {
                    if clause.iter().any(|element| self.is_present(op, element)) {
                        self.elements(op, clause, spacing)?;
                    }
                }
            }
            Element::Variable(Slot::Attr(index)) if def.attrs[*index].form == AttrForm::Unit => {}
            Element::Directive(directive @ (Directive::AttrDict | Directive::AttrDictWithKeyword), _) => {
                let keyword = if *directive == Directive::AttrDict { "" } else { " attributes" };
                let mut placed = self.placed_attrs(op);
                self.spelt_out_attrs(op, &mut placed)?;
                self.prefixed_attr_dict(keyword, op, &placed);
                spacing.after_punctuation = false;
            }
            _ => {
                let before = self.out.len();
                self.text(spacing.before_content());
                let start = self.out.len();
                self.content(op, def, element, false)?;
                let is_word = |c: char| c.is_alphanumeric() || c == '_';
                if self.out.len() == start {
                    self.out.truncate(before);
                } else if self.out[..start].ends_with(is_word) && self.out[start..].starts_with(is_word) {
                    // A format may leave the space to an enum that brings its own.
                    self.out.insert(start, ' ');
                }
            }
        }
        Some(())
    }

    fn values_of(&self, op: Op, element: &Element) -> Option<&[Value]> {
        match element {
            Element::Variable(slot @ (Slot::Operand(_) | Slot::Result(_))) => Some(self.ir.slot_values(op, *slot)),
            Element::Directive(Directive::Operands, _) => Some(self.ir.operands(op)),
            Element::Directive(Directive::Results, _) => Some(self.ir.results(op)),
            _ => None,
        }
    }

    fn is_present(&self, op: Op, element: &Element) -> bool {
        match (element, self.ir.def(op)) {
            (Element::Variable(Slot::Attr(index)), Some(def)) => self
                .ir
                .attr(op, &def.attrs[*index].name)
                .is_some_and(|value| !crate::print::is_implied(self.ir.dialects(), &def.attrs[*index], value)),
            (Element::Variable(Slot::Region(index)), _) => self.ir.body(op, *index).is_some(),
            (Element::Variable(Slot::Successor(index)), _) => *index < self.ir.successors(op).len(),
            (Element::Directive(Directive::Ref, _), _) => false,
            (Element::Directive(_, inner) | Element::Custom(_, inner), _) if !inner.is_empty() => {
                inner.iter().any(|inner| self.is_present(op, inner))
            }
            (Element::Optional { then, .. }, _) => then.iter().any(|inner| self.is_present(op, inner)),
            _ => self.values_of(op, element).is_some_and(|values| !values.is_empty()),
        }
    }

    /// The values of a group, or what `spell` makes of each, with a list of lists in parentheses.
    fn group(&mut self, op: Op, def: &OpDef, element: &Element, spell: fn(&Self, Value) -> String) -> Option<()> {
        let mut items = self.values_of(op, element)?.iter().map(|&value| spell(self, value));
        let text = match element {
            Element::Variable(slot) if let Some(segments) = &def.group(*slot)?.segments => {
                let sizes = self.ir.attr(op, segments)?.as_dense_array()?;
                ir::join(
                    sizes.iter().map(|&size| format!("({})", ir::join(items.by_ref().take(size as usize), ", "))),
                    ", ",
                )
            }
            _ => ir::join(items, ", "),
        };
        self.text(text);
        Some(())
    }

    fn content(&mut self, op: Op, def: &'static OpDef, element: &'static Element, qualified: bool) -> Option<()> {
        let ir = self.ir;
        let from = |index: usize, variadic: bool| index..if variadic { usize::MAX } else { index + 1 };
        match element {
            Element::Variable(Slot::Attr(index)) => {
                let attr = &def.attrs[*index];
                match ir.attr_or_default(op, &attr.name) {
                    Some(value) if qualified => self.text(value),
                    Some(value) => self.attr_by_definition(attr, &value)?,
                    None => attr.optional.then_some(())?,
                }
            }
            Element::Variable(Slot::Region(index)) => {
                self.regions_of_format(op, from(*index, def.regions[*index].variadic))
            }
            Element::Directive(Directive::Regions, _) => self.regions_of_format(op, from(0, true)),
            Element::Variable(Slot::Successor(index)) => {
                self.successors(op, from(*index, def.successors[*index].variadic))
            }
            Element::Directive(Directive::Successors, _) => self.successors(op, from(0, true)),
            Element::Directive(Directive::PropDict, _) => self.properties("", op),
            Element::Directive(Directive::Qualified, inner) => self.content(op, def, inner.first()?, true)?,
            Element::Directive(Directive::Type, inner) => {
                self.group(op, def, inner.first()?, |printer, value| printer.ir.ty(value).to_string())?
            }
            Element::Directive(Directive::FunctionalType, sides) => {
                let types = |side: usize| Some(ir.types(self.values_of(op, sides.get(side)?)?));
                self.text(Type::function(&types(0)?, &types(1)?));
            }
            Element::Custom(name, arguments) => {
                let (_, print) = self.syntax.find_directive(ir.kind(op), name)?;
                print(self, op, &arguments.iter().map(|argument| Argument::new(def, argument)).collect::<Vec<_>>())?;
            }
            _ => self.group(op, def, element, Self::value_name)?,
        }
        Some(())
    }

    fn successors(&mut self, op: Op, range: std::ops::Range<usize>) {
        let blocks = self.ir.successors(op).iter().take(range.end).skip(range.start);
        self.separated(blocks, |printer, &block| printer.block(block));
    }

    fn regions_of_format(&mut self, op: Op, range: std::ops::Range<usize>) {
        let implicit = self.ir.def(op).and_then(|def| def.terminator.as_deref());
        let regions = self.ir.regions(op).iter().take(range.end).skip(range.start);
        self.separated(regions, |printer, &region| printer.region(region, true, implicit));
    }

    /// One of the op's attributes, as a declarative format spells it.
    pub fn attr_by_definition(&mut self, attr: &AttrDef, value: &Attr) -> Option<()> {
        match &attr.form {
            AttrForm::SymbolName => self.text(Attr::symbol(value.as_str()?)),
            AttrForm::DenseArray(_) => self.text(format_args!("[{}]", value.dense_array_elements())),
            AttrForm::Keyword(cases) => self.text(ir::Identifier(&cases.keywords(value.as_i64()?)?)),
            AttrForm::Named(keyword, cases) => {
                self.text(format_args!("{keyword}<{}>", cases.keywords(value.as_i64()?)?))
            }
            AttrForm::Item(name) => {
                match (value.as_enum(), self.ir.dialects().item('#', name).filter(|def| def.as_enum().is_some())) {
                    (Some(keywords), Some(def)) if def.is_bracketed() => self.text(format_args!("<{keywords}>")),
                    (Some(keywords), Some(_)) => self.text(keywords),
                    // In full, it would take a `: type` that follows for its own.
                    _ => {
                        let text = value.to_string();
                        self.text(stripped(&text, name).unwrap_or(&text));
                    }
                }
            }
            AttrForm::Plain if attr.fixed.is_some() => self.text(value.untyped()),
            AttrForm::Plain => self.text(value),
            AttrForm::InArray => {
                let [only] = value.as_array()? else { return None };
                self.text(only.untyped());
            }
            AttrForm::Unit | AttrForm::Unsupported => return None,
        }
        Some(())
    }
}
