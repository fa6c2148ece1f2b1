//! Reads a dialect's type or attribute by its declarative format, and spells it in one way.

mod parameter;

use super::Spacing;
use crate::{Error, Parser, Result, TokenKind};
use ir::{Attrs, Code, DialectItem, join};
use ods::{Directive, Element, ItemDef, ParamDef, Slot};
use parameter::Place;

/// What has been read of an item.
struct Reading {
    def: &'static ItemDef,
    is_foreign: bool,
    text: String,
    spacing: Spacing,
    params: Attrs,
}

impl Reading {
    fn literal(&mut self, text: &str) {
        self.text += self.spacing.before_literal(text);
        self.text += text;
    }

    fn content(&mut self, text: &str) {
        self.text += self.spacing.before_content();
        self.text += text;
    }

    fn params_of(&self, elements: &[Element]) -> Result<Vec<&'static ParamDef>> {
        let param = |element: &Element| match element {
            Element::Variable(Slot::Attr(index)) => Ok(&self.def.params[*index]),
            _ => Err(Error::Unsupported),
        };
        match elements {
            [Element::Directive(Directive::Params, _)] => Ok(self.def.params.iter().collect()),
            _ => elements.iter().map(param).collect(),
        }
    }
}

impl Parser<'_> {
    /// What follows the item's name.
    pub(crate) fn declared_item(&mut self, name: &str, def: &'static ItemDef) -> Result<DialectItem> {
        let is_foreign = def.project.get().is_some() || !self.is_upstream_item(name);
        let mut item =
            Reading { def, is_foreign, text: String::new(), spacing: Spacing::default(), params: Attrs::default() };
        self.item_elements(def.format_elements().ok_or(Error::Unsupported)?, &mut item)?;

        let Reading { text: body, params, .. } = item;
        let text = match name.split_once('.') {
            Some((dialect, mnemonic)) if !(body.is_empty() || body.starts_with('<') && body.ends_with('>')) => {
                format!("{dialect}<{mnemonic}{body}>")
            }
            _ => format!("{name}{body}"),
        };

        // A default may be written or left out.
        let exact = def.params.iter().all(|param| !param.optional) && params.iter().all(|(_, value)| value.is_exact());
        Ok(DialectItem { exact, ..DialectItem::exact(name, text, params) })
    }

    fn item_elements(&mut self, elements: &[Element], item: &mut Reading) -> Result<()> {
        for element in elements {
            match element {
                Element::Literal(text) if element.is_layout() => item.literal(text),
                Element::Literal(text) => self.expect(text).map(|()| item.literal(text))?,
                Element::Directive(Directive::Struct, fields) => self.item_fields(&item.params_of(fields)?, item)?,
                Element::Directive(Directive::Qualified, inner) => self.item_elements(inner, item)?,
                Element::Optional { then, otherwise, .. } => self.optional_item_elements(then, otherwise, item)?,
                _ => self.item_params(&item.params_of(std::slice::from_ref(element))?, item)?,
            }
        }
        Ok(())
    }

    fn optional_item_elements(&mut self, then: &[Element], otherwise: &[Element], item: &mut Reading) -> Result<()> {
        if let Some(Element::Literal(text)) = then.iter().find(|element| !element.is_layout()) {
            return self.item_elements(if self.at(text) { then } else { otherwise }, item);
        }

        // MLIR lets the first parameter's parser say whether the group is there.
        let is_present = !self.at(">") && !self.at("]");
        let outcome = self.item_elements(if is_present { then } else { otherwise }, item);
        if item.is_foreign { outcome.map_err(Error::doubted) } else { outcome }
    }

    /// Parameters that commas separate.
    fn item_params(&mut self, params: &[&ParamDef], item: &mut Reading) -> Result<()> {
        for (index, param) in params.iter().enumerate() {
            let mut read = || {
                if index > 0 {
                    self.expect(",").map(|()| item.literal(","))?;
                }
                self.item_param(param, Place::Listed, item.is_foreign)
            };

            // The text may leave out an optional one.
            let (value, text) =
                read().map_err(|error| if param.optional && item.is_foreign { error.doubted() } else { error })?;
            item.content(&text);
            item.params.set(param.name.as_str(), value);
        }
        Ok(())
    }

    /// `key = value` pairs in any order.
    fn item_fields(&mut self, params: &[&ParamDef], item: &mut Reading) -> Result<()> {
        let start = self.offset();
        let mut texts = vec![None; params.len()];

        while self.at_kind(TokenKind::Word) {
            let index = (0..params.len()).find(|&index| texts[index].is_none() && self.at(&params[index].name));
            let index = index.ok_or_else(|| self.expected("the name of a parameter"))?;
            self.bump();
            self.expect("=")?;

            let (value, text) = self.item_param(params[index], Place::Field, item.is_foreign)?;
            texts[index] = Some(format!("{} = {text}", params[index].name));
            item.params.set(params[index].name.as_str(), value);

            let is_done = texts.iter().all(Option::is_some) && self.peek().text != ">";
            if is_done || !self.eat(",") {
                break;
            }
        }

        if let Some((missing, _)) = params.iter().zip(&texts).find(|(param, text)| text.is_none() && !param.optional) {
            return Err(self.error_from(start, Code::InvalidAttribute, format!("`{}` is missing", missing.name)));
        }
        item.content(&join(texts.into_iter().flatten(), ", "));
        Ok(())
    }
}
