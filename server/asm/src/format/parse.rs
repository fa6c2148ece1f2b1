//! Reads an op by its declarative format.

use super::{Argument, Parts, Types};
use crate::{Error, Input, Parser, Result, TokenKind};
use ir::{Attr, Code, DialectItem, Traits, Type};
use ods::{Arity, AttrDef, AttrForm, Class, Directive, Element, Slot, ValueGroup};
use std::sync::OnceLock;

/// What an optional attribute of each class must start with to count as present.
const FIRST_TOKENS: &[(Class, &[char])] = &[
    (Class::StringAttr, &['"']),
    (Class::SymbolRefAttr, &['@']),
    (Class::FlatSymbolRefAttr, &['@']),
    (Class::ArrayAttr, &['[']),
    (Class::DictionaryAttr, &['{']),
];

impl Parser<'_> {
    /// Reads what follows the op's name.
    pub fn by_format(&mut self, format: &'static [Element]) -> Result<()> {
        let mut parts = Parts::new(self.op_def().ok_or(Error::Unsupported)?, format);
        self.elements(format, &mut parts)?;
        self.assemble(parts)
    }

    /// The only type that the group can have.
    pub fn fixed_type_of(&mut self, group: &ValueGroup) -> Option<Type> {
        self.fixed_type(&group.fixed, &group.fixed_type)
    }

    /// The type with a spelling from the table.
    pub(super) fn fixed_type(&mut self, spelling: &Option<String>, cache: &OnceLock<Option<Type>>) -> Option<Type> {
        let text = spelling.as_deref()?;
        *cache.get_or_init(|| {
            let input =
                Input { text, base: 0, syntax: self.input.syntax, marks: &|| &[], balanced: true, retain: None };

            // The definition keeps the type for later documents.
            ir::intern::permanently(|| Parser::new(&input, self.unit).ty().ok())
        })
    }

    fn elements(&mut self, elements: &'static [Element], parts: &mut Parts) -> Result<()> {
        elements.iter().try_for_each(|element| self.element_of_format(element, parts, false))
    }

    fn element_of_format(&mut self, element: &'static Element, parts: &mut Parts, required: bool) -> Result<()> {
        match element {
            _ if element.is_layout() => Ok(()),
            Element::Literal(text) => self.expect(text),
            Element::Variable(slot) => self.variable(*slot, parts, required),
            Element::Directive(directive, arguments) => self.directive(*directive, arguments, parts),
            Element::Custom(name, arguments) => self.custom_directive(name, arguments, parts),
            Element::Optional { then, otherwise, .. } => self.optional_group(then, otherwise, parts),
            Element::Clauses(clauses) => self.clauses(clauses, parts),
            Element::Text(_) => Err(Error::Unsupported),
        }
    }

    fn custom_directive(&mut self, name: &str, arguments: &'static [Element], parts: &mut Parts) -> Result<()> {
        let kind = self.op.state.kind;
        let (parse, _) = self.input.syntax.find_directive(kind, name).ok_or(Error::Unsupported)?;

        // Its name is all that we have to go by.
        self.op.is_guessed |= kind.traits.contains(Traits::NOVEL);

        let arguments: Vec<Argument> = arguments.iter().map(|argument| Argument::new(parts.def, argument)).collect();
        parse(self, parts, &arguments)
    }

    /// Each clause may come once, in any order.
    fn clauses(&mut self, clauses: &'static [Vec<Element>], parts: &mut Parts) -> Result<()> {
        let mut remaining: Vec<&[Element]> = clauses.iter().map(Vec::as_slice).collect();

        loop {
            let is_next = |clause: &&[Element]| matches!(clause.first(), Some(Element::Literal(word)) if self.at(word));
            let Some(index) = remaining.iter().position(is_next) else { return Ok(()) };

            for element in remaining.remove(index) {
                self.element_of_format(element, parts, true)?;
            }
        }
    }

    fn optional_group(
        &mut self,
        then: &'static [Element],
        otherwise: &'static [Element],
        parts: &mut Parts,
    ) -> Result<()> {
        let first = then.iter().position(|element| !element.is_layout()).ok_or(Error::Unsupported)?;
        let start = self.offset();
        // A custom directive says that it is absent by consuming nothing.
        let is_custom = matches!(then[first], Element::Custom(..));
        if is_custom || self.starts(&then[first], parts)? {
            self.element_of_format(&then[first], parts, true)?;
            if !is_custom || self.offset() != start {
                return then[first + 1..].iter().try_for_each(|element| self.element_of_format(element, parts, true));
            }
        }
        self.elements(otherwise, parts)
    }

    /// Whether the current token is the first of `element`.
    fn starts(&mut self, element: &Element, parts: &Parts) -> Result<bool> {
        Ok(match element {
            Element::Literal(text) => self.at(text),
            Element::Variable(Slot::Operand(_)) | Element::Directive(Directive::Operands, _) => self.at_operand(),
            Element::Variable(Slot::Region(_)) => self.at("{"),
            Element::Variable(Slot::Successor(_)) => self.at_kind(TokenKind::Block),
            Element::Variable(Slot::Attr(index)) => self.starts_attr(&parts.def.attrs[*index]),
            Element::Directive(Directive::Type, _) => self.at_type(),
            Element::Directive(Directive::Qualified, inner) if inner.len() == 1 => self.starts(&inner[0], parts)?,
            _ => return Err(Error::Unsupported),
        })
    }

    fn starts_attr(&self, attr: &AttrDef) -> bool {
        match &attr.form {
            AttrForm::SymbolName => self.at_kind(TokenKind::Symbol),
            AttrForm::DenseArray(_) => self.at("[") || self.at("array"),
            AttrForm::Keyword(cases) => self.at_case(cases),
            AttrForm::Named(keyword, _) => self.at(keyword),
            AttrForm::Item(name) => {
                let def = self.dialects().item('#', name);
                let bare_cases = def.filter(|def| !def.is_bracketed()).and_then(|def| def.as_enum());
                self.at_kind(TokenKind::Hash) || bare_cases.map_or(self.at("<"), |cases| self.at_case(cases))
            }
            AttrForm::Plain | AttrForm::InArray | AttrForm::Unit | AttrForm::Unsupported => {
                let first = FIRST_TOKENS.iter().find(|(class, _)| attr.constraint.requires(*class));
                first.map_or(self.at_attr(), |(_, first)| self.token.text.starts_with(*first))
            }
        }
    }

    /// One of the op's attributes, as a declarative format spells it.
    pub fn attr_by_definition(&mut self, attr: &AttrDef) -> Result<Attr> {
        match &attr.form {
            AttrForm::Unit => Ok(Attr::unit()),
            AttrForm::SymbolName => self.symbol_name().map(|name| Attr::string(&name)),
            AttrForm::DenseArray(element) if self.at("[") => {
                let element = self.fixed_type(&Some(element.clone()), &attr.fixed_type).ok_or(Error::Unsupported)?;
                self.bracketed_dense_array(element)
            }
            AttrForm::DenseArray(_) => self.attr(),
            AttrForm::Keyword(cases) => Ok(Attr::int(Type::int(cases.width), self.enum_value(cases)?)),
            AttrForm::Named(keyword, cases) => {
                self.expect(keyword)?;
                Ok(Attr::int(Type::int(cases.width), self.within("<>", |parser| parser.enum_value(cases))?))
            }
            AttrForm::Item(name) => self.attr_named(name),
            // Its class may have a syntax of its own.
            AttrForm::Plain if attr.constraint.has_unknown() && !self.at_attr() => Err(Error::Unsupported),
            AttrForm::Plain => {
                let ty = self.fixed_type(&attr.fixed, &attr.fixed_type);
                // A string or symbol has the type `none`, which only says that no type follows.
                self.attr_of(ty)
            }
            AttrForm::InArray => {
                let ty = self.fixed_type(&attr.fixed, &attr.fixed_type);
                Ok(Attr::array([self.attr_of(ty)?]))
            }
            AttrForm::Unsupported => Err(Error::Unsupported),
        }
    }

    fn variable(&mut self, slot: Slot, parts: &mut Parts, required: bool) -> Result<()> {
        let def = parts.def;
        match slot {
            Slot::Attr(index) => {
                let attr = &def.attrs[index];
                if required || !attr.optional || attr.form != AttrForm::Unit && self.starts_attr(attr) {
                    let value = self.attr_by_definition(attr)?;
                    self.set_attr(&attr.name, value);
                }
            }
            Slot::Operand(index) => {
                let group = &def.operands[index];
                let operands = &mut parts.group_mut(slot)?.operands;

                match (group.arity, &group.segments) {
                    (_, Some(segments)) => {
                        let lists =
                            if self.at("(") { self.separated(|parser| parser.operands_in("()"))? } else { Vec::new() };
                        let sizes: Vec<i64> = lists.iter().map(|list| list.len() as i64).collect();
                        self.set_attr(segments, Attr::i32_array(&sizes));
                        operands.extend(lists.concat());
                    }
                    (Arity::Many, _) => operands.extend(self.leading_operands()?),
                    (Arity::Optional, _) if !self.at_operand() => {}
                    _ => operands.push(self.operand()?),
                }
            }
            Slot::Region(index) if def.regions[index].variadic => {
                let regions = if self.at("{") { self.separated(Self::region_of_format)? } else { Vec::new() };
                parts.regions.extend(regions.into_iter().map(|region| (index, region)));
            }
            Slot::Region(index) => parts.regions.push((index, self.region_of_format()?)),
            Slot::Successor(index) if def.successors[index].variadic => self.optional_successors()?,
            Slot::Successor(index) => {
                self.successor()?;
                // A format may put a default after the list of cases, where the definition has it before.
                if !def.successors[..index].iter().any(|earlier| earlier.variadic) {
                    let place = index.min(self.op.successors.len() - 1);
                    self.op.successors[place..].rotate_right(1);
                }
            }
            Slot::Result(_) => return Err(Error::Unsupported),
        }
        Ok(())
    }

    /// A list of operands, which a comma and a keyword may follow.
    fn leading_operands(&mut self) -> Result<Vec<crate::Operand>> {
        let mut operands = Vec::new();
        while operands.is_empty() && self.at_operand()
            || !operands.is_empty() && self.at(",") && self.peek().kind != TokenKind::Word
        {
            self.eat(",");
            operands.push(self.operand()?);
        }
        Ok(operands)
    }

    fn optional_successors(&mut self) -> Result<()> {
        if self.at_kind(TokenKind::Block) { self.separated(Self::successor).map(drop) } else { Ok(()) }
    }

    fn region_of_format(&mut self) -> Result<ir::Region> {
        let region = self.region(&[])?;
        self.ensure_implicit_terminator(region)?;

        if self.op.state.kind.traits.contains(Traits::SINGLE_BLOCK) {
            self.ensure_block(region);
        }
        Ok(region)
    }

    fn directive(&mut self, directive: Directive, arguments: &'static [Element], parts: &mut Parts) -> Result<()> {
        match (directive, arguments) {
            (Directive::AttrDict, _) => self.spelt_out_attrs(parts.format).and_then(|()| self.attr_dict()),
            (Directive::AttrDictWithKeyword, _) => {
                self.spelt_out_attrs(parts.format).and_then(|()| self.attr_dict_with_keyword())
            }
            (Directive::PropDict, _) if !self.at("<") => Ok(()),
            (Directive::PropDict, _) => self.bracketed_properties(),
            (Directive::Operands, _) => self.leading_operands().map(|operands| parts.all_operands = Some(operands)),
            (Directive::Successors, _) => self.optional_successors(),
            (Directive::Regions, _) if !self.at("{") => Ok(()),
            (Directive::Regions, _) => {
                let last = parts.def.regions.len().saturating_sub(1);
                let regions = self.separated(Self::region_of_format)?;
                parts.regions.extend(regions.into_iter().enumerate().map(|(index, region)| (index.min(last), region)));
                Ok(())
            }
            (Directive::Qualified, [Element::Directive(Directive::Type, target)]) if self.is_foreign() => {
                let target = target.first().ok_or(Error::Unsupported)?;
                let types = self.qualified_types_of(target, parts)?;
                self.store_types(target, types, parts)
            }
            (Directive::Qualified, [inner]) => self.element_of_format(inner, parts, true),
            (Directive::Type, [target]) => {
                let types = self.types_of(target, parts)?;
                self.store_types(target, types, parts)
            }
            (Directive::FunctionalType, [inputs, results]) => {
                let (input_types, result_types) = self.function_type()?;
                self.store_types(inputs, input_types.into(), parts)?;
                self.store_types(results, result_types.into(), parts)
            }
            _ => Err(Error::Unsupported),
        }
    }

    fn types_of(&mut self, target: &Element, parts: &Parts) -> Result<Types> {
        let group = if let Element::Variable(slot) = target { parts.def.group(*slot) } else { None };
        Ok(match group {
            Some(group) if group.segments.is_some() && self.at("(") => {
                self.separated(|parser| parser.list("()", Self::ty))?.concat().into()
            }
            Some(group) if group.arity == Arity::One => smallvec::smallvec![self.single_type(group)?],
            Some(group) if group.arity == Arity::Optional && self.at_type() => smallvec::smallvec![self.ty()?],
            _ if self.at_type() => self.types()?.into(),
            _ => Types::new(),
        })
    }

    /// Such a type has no short form, so it may be a builtin one whatever the group's class is.
    fn qualified_types_of(&mut self, target: &Element, parts: &Parts) -> Result<Types> {
        let group = if let Element::Variable(slot) = target { parts.def.group(*slot) } else { None };

        if group.is_some_and(|group| group.arity == Arity::One) && self.at_type() {
            return Ok(smallvec::smallvec![self.ty()?]);
        }
        self.types_of(target, parts)
    }

    fn single_type(&mut self, group: &ValueGroup) -> Result<Type> {
        // The short form of `!moore.i8` is `i8`. A dialect that we have never seen may have any other.
        let kind = self.op.state.kind;
        if group.has_short_form && self.at_kind(TokenKind::Word) && !kind.traits.contains(Traits::NOVEL) {
            let name = format!("{}.{}", kind.dialect(), self.bump().text);
            return self.nested(|parser| parser.item_body('!', &name)).map(DialectItem::into_type);
        }

        // The type's class may have a syntax of its own.
        let is_short = match group.has_short_form {
            true => !self.at_kind(TokenKind::Bang),
            false => group.item.is_none() && group.constraint.has_unknown() && !self.at_type(),
        };

        match &group.item {
            _ if is_short => Err(Error::Unsupported),
            Some(name) => self.type_named(name),
            None => self.ty(),
        }
    }

    fn store_types(&mut self, target: &Element, types: Types, parts: &mut Parts) -> Result<()> {
        match target {
            Element::Variable(slot @ Slot::Result(index))
                if parts.def.results[*index].arity == Arity::One && types.len() != 1 =>
            {
                let message = format!("expected one type for `{}`, found {}", parts.def.slot_name(*slot), types.len());
                return Err(self.op_error(Code::Arity, message));
            }
            Element::Variable(slot) => parts.group_mut(*slot)?.types = Some(types),
            Element::Directive(Directive::Operands, _) => parts.all_operand_types = Some(types),
            Element::Directive(Directive::Results, _) => parts.all_result_types = Some(types),
            _ => return Err(Error::Unsupported),
        }
        Ok(())
    }
}
