//! The little of an op's definition that its accessors depend on.
//!
//! It is read from the table's JSON and not through `ods`, which would then be compiled twice.

use serde_json::Value as Json;

pub struct Definition {
    pub name: String,
    pub operands: Vec<Group>,
    pub results: Vec<Group>,
    pub regions: Vec<Group>,
    pub successors: Vec<Group>,
    pub attrs: Vec<Attribute>,
}

pub struct Group {
    pub name: String,
    pub arity: Arity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Many,
}

pub struct Attribute {
    pub name: String,
    pub is_required: bool,
    pub content: Content,
}

/// What an attribute holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Presence,
    Bool,
    Int,
    Keywords,
    I64Array,
    I32Array,
    /// Integers in any other form of list.
    Ints,
    String,
    Type,
    Map,
    Set,
    Array,
    Other,
}

impl Definition {
    pub fn mnemonic(&self) -> &str {
        self.name.split_once('.').map_or("", |(_, mnemonic)| mnemonic)
    }

    /// Whether accessors by position serve both ops.
    pub fn has_parts_of(&self, other: &Definition) -> bool {
        let arities = |definition: &Definition| {
            [&definition.operands, &definition.results, &definition.regions]
                .map(|groups| groups.iter().map(|group| group.arity).collect::<Vec<_>>())
        };
        arities(self) == arities(other)
    }
}

pub fn read_table(table: &str) -> Vec<Definition> {
    let entries = |kind: &'static str| {
        let lines = table.lines().filter_map(move |line| line.strip_prefix(kind)?.split_once(' '));
        lines.map(|(name, json)| (name, serde_json::from_str::<Json>(json).expect("the table holds JSON")))
    };

    let shared: Vec<Json> = entries("shared ").map(|(_, constraint)| constraint).collect();
    let is_enum = |item: &Json| matches!(items(&item["params"]), [only] if only["cases"].is_object());
    let enums: Vec<&str> = entries("attr ").filter(|(_, item)| is_enum(item)).map(|(name, _)| name).collect();

    let definition = |(name, op): (&str, Json)| Definition {
        name: name.to_owned(),
        operands: groups(&op["operands"]),
        results: groups(&op["results"]),
        regions: groups(&op["regions"]),
        successors: groups(&op["successors"]),
        attrs: items(&op["attrs"]).iter().map(|attr| attribute(attr, &shared, &enums)).collect(),
    };
    entries("op ").map(definition).collect()
}

/// The table leaves out empty lists.
fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn name_of(part: &Json) -> String {
    part["name"].as_str().unwrap_or_default().to_owned()
}

fn groups(list: &Json) -> Vec<Group> {
    let arity = |group: &Json| match group["arity"].as_str() {
        Some("Optional") => Arity::Optional,
        Some("Many") => Arity::Many,
        _ if group["variadic"] == true => Arity::Many,
        _ => Arity::One,
    };
    items(list).iter().map(|group| Group { name: name_of(group), arity: arity(group) }).collect()
}

fn attribute(attr: &Json, shared: &[Json], enums: &[&str]) -> Attribute {
    let form = &attr["form"];
    let is_enum_item = form["Item"].as_str().is_some_and(|item| enums.contains(&item));

    let content = if form == "Unit" {
        Content::Presence
    } else if form["DenseArray"] == "i64" {
        Content::I64Array
    } else if form["DenseArray"] == "i32" {
        Content::I32Array
    } else if is_enum_item || !form["Keyword"].is_null() || !form["Named"].is_null() {
        Content::Keywords
    } else {
        let constraint = &attr["constraint"];
        content_of(constraint["Shared"].as_u64().map_or(constraint, |index| &shared[index as usize]))
    };

    Attribute { name: name_of(attr), is_required: attr["optional"] != true, content }
}

fn content_of(constraint: &Json) -> Content {
    if let Some(choices) = constraint["Either"].as_array() {
        let is_list = |choice| content_of(choice) == Content::Ints;
        return if choices.iter().all(is_list) { Content::Ints } else { Content::Other };
    }

    // A conjunction names the class first, and then narrows it.
    let (class, narrowing) = items(&constraint["All"]).split_first().unwrap_or((constraint, &[]));
    let each = narrowing.first().map(|first| content_of(&first["Each"]));
    let has_integer_elements = narrowing.iter().any(|part| part.to_string().contains(r#""Is":"Integer""#));

    match class["Is"].as_str().unwrap_or_default() {
        "UnitAttr" => Content::Presence,
        "BoolAttr" => Content::Bool,
        "IntegerAttr" => Content::Int,
        "StringAttr" => Content::String,
        "TypeAttr" => Content::Type,
        "AffineMapAttr" => Content::Map,
        "IntegerSetAttr" => Content::Set,
        "DenseArrayAttr" => Content::Ints,
        "DenseElementsAttr" if has_integer_elements => Content::Ints,
        "ArrayAttr" if matches!(each, Some(Content::Int | Content::Bool)) => Content::Ints,
        "ArrayAttr" => Content::Array,
        _ => Content::Other,
    }
}
