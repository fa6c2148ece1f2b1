//! Imports enums, and dialects' types and attributes.

use crate::records::{Record, unqualified};
use ods::{EnumDef, ItemDef, ParamDef};
use serde_json::Value;

pub fn enumeration(record: Record) -> EnumDef {
    let case = |case: Record| (case.text("str").to_owned(), case.int("value").unwrap_or(0));

    EnumDef {
        cases: record.records("enumerants").map(case).collect(),
        width: record.int("bitwidth").unwrap_or(32) as u32,
        separator: record.is("BitEnumBase").then(|| record.text("separator").to_owned()),
    }
}

pub fn item(record: Record, is_strict: bool) -> ItemDef {
    // Only another project's table says which parameter C++ reads.
    let has_parser = |(value, _)| record.follow(value).is_some_and(|details| !details.text("parser").is_empty());
    let has_hidden_parser = !record.all.is_foreign() && record.dag("parameters").any(has_parser);

    ItemDef {
        strict: is_strict && !has_hidden_parser,
        params: record.dag("parameters").map(|(value, name)| parameter(record, value, name)).collect(),
        format: record.format(),
        custom: record.flag("hasCustomAssemblyFormat"),
        ..ItemDef::default()
    }
}

/// `value` is a record, or a string that names a C++ class.
fn parameter(item: Record, value: &Value, name: &str) -> ParamDef {
    let details = item.follow(value);
    let cpp = details.map_or(value.as_str().unwrap_or_default(), |details| details.text("cppType"));
    let namespace = item.text("cppNamespace");

    let (class, element) = match cpp.split_once('<') {
        Some((list, element)) => {
            (format!("{}<{}", unqualified(list), unqualified(element)), element.trim_end_matches('>'))
        }
        None => (unqualified(cpp).to_owned(), cpp),
    };
    let own_enum = item.record("enum").filter(|_| name == "value");
    let mut parameter = ParamDef {
        name: name.to_owned(),
        class,
        optional: details.is_some_and(|details| !details.text("defaultValue").is_empty()),
        cases: item.all.by_cpp_name("EnumInfo", namespace, cpp).or(own_enum).map(enumeration),
        ..ParamDef::default()
    };

    if item.all.is_foreign() {
        // MLIR's own `EnumParameter` brings a parser too, which reads the keywords.
        let has_parser = |details: Record| !details.text("parser").is_empty() && !details.is("EnumParameter");
        parameter.custom = details.is_some_and(has_parser);
        parameter.item = item.all.by_cpp_name("AttrOrTypeDef", namespace, element).and_then(name_with_sigil);
    }
    parameter
}

fn name_with_sigil(item: Record) -> Option<String> {
    let sigil = if item.is("TypeDef") { '!' } else { '#' };
    Some(format!("{sigil}{}", item.item_name()?))
}
