//! Reads one parameter of a dialect's type or attribute, by its C++ class.

use crate::parse::small_integer;
use crate::{Error, Parser, Result, TokenKind};
use ir::{Attr, FloatFormat, Identifier, Type};
use ods::ParamDef;

/// Any other class may have a short form that only C++ knows.
const BUILTIN_CLASSES: &[&str] = &[
    "AffineMapAttr",
    "ArrayAttr",
    "Attribute",
    "BoolAttr",
    "DictionaryAttr",
    "FlatSymbolRefAttr",
    "FloatAttr",
    "FloatType",
    "FunctionType",
    "IntegerAttr",
    "IntegerType",
    "MemRefType",
    "RankedTensorType",
    "ShapedType",
    "StringAttr",
    "SymbolRefAttr",
    "TensorType",
    "Type",
    "TypeAttr",
    "TypedAttr",
    "VectorType",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Listed,
    /// After `name =`, where a list must stand in brackets.
    Field,
}

/// A value, and how it is spelt.
type Spelt = (Attr, String);

fn is_integer_class(class: &str) -> bool {
    matches!(class, "int" | "unsigned" | "size_t") || class.contains("int") && class.ends_with("_t")
}

/// The element type of a class such as `DenseI64ArrayAttr`.
fn dense_array_element(class: &str) -> Option<Type> {
    class.strip_prefix("DenseI")?.strip_suffix("ArrayAttr")?.parse().ok().map(Type::int)
}

impl Parser<'_> {
    pub(super) fn item_param(&mut self, param: &ParamDef, place: Place, is_foreign: bool) -> Result<Spelt> {
        if param.custom {
            return Err(Error::Unsupported);
        }

        let template = param.class.strip_suffix('>').and_then(|class| class.split_once('<'));
        let Some((container, element)) = template else { return self.item_value(param, &param.class, is_foreign) };

        let read = |parser: &mut Self| parser.item_value(param, element, is_foreign);
        let items = match (container, place) {
            ("optional", _) => return read(self),
            // Earlier releases had no brackets here.
            ("ArrayRef" | "SmallVector", Place::Field) if is_foreign && !self.at("[") => {
                return Err(Error::Unsupported);
            }
            ("ArrayRef" | "SmallVector", Place::Field) => self.list("[]", read)?,
            ("ArrayRef" | "SmallVector", Place::Listed) if self.at("]") => Vec::new(),
            ("ArrayRef" | "SmallVector", Place::Listed) => self.separated(read)?,
            _ => return Err(Error::Unsupported),
        };

        let (values, texts): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        let text = texts.join(", ");
        Ok((Attr::array(values), if place == Place::Field { format!("[{text}]") } else { text }))
    }

    fn item_value(&mut self, param: &ParamDef, class: &str, is_foreign: bool) -> Result<Spelt> {
        if let Some(cases) = &param.cases {
            let keywords = cases.keywords(self.enum_value(cases)?).ok_or(Error::Unsupported)?;
            let text = if cases.separator.is_some() { keywords.clone() } else { Identifier(&keywords).to_string() };
            return Ok((Attr::string(&keywords), text));
        }

        let has_prefix = self.at_kind(TokenKind::Hash) || self.at_kind(TokenKind::Bang);
        if let Some(item) = &param.item
            && !has_prefix
        {
            return self.nested(|parser| parser.stripped_value(item));
        }
        if let Some(element) = dense_array_element(class)
            && is_foreign
            && self.at("[")
        {
            let array = self.bracketed_dense_array(element)?;
            let text = format!("[{}]", array.dense_array_elements());
            return Ok((array, text));
        }

        let is_plain = !is_foreign || has_prefix || BUILTIN_CLASSES.contains(&class);
        let value = match class {
            _ if is_integer_class(class) => self.integer_value()?,
            "bool" => self.attr_of(Some(Type::i1()))?,
            "double" => self.attr_of(Some(Type::float(FloatFormat::F64)))?,
            "StringRef" | "string" => Attr::string(&self.string()?),
            _ if !is_plain => return Err(Error::Unsupported),
            _ if class.ends_with("Type") && self.at_type() => Attr::of_type(self.ty()?),
            "DictionaryAttr" if is_foreign && self.at("{") => self.attr()?,
            "Attribute" => self.attr()?,
            _ if class.ends_with("Attr") && !class.starts_with("Dense") && self.at_attr() => self.attr()?,
            _ => return Err(Error::Unsupported),
        };

        let text = if class.contains("Attr") { value.to_string() } else { value.untyped() };
        Ok((value, text))
    }

    fn integer_value(&mut self) -> Result<Attr> {
        // An unsigned class holds numbers that we cannot.
        let is_large =
            small_integer(self.token.text).is_some_and(|value| u64::try_from(value).is_ok() && value > i64::MAX.into());
        if is_large {
            return Err(Error::Unsupported);
        }
        Ok(Attr::int(Type::i64(), self.integer()?))
    }

    /// `item` has its `!` or `#`. The spelling stays without the item's name, since older parsers take no other.
    fn stripped_value(&mut self, item: &str) -> Result<Spelt> {
        let (sigil, name) = if let Some(name) = item.strip_prefix('!') { ('!', name) } else { ('#', &item[1..]) };
        let item = self.stripped_item(sigil, name)?;

        let (dialect, mnemonic) = name.split_once('.').ok_or(Error::Unsupported)?;
        let in_long_form =
            || item.text.strip_prefix(dialect)?.strip_prefix('<')?.strip_prefix(mnemonic)?.strip_suffix('>');
        let text = item.text.strip_prefix(name).or_else(in_long_form).ok_or(Error::Unsupported)?.trim().to_owned();

        let value = if sigil == '!' { Attr::of_type(item.into_type()) } else { Attr::dialect(item) };
        Ok((value, text))
    }
}
