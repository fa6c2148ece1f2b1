//! How the values of an op's attribute are spelt, in its place in a format and in a dictionary.

use super::{Part, Role};
use ods::{AttrDef, AttrForm, Class, Constraint, DialectSet, EnumDef};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// A format leaves out what the attribute's definition implies.
    Format,
    Dictionary,
}

/// One of the few values that an attribute can have.
pub struct AttributeValue {
    pub keyword: String,
    pub text: String,
}

/// What stands before and after the content of an attribute of each class.
const DELIMITERS: &[(Class, &str, &str)] = &[
    (Class::StringAttr, "\"", "\""),
    (Class::ArrayAttr, "[", "]"),
    (Class::DictionaryAttr, "{", "}"),
    (Class::AffineMapAttr, "affine_map<", ">"),
    (Class::IntegerSetAttr, "affine_set<", ">"),
    (Class::DenseArrayAttr, "array<i64: ", ">"),
    (Class::DenseElementsAttr, "dense<", ">"),
    (Class::ElementsAttr, "dense<", ">"),
];

/// Of several kinds that an attribute may have, we write the first.
fn is_written_as(constraint: &Constraint, class: Class) -> bool {
    match constraint {
        Constraint::Either(kinds) => kinds.first().is_some_and(|first| is_written_as(first, class)),
        _ => constraint.requires(class),
    }
}

/// Whether the user has to choose the type that follows the value.
pub(super) fn needs_type(attr: &AttrDef) -> bool {
    let typed = [Class::TypedAttr, Class::ElementsAttr, Class::DenseElementsAttr];
    attr.form == AttrForm::Plain && typed.into_iter().any(|class| is_written_as(&attr.constraint, class))
}

/// The attribute's hole in a format, and that of its type.
pub(super) fn parts(attr: &'static AttrDef) -> Vec<Part> {
    let is_reference = [Class::SymbolRefAttr, Class::FlatSymbolRefAttr].map(|class| attr.constraint.requires(class));

    let hole = match attr.form {
        // Its keyword says all.
        AttrForm::Unit => return Vec::new(),
        AttrForm::SymbolName if attr.name == "sym_name" => Part::hole("@name", Role::Definition, false),
        _ if attr.form == AttrForm::SymbolName || is_reference.contains(&true) => {
            Part::hole(format!("@{}", attr.name), Role::Attribute(attr), false)
        }
        _ => Part::hole(&attr.name, Role::Attribute(attr), false),
    };

    if needs_type(attr) {
        return vec![hole, Part::literal(":"), Part::hole("type", Role::Type { of: None, group: None }, false)];
    }
    vec![hole]
}

/// The text before and after the part of a value that the user writes.
pub(super) fn delimiters(dialects: DialectSet, attr: &AttrDef, spelling: Spelling) -> (String, String) {
    let is_full = spelling == Spelling::Dictionary;

    match &attr.form {
        AttrForm::DenseArray(element) if is_full => (format!("array<{element}: "), ">".into()),
        AttrForm::DenseArray(_) => ("[".into(), "]".into()),
        AttrForm::SymbolName if is_full => ("\"".into(), "\"".into()),
        AttrForm::Item(name) if is_full => (format!("#{name}<"), ">".into()),
        AttrForm::Item(name) if dialects.item('#', name).is_some_and(ods::ItemDef::is_bracketed) => {
            ("<".into(), ">".into())
        }
        AttrForm::Plain => plain_delimiters(attr, is_full),
        _ => Default::default(),
    }
}

fn plain_delimiters(attr: &AttrDef, is_full: bool) -> (String, String) {
    let is = |class| is_written_as(&attr.constraint, class);

    if let Some((_, before, after)) = DELIMITERS.iter().find(|(class, ..)| is(*class)) {
        return (before.to_string(), after.to_string());
    }

    // A number without a type is an `i64` or an `f64`.
    let is_number = is(Class::IntegerAttr) || is(Class::FloatAttr);
    match attr.fixed.as_deref() {
        Some(ty) if is_full && is_number && !matches!(ty, "i64" | "f64") => (String::new(), format!(" : {ty}")),
        _ => Default::default(),
    }
}

/// Every value of an enum or a boolean, and nothing for other attributes.
pub fn attribute_values(dialects: DialectSet, attr: &AttrDef, spelling: Spelling) -> Vec<AttributeValue> {
    let is_full = spelling == Spelling::Dictionary;
    let each = |cases: &EnumDef, spell: &dyn Fn(&str, i64) -> Option<String>| {
        let value = |(keyword, number): &(String, i64)| {
            Some(AttributeValue { keyword: keyword.clone(), text: spell(keyword, *number)? })
        };
        cases.cases.iter().filter_map(value).collect()
    };

    match &attr.form {
        AttrForm::Keyword(cases) | AttrForm::Named(_, cases) if is_full => {
            each(cases, &|_, number| Some(format!("{number} : i{}", cases.width)))
        }
        AttrForm::Keyword(cases) => each(cases, &|keyword, _| Some(ir::Identifier(keyword).to_string())),
        AttrForm::Named(name, cases) => each(cases, &|keyword, _| Some(format!("{name}<{keyword}>"))),
        AttrForm::Item(name) => {
            let Some(cases) = dialects.item('#', name).and_then(ods::ItemDef::as_enum) else { return Vec::new() };
            let (before, after) = delimiters(dialects, attr, spelling);

            each(cases, &|keyword, _| match spelling {
                Spelling::Dictionary => dialects.enum_attr(name, keyword).map(|value| value.to_string()),
                Spelling::Format => Some(format!("{before}{keyword}{after}")),
            })
        }
        _ if attr.constraint.requires(Class::BoolAttr) => {
            Vec::from(["true", "false"].map(|word| AttributeValue { keyword: word.into(), text: word.into() }))
        }
        _ => Vec::new(),
    }
}
