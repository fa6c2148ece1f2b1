//! Reads a dialect's type or attribute by its declarative format, and spells it in one way.

use super::Spacing;
use crate::{Error, Parser, Result, TokenKind};
use ir::{Attr, Attrs, Code, DialectItem, Identifier, Type, join};
use ods::{Directive, Element, ItemDef, ParamDef, Slot};

/// What has been read of an item.
struct Reading {
    def: &'static ItemDef,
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

fn is_integer_class(class: &str) -> bool {
    matches!(class, "int" | "unsigned" | "size_t") || class.contains("int") && class.ends_with("_t")
}

impl Parser<'_> {
    /// What follows the item's name.
    pub(crate) fn declared_item(&mut self, name: &str, def: &'static ItemDef) -> Result<DialectItem> {
        let mut item = Reading { def, text: String::new(), spacing: Spacing::default(), params: Attrs::default() };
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
                Element::Optional { then, otherwise, .. } => {
                    let is_present = match then.iter().find(|element| !element.is_layout()) {
                        Some(Element::Literal(text)) => self.at(text),
                        _ => !self.at(">") && !self.at("]"),
                    };
                    self.item_elements(if is_present { then } else { otherwise }, item)?;
                }
                _ => {
                    for (index, param) in item.params_of(std::slice::from_ref(element))?.into_iter().enumerate() {
                        if index > 0 {
                            self.expect(",").map(|()| item.literal(","))?;
                        }
                        let (value, text) = self.item_param(param, false)?;
                        item.content(&text);
                        item.params.set(param.name.as_str(), value);
                    }
                }
            }
        }
        Ok(())
    }

    /// `key = value` pairs in any order.
    fn item_fields(&mut self, params: &[&ParamDef], item: &mut Reading) -> Result<()> {
        let (start, mut texts) = (self.offset(), vec![None; params.len()]);
        while self.at_kind(TokenKind::Word) {
            let index = (0..params.len()).find(|&index| texts[index].is_none() && self.at(&params[index].name));
            let index = index.ok_or_else(|| self.expected("the name of a parameter"))?;
            self.bump();
            self.expect("=")?;
            let (value, text) = self.item_param(params[index], true)?;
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

    /// A parameter's value and spelling. Among fields, a list must stand in brackets.
    fn item_param(&mut self, param: &ParamDef, is_field: bool) -> Result<(Attr, String)> {
        let class = param.class.strip_suffix('>').and_then(|class| class.split_once('<'));
        let Some((container, element)) = class else { return self.item_value(param, &param.class) };
        let read = |p: &mut Self| p.item_value(param, element);
        let items = match container {
            "optional" => return read(self),
            "ArrayRef" | "SmallVector" if is_field => self.list("[]", read)?,
            "ArrayRef" | "SmallVector" if self.at("]") => Vec::new(),
            "ArrayRef" | "SmallVector" => self.separated(read)?,
            _ => return Err(Error::Unsupported),
        };
        let (values, texts): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        Ok((Attr::array(values), if is_field { format!("[{}]", texts.join(", ")) } else { texts.join(", ") }))
    }

    fn item_value(&mut self, param: &ParamDef, class: &str) -> Result<(Attr, String)> {
        if let Some(cases) = &param.cases {
            let keywords = cases.keywords(self.enum_value(cases)?).ok_or(Error::Unsupported)?;
            let text = if cases.separator.is_some() { keywords.clone() } else { Identifier(&keywords).to_string() };
            return Ok((Attr::string(&keywords), text));
        }
        let value = match class {
            _ if is_integer_class(class) => Attr::int(Type::i64(), self.integer()?),
            "bool" => self.attr_of(Some(Type::i1()))?,
            "double" => self.attr_of(Some(Type::float(ir::FloatFormat::F64)))?,
            "StringRef" | "string" => Attr::string(&self.string()?),
            _ if class.ends_with("Type") && self.at_type() => Attr::of_type(self.ty()?),
            _ if class == "Attribute" || class.ends_with("Attr") && !class.starts_with("Dense") && self.at_attr() => {
                self.attr()?
            }
            _ => return Err(Error::Unsupported),
        };
        let text = if class.contains("Attr") { value.to_string() } else { value.untyped() };
        Ok((value, text))
    }
}
