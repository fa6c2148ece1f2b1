//! Imports an op's attributes and properties.

use crate::builders::built_type;
use crate::items::enumeration;
use crate::predicates::{self, constraint};
use crate::records::{Record, unqualified};
use ods::{AttrDef, AttrForm, Class, Constraint, DefaultValue};

/// The record, then the records that it wraps through `field`.
fn layers<'a>(record: Record<'a>, field: &'static str) -> impl Iterator<Item = Record<'a>> {
    std::iter::successors(Some(record), move |outer| outer.record(field))
}

fn default_value(cpp: &str, cases: Option<Record>) -> Option<DefaultValue> {
    let mut cases = cases.into_iter().flat_map(|cases| cases.records("enumerants"));
    if let Some(case) = cases.find(|case| case.text("symbol") == unqualified(cpp)) {
        return Some(DefaultValue::Case(case.text("str").to_owned()));
    }

    cpp.parse().ok().map(DefaultValue::Bool).or_else(|| cpp.parse().ok().map(DefaultValue::Int))
}

pub fn attribute(name: String, record: Record) -> AttrDef {
    let stored = record.all.by_cpp_name("AttrOrTypeDef", "", record.text("storageType"));
    let item = stored.or_else(|| layers(record, "baseAttr").find(|layer| layer.is("AttrDef")));
    let keywords = layers(record, "baseAttr").find(|layer| layer.is("EnumAttrInfo"));
    let form = form(record, item, keywords);

    let default = record.text("defaultValue");
    let cases = item.and_then(|item| item.record("enum")).or(keywords);

    AttrDef {
        name,
        optional: record.flag("isOptional") || !default.is_empty(),
        constraint: constraint(record),
        summary: record.summary(),
        fixed: record.record("valueType").and_then(|ty| built_type(record.all, ty.text("builderCall"))),
        default: if form == AttrForm::Unit { None } else { default_value(default, cases) },
        implied: !record.flag("isOptional") && !default.is_empty(),
        form,
        ..AttrDef::default()
    }
}

fn form(record: Record, item: Option<Record>, keywords: Option<Record>) -> AttrForm {
    let class = predicates::storage_class(record);

    if let Some(name) = item.and_then(Record::item_name) {
        AttrForm::Item(name)
    } else if let Some(cases) = keywords {
        AttrForm::Keyword(enumeration(cases))
    } else if let Some(element) = predicates::dense_array_element(class) {
        AttrForm::DenseArray(element)
    } else if class == "UnitAttr" {
        AttrForm::Unit
    } else if layers(record, "baseAttr").any(|layer| layer.name() == "SymbolNameAttr") {
        AttrForm::SymbolName
    } else {
        AttrForm::Plain
    }
}

/// The type that stands for a C++ integer class.
fn integer_type(class: &str) -> Option<String> {
    match class {
        "bool" => Some("i1".to_owned()),
        _ => class.strip_prefix("int").and_then(|rest| rest.strip_suffix("_t")).map(|width| format!("i{width}")),
    }
}

/// A property, as the attribute that the generic form has for it.
pub fn property(name: String, record: Record) -> AttrDef {
    let cases = layers(record, "baseProperty").find_map(|layer| layer.record("enum"));
    let class = record.text("interfaceType");
    let fixed = integer_type(class);

    let optional_class = class.strip_prefix("std::optional<").and_then(|rest| rest.strip_suffix('>'));
    if let Some(ty) = optional_class.and_then(integer_type) {
        let default = Some(DefaultValue::EmptyArray);
        let form = AttrForm::InArray;
        return AttrDef { name, optional: true, implied: true, form, fixed: Some(ty), default, ..AttrDef::default() };
    }

    if record.all.is_foreign() && record.name() == "StringProp" {
        let constraint = Constraint::Is(Class::StringAttr);
        return AttrDef { name, optional: true, constraint, fixed: Some("none".into()), ..AttrDef::default() };
    }

    let form = match cases.map(enumeration) {
        _ if record.name() == "UnitProp" => AttrForm::Unit,
        Some(cases) if !record.text("mnemonic").is_empty() => AttrForm::Named(record.text("mnemonic").into(), cases),
        Some(cases) => AttrForm::Keyword(cases),
        None if fixed.is_some() => AttrForm::Plain,
        None => AttrForm::Unsupported,
    };
    let default = if form == AttrForm::Unit { None } else { default_value(record.text("defaultValue"), cases) };

    AttrDef { name, optional: true, implied: default.is_some(), form, fixed, default, ..AttrDef::default() }
}
