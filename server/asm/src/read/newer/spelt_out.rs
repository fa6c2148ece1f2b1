//! After MLIR 22, an op's dictionary no longer takes the attributes of its definition. They stand before it, in one of
//! a few styles, so `{alignment = 8 : i64}` has become `alignment = 8`, `alignment(8)` or `<alignment = 8>`.

use super::Style;
use crate::print::is_implied;
use crate::{Error, Parser, Printer, Result, Token, TokenKind};
use ir::{Attr, Code, Op};
use ods::{AttrDef, AttrForm, Defined, Directive, Element, ItemDef, OpDef, Slot};

/// The attribute that a word introduces.
#[derive(Clone, Copy)]
enum Introduced {
    Defined(&'static AttrDef),
    Added(&'static str),
}

/// Whether the word is the name, or the name in snake case.
fn spells(word: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace('_', "").to_ascii_lowercase();
    word == name || word.contains('_') && letters(word) == letters(name)
}

/// The elements that follow the format's dictionary.
fn after_dictionary(format: &[Element]) -> &[Element] {
    let is_dictionary = |element: &Element| {
        matches!(element, Element::Directive(Directive::AttrDict | Directive::AttrDictWithKeyword, _))
    };
    format.iter().position(is_dictionary).map_or(&[], |index| &format[index + 1..])
}

/// Whether the text of the elements may start with a `<`.
fn may_open_with_bracket(elements: &[Element]) -> bool {
    match elements.iter().find(|element| !element.is_layout()) {
        Some(Element::Literal(text)) => text == "<",
        Some(Element::Variable(slot)) => matches!(slot, Slot::Attr(_)),
        Some(Element::Custom(..)) => true,
        _ => false,
    }
}

impl Parser<'_> {
    /// Reads the attributes that stand where `format` has its dictionary. The op's own style is not enforced.
    pub fn spelt_out_attrs(&mut self, format: &[Element]) -> Result<()> {
        while self.at_kind(TokenKind::Word) || self.at(",") || self.at("<") {
            let is_of_project = self.is_by_format_of_project();
            let may_have_changed = is_of_project || self.differences().concern(self.op.state.kind);
            if !may_have_changed || !self.spelt_out_attr(after_dictionary(format))? {
                break;
            }

            // A project's op is then of a later version than our table, and we do not know how to print it.
            self.op.has_newer_meaning |= is_of_project;
            self.note_newer();
        }
        Ok(())
    }

    /// The projects that follow LLVM's main branch change their formats as it does.
    fn is_by_format_of_project(&self) -> bool {
        let has_format = |definition: &OpDef| definition.project.get().is_some() && definition.format.is_some();
        self.op_def().is_some_and(has_format) && !self.op.is_guessed
    }

    /// Whether the elements themselves have the word, or the attribute that it would introduce.
    fn is_claimed(&self, elements: &[Element], word: &str) -> bool {
        let claims = |element: &Element| match element {
            Element::Literal(text) => text == word,
            Element::Variable(slot) => {
                self.op_def().is_some_and(|definition| spells(word, definition.slot_name(*slot)))
            }
            _ => false,
        };
        !Element::all(elements, &|element| !claims(element))
    }

    /// Gives whether one follows. `rest` is what the format has yet to read.
    fn spelt_out_attr(&mut self, rest: &[Element]) -> Result<bool> {
        if self.at("<") && may_open_with_bracket(rest) {
            return Ok(false);
        }
        if self.added_attr_without_name()? {
            return Ok(true);
        }

        let word = if self.at_kind(TokenKind::Word) { self.token } else { self.peek() };
        if self.at("<") && word.text == "{" {
            return self.bracketed_properties().map(|()| true);
        }

        let Some(attr) = self.introduced_by(word).filter(|_| !self.is_claimed(rest, word.text)) else {
            return Ok(false);
        };
        if self.at("<") {
            return self.bracketed_properties().map(|()| true);
        }

        // A lone word at the start of a line is more likely the name of the next op.
        let (_, starts_line) = self.indentation(word.start);
        if self.offset() == word.start && starts_line && !matches!(self.peek().text, "=" | "(" | "<" | ":") {
            return Ok(false);
        }

        self.eat(",");
        self.bump();
        self.value_after_keyword(attr).map(|()| true)
    }

    fn added_attr_without_name(&mut self) -> Result<bool> {
        for added in self.differences().added_attrs(self.op.state.kind) {
            if let Some(parse) = added.parse
                && self.op.state.attrs.get(added.name).is_none()
                && let Some(value) = parse(self)?
            {
                self.set_added_attr(added.name, value);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `<{first = 1 : i64}>` or `<first = 1, second>`.
    pub(crate) fn bracketed_properties(&mut self) -> Result<()> {
        if self.peek().text == "{" {
            let properties = self.within("<>", Self::attr)?;
            return self.add_properties(properties);
        }

        self.note_newer();
        self.list("<>", |parser| {
            let attr =
                parser.introduced_by(parser.token).ok_or_else(|| parser.expected("one of the op's attributes"))?;
            parser.bump();
            parser.value_after_keyword(attr)
        })?;
        Ok(())
    }

    /// Only an attribute that has no value yet.
    fn introduced_by(&self, word: Token) -> Option<Introduced> {
        if word.kind != TokenKind::Word {
            return None;
        }

        let differences = self.differences();
        let is_introduced = |name: &str| {
            let is_named = spells(word.text, name) || differences.keyword_of(name) == Some(word.text);
            is_named && self.op.state.attrs.get(name).is_none()
        };

        let defined = self.op_def()?.attrs.iter().find(|attr| is_introduced(&attr.name));
        let added = differences.added_attrs(self.op.state.kind).iter().find(|added| is_introduced(added.name));
        defined.map(Introduced::Defined).or(added.map(|added| Introduced::Added(added.name)))
    }

    fn value_after_keyword(&mut self, attr: Introduced) -> Result<()> {
        match attr {
            Introduced::Defined(definition) => {
                let value = match definition.form {
                    AttrForm::Unit => Attr::unit(),
                    _ => self.delimited(|parser| parser.spelt_out_value(definition))?,
                };
                self.set_attr(&definition.name, value);
            }
            Introduced::Added(name) => {
                let has_value = self.at("=") || self.at("(");
                let value = if has_value { self.delimited(Self::added_value)? } else { Attr::unit() };
                self.set_added_attr(name, value);
            }
        }
        Ok(())
    }

    /// `= value`, `(value)` or the value alone.
    fn delimited(&mut self, value: impl FnOnce(&mut Self) -> Result<Attr>) -> Result<Attr> {
        if self.at("(") {
            return self.within("()", value);
        }

        self.eat("=");
        value(self)
    }

    /// An enum's case may have gained or lost its brackets.
    fn spelt_out_value(&mut self, definition: &AttrDef) -> Result<Attr> {
        let AttrForm::Item(name) = &definition.form else { return self.attr_by_definition(definition) };
        let cases = self.dialects().item('#', name).and_then(ItemDef::as_enum);
        let Some(cases) = cases.filter(|_| !self.at_kind(TokenKind::Hash)) else { return self.attr_named(name) };

        let value =
            if self.at("<") { self.within("<>", |parser| parser.enum_value(cases))? } else { self.enum_value(cases)? };
        cases.keywords(value).and_then(|keywords| self.dialects().enum_attr(name, &keywords)).ok_or(Error::Unsupported)
    }

    /// Without a definition, we know neither a number's type nor what a short form stands for.
    fn added_value(&mut self) -> Result<Attr> {
        match self.attr() {
            Ok(value) if value.as_int().is_none() || value.as_bool().is_some() => Ok(value),
            Err(Error::Invalid(problem)) if problem.code != Code::Syntax => Err(Error::Invalid(problem)),
            _ => {
                self.note_newer();
                Err(Error::Unsupported)
            }
        }
    }
}

impl Printer<'_> {
    /// Prints the attributes that a newer release does not take in the op's dictionary, and adds them to `placed`.
    /// `None` if we do not know how it spells them.
    pub fn spelt_out_attrs(&mut self, op: Op, placed: &mut Vec<&'static str>) -> Option<()> {
        let ir = self.ir;
        let kind = ir.kind(op);
        let definition = ir.def(op)?;
        let differences = &self.syntax.newer;

        // What C++ reads still takes them.
        let style = differences.style_of(kind);
        if !self.is_newer || !differences.concern(kind) || definition.format.is_none() && style.is_none() {
            return Some(());
        }
        if differences.added_attrs(kind).iter().any(|added| ir.attr(op, added.name).is_some()) {
            return None;
        }

        let mut pending = Vec::new();
        for attr in definition.attrs.iter().filter(|attr| !placed.contains(&attr.name.as_str())) {
            let value = ir.attr(op, &attr.name).filter(|value| !is_implied(ir.dialects(), attr, value));
            pending.extend(value.map(|value| (attr, value)));
        }
        if pending.is_empty() {
            return Some(());
        }
        placed.extend(pending.iter().map(|(attr, _)| attr.name.as_str()));

        let has_keywords = pending.iter().all(|(attr, _)| differences.keyword_of(&attr.name).is_some());
        match style.or(has_keywords.then_some(Style::Called))? {
            Style::Properties => {
                let entries = pending.iter().map(|&(attr, value)| (attr.name.as_str(), value.clone()));
                self.text(format_args!(" <{}>", entries.collect::<ir::Attrs>()));
            }
            style => {
                for (index, (attr, value)) in pending.into_iter().enumerate() {
                    self.text(if style == Style::Listed && index > 0 { ", " } else { " " });
                    self.spelt_out_attr(style, attr, value)?;
                }
            }
        }
        Some(())
    }

    fn spelt_out_attr(&mut self, style: Style, attr: &AttrDef, value: &Attr) -> Option<()> {
        self.text(self.syntax.newer.keyword_of(&attr.name).unwrap_or(&attr.name));

        let has_brackets = match &attr.form {
            AttrForm::Unit => return Some(()),
            AttrForm::Item(name) => self.ir.dialects().item('#', name)?.is_bracketed(),
            _ => false,
        };
        let (before, after) = match style {
            Style::Called if has_brackets => ("", ""),
            Style::Called => ("(", ")"),
            _ => (" = ", ""),
        };

        self.text(before);
        self.attr_by_definition(attr, value)?;
        self.text(after);
        Some(())
    }
}
