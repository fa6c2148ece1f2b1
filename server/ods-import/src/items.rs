//! Imports enums, and dialects' types and attributes.

use crate::records::{Record, unqualified};
use ods::{EnumDef, ItemDef, ParamDef};

pub fn enumeration(record: Record) -> EnumDef {
    let case = |case: Record| (case.text("str").to_owned(), case.int("value").unwrap_or(0));
    EnumDef {
        cases: record.records("enumerants").map(case).collect(),
        width: record.int("bitwidth").unwrap_or(32) as u32,
        separator: record.is("BitEnumBase").then(|| record.text("separator").to_owned()),
    }
}

pub fn item(record: Record, strict: bool) -> ItemDef {
    let param = |(value, name): (&serde_json::Value, &str)| {
        let details = record.follow(value);
        let cpp = details.map_or(value.as_str().unwrap_or_default(), |details| details.text("cppType"));
        let cases = record.all.by_cpp_name("EnumInfo", record.text("cppNamespace"), cpp);
        let class = match cpp.split_once('<') {
            Some((list, element)) => format!("{}<{}", unqualified(list), unqualified(element)),
            None => unqualified(cpp).to_owned(),
        };
        ParamDef {
            name: name.to_owned(),
            class,
            optional: details.is_some_and(|details| !details.text("defaultValue").is_empty()),
            cases: cases.or(record.record("enum").filter(|_| name == "value")).map(enumeration),
        }
    };
    let has_parser = |(value, _)| record.follow(value).is_some_and(|details| !details.text("parser").is_empty());
    ItemDef {
        strict: strict && !record.dag("parameters").any(has_parser),
        params: record.dag("parameters").map(param).collect(),
        format: record.format(),
        custom: record.flag("hasCustomAssemblyFormat"),
        ..ItemDef::default()
    }
}
