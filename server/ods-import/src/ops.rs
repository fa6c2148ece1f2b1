//! Imports one op: its operands, results, regions and format. The submodules add attributes, traits and relations.

mod attributes;
mod relations;
mod traits;

use crate::builders::built_type;
use crate::predicates::constraint;
use crate::records::{Record, unqualified};
use ods::{Arity, Effect, NestedDef, OpDef, ValueGroup};

/// An entry of an op's `arguments`, `results`, `regions` or `successors`.
struct Variable<'a> {
    name: String,
    constraint: Record<'a>,
    effects: Vec<Effect>,
}

pub fn op(record: Record) -> OpDef {
    let mut definition = OpDef { default_dialect: default_dialect(record), ..OpDef::default() };

    for variable in variables(record, "arguments") {
        if variable.constraint.is("TypeConstraint") {
            definition.operands.push(value_group(variable));
        } else if variable.constraint.is("Property") {
            definition.attrs.push(attributes::property(variable.name, variable.constraint));
        } else {
            definition.attrs.push(attributes::attribute(variable.name, variable.constraint));
        }
    }
    definition.results = variables(record, "results").map(value_group).collect();
    definition.regions = variables(record, "regions").map(nested).collect();
    definition.successors = variables(record, "successors").map(nested).collect();

    definition.format = record.format().or_else(|| format_of_known_parser(record, &definition));
    definition.custom =
        record.all.is_foreign() && definition.format.is_none() && record.flag("hasCustomAssemblyFormat");

    traits::add_all(&mut definition, record);
    definition
}

/// torch-mlir generates most of its ops with a parser that only calls one helper.
fn format_of_known_parser(record: Record, definition: &OpDef) -> Option<String> {
    if !record.text("extraClassDefinition").contains("return parseDefaultTorchOp(") {
        return None;
    }

    let format = match (definition.operands.is_empty(), definition.results.is_empty()) {
        (false, false) => "operands attr-dict `:` type(operands) `->` type(results)",
        (false, true) => "operands attr-dict `:` type(operands)",
        (true, false) => "attr-dict `:` type(results)",
        (true, true) => "attr-dict",
    };
    Some(format.to_owned())
}

fn default_dialect(record: Record) -> Option<String> {
    let body = record.text("extraClassDeclaration").split_once("getDefaultDialect()").map(|(_, body)| body);
    if let Some(named) = body.and_then(|body| body.split('"').nth(1)) {
        return Some(named.to_owned());
    }

    // A method that is only declared here nearly always names the op's own dialect.
    let declares = |part: Record| part.strings("alwaysOverriddenMethods").any(|name| name == "getDefaultDialect");
    let own = record.record("opDialect")?.text("name");
    record.records("traits").any(declares).then(|| own.to_owned())
}

fn effects<'a>(records: impl Iterator<Item = Record<'a>>) -> Vec<Effect> {
    let effect = |record: Record| match unqualified(record.text("effect")) {
        "Read" => Some(Effect::Read),
        "Write" => Some(Effect::Write),
        "Allocate" => Some(Effect::Allocate),
        "Free" => Some(Effect::Free),
        _ => None,
    };
    records.filter_map(effect).collect()
}

fn variables<'a>(record: Record<'a>, field: &str) -> impl Iterator<Item = Variable<'a>> {
    record.dag(field).filter_map(move |(value, name)| {
        let variable = record.follow(value)?;
        let constraint = if variable.is("OpVariable") { variable.record("constraint")? } else { variable };
        Some(Variable { name: name.to_owned(), constraint, effects: effects(variable.records("decorators")) })
    })
}

fn value_group(Variable { name, constraint: record, effects }: Variable) -> ValueGroup {
    let arity = match record {
        _ if record.is("Variadic") => Arity::Many,
        _ if record.is("Optional") => Arity::Optional,
        _ => Arity::One,
    };
    let base = record.record("baseType").filter(|_| arity != Arity::One).unwrap_or(record);
    let class = record.all.by_cpp_name("AttrOrTypeDef", "", base.text("cppType"));

    // Without a mnemonic, the type is spelt however its dialect's parser likes.
    let is_of_dialect = |class: Record| class.record("dialect").is_some_and(|owner| owner.text("name") != "builtin");
    let has_short_form = class.is_some_and(|class| is_of_dialect(class) && class.item_name().is_none());

    ValueGroup {
        name,
        arity,
        constraint: constraint(record),
        summary: base.summary(),
        fixed: built_type(record.all, base.text("builderCall")),
        item: class.and_then(Record::item_name),
        has_short_form: has_short_form && record.all.is_foreign(),
        segments: record.is("VariadicOfVariadic").then(|| record.text("segmentAttrName").to_owned()),
        effects,
        ..ValueGroup::default()
    }
}

fn nested(Variable { name, constraint: record, .. }: Variable) -> NestedDef {
    let test = record.record("predicate").map_or("", |predicate| predicate.text("predExpr"));
    let bound = |function: &str| {
        let (_, arguments) = test.split_once(&format!("{function}($_self,"))?;
        arguments.split(')').next()?.trim().parse().ok()
    };

    let exact = bound("hasNItems");
    let stated = record.int("blocks").filter(|_| !record.is("MaxSizedRegion")).map(|blocks| blocks as usize);

    NestedDef {
        name,
        variadic: record.is("VariadicRegion") || record.is("VariadicSuccessor"),
        min_blocks: exact.or(bound("hasNItemsOrMore")).or(stated).unwrap_or(0),
        max_blocks: exact.or(bound("hasNItemsOrLess")),
    }
}
