//! Imports one op: its operands, results, attributes, regions, traits and type relations.

use crate::items::enumeration;
use crate::predicates::{self, Patterns, built_type, constraint};
use crate::records::{Record, unqualified};
use ods::{
    Arity, Aspect, AttrDef, AttrForm, Constraint, DefaultValue, Effect, NestedDef, OpDef, Relation, Slot, Transform,
    ValueGroup,
};
use std::sync::LazyLock;

/// Traits and interfaces that say nothing we use, and that many ops have.
const IGNORED_TRAITS: &[&str] = &[
    "ConditionallySpeculatable",
    "InferIntRangeInterface",
    "OpAsmOpInterface",
    "QueryCapabilityInterface",
    "QueryExtensionInterface",
    "QueryMaxVersionInterface",
    "QueryMinVersionInterface",
    "QueryProfileInterface",
    "Scalarizable",
    "Tensorizable",
    "VectorUnrollOpInterface",
    "Vectorizable",
];

pub fn op(record: Record) -> OpDef {
    let mut def = OpDef { format: record.format(), default_dialect: default_dialect(record), ..OpDef::default() };
    for (name, part, effects) in variables(record, "arguments") {
        match part {
            _ if part.is("TypeConstraint") => def.operands.push(value_group(name, part, effects)),
            _ if part.is("Property") => def.attrs.push(property(name, part)),
            _ => def.attrs.push(attribute(name, part)),
        }
    }
    def.results = variables(record, "results").map(|(name, part, effects)| value_group(name, part, effects)).collect();
    def.regions = variables(record, "regions").map(|(name, part, _)| nested(name, part)).collect();
    def.successors = variables(record, "successors").map(|(name, part, _)| nested(name, part)).collect();
    record.records("traits").for_each(|part| add_trait(&mut def, record, part));
    let groups = def.operands.iter().chain(&def.results);
    if !def.effects.is_empty() || groups.into_iter().any(|group| !group.effects.is_empty()) {
        def.traits.retain(|name| name != "NoMemoryEffect");
        def.traits.push("ListedEffects".into());
    }
    def.traits.retain(|name| !IGNORED_TRAITS.contains(&name.as_str()));
    def.traits.sort();
    def.traits.dedup();
    def
}

fn default_dialect(record: Record) -> Option<String> {
    let declares = |part: Record| part.strings("alwaysOverriddenMethods").any(|name| name == "getDefaultDialect");
    let own = || record.record("opDialect").map(|dialect| dialect.text("name"));
    let named = record.text("extraClassDeclaration").split_once("getDefaultDialect()").map(|(_, rest)| rest);
    let named = named.and_then(|rest| rest.split('"').nth(1));
    named.or_else(|| own().filter(|_| record.records("traits").any(declares))).map(str::to_owned)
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

fn variables<'a>(record: Record<'a>, field: &str) -> impl Iterator<Item = (String, Record<'a>, Vec<Effect>)> {
    record.dag(field).filter_map(move |(value, name)| {
        let variable = record.follow(value)?;
        let part = if variable.is("OpVariable") { variable.record("constraint")? } else { variable };
        Some((name.to_owned(), part, effects(variable.records("decorators"))))
    })
}

/// The record, then the records that it wraps through `field`.
fn layers<'a>(record: Record<'a>, field: &'static str) -> impl Iterator<Item = Record<'a>> + Clone {
    std::iter::successors(Some(record), move |outer| outer.record(field))
}

fn value_group(name: String, record: Record, effects: Vec<Effect>) -> ValueGroup {
    let arity = match record {
        _ if record.is("Variadic") => Arity::Many,
        _ if record.is("Optional") => Arity::Optional,
        _ => Arity::One,
    };
    let base = record.record("baseType").filter(|_| arity != Arity::One).unwrap_or(record);
    ValueGroup {
        name,
        arity,
        constraint: constraint(record),
        fixed: built_type(record.all, base.text("builderCall")),
        item: record.all.by_cpp_name("AttrOrTypeDef", "", base.text("cppType")).and_then(Record::item_name),
        segments: record.is("VariadicOfVariadic").then(|| record.text("segmentAttrName").to_owned()),
        effects,
        ..ValueGroup::default()
    }
}

fn nested(name: String, record: Record) -> NestedDef {
    let variadic = record.is("VariadicRegion") || record.is("VariadicSuccessor");
    let blocks = record.int("blocks").map(|blocks| blocks as usize);
    let min_blocks = blocks.filter(|_| !record.is("MaxSizedRegion")).unwrap_or(0);
    let test = record.record("predicate").map_or("", |predicate| predicate.text("predExpr"));
    let bound = |function: &str| {
        let rest = test.split_once(&format!("{function}($_self,"))?.1;
        rest.split(')').next()?.trim().parse().ok()
    };
    let exact = bound("hasNItems");
    let min_blocks = exact.or(bound("hasNItemsOrMore")).unwrap_or(min_blocks);
    NestedDef { name, variadic, min_blocks, max_blocks: exact.or(bound("hasNItemsOrLess")) }
}

fn default_value(cpp: &str, cases: Option<Record>) -> Option<DefaultValue> {
    let case = cases.and_then(|cases| cases.records("enumerants").find(|case| case.text("symbol") == unqualified(cpp)));
    (case.map(|case| DefaultValue::Case(case.text("str").to_owned())))
        .or_else(|| cpp.parse().ok().map(DefaultValue::Bool))
        .or_else(|| cpp.parse().ok().map(DefaultValue::Int))
}

fn attribute(name: String, record: Record) -> AttrDef {
    let wrapped = layers(record, "baseAttr");
    let item = record.all.by_cpp_name("AttrOrTypeDef", "", record.text("storageType"));
    let keywords = wrapped.clone().find(|layer| layer.is("EnumAttrInfo"));
    let class = predicates::storage_class(record);
    let form = (item.and_then(Record::item_name).map(AttrForm::Item))
        .or_else(|| keywords.map(|cases| AttrForm::Keyword(enumeration(cases))))
        .or_else(|| predicates::dense_array_element(class).map(AttrForm::DenseArray))
        .or_else(|| (class == "UnitAttr").then_some(AttrForm::Unit))
        .or_else(|| wrapped.clone().any(|layer| layer.name() == "SymbolNameAttr").then_some(AttrForm::SymbolName));
    let default = record.text("defaultValue");
    let is_unit = form == Some(AttrForm::Unit);
    AttrDef {
        name,
        optional: record.flag("isOptional") || !default.is_empty(),
        constraint: constraint(record),
        form: form.unwrap_or_default(),
        fixed: record.record("valueType").and_then(|ty| built_type(record.all, ty.text("builderCall"))),
        default: default_value(default, item.and_then(|item| item.record("enum")).or(keywords)).filter(|_| !is_unit),
        implied: !record.flag("isOptional") && !default.is_empty(),
        ..AttrDef::default()
    }
}

/// A property, as the attribute that the generic form has for it.
fn property(name: String, record: Record) -> AttrDef {
    let wrapped = layers(record, "baseProperty");
    let cases = wrapped.clone().find_map(|layer| layer.record("enum"));
    let integer = record.text("interfaceType").strip_prefix("int").and_then(|rest| rest.strip_suffix("_t"));
    let fixed =
        integer.map(|width| format!("i{width}")).or((record.text("interfaceType") == "bool").then(|| "i1".into()));
    let form = match cases.map(enumeration) {
        _ if record.name() == "UnitProp" => AttrForm::Unit,
        Some(cases) if !record.text("mnemonic").is_empty() => AttrForm::Named(record.text("mnemonic").into(), cases),
        Some(cases) => AttrForm::Keyword(cases),
        None if fixed.is_some() => AttrForm::Plain,
        None => AttrForm::Unsupported,
    };
    let default = default_value(record.text("defaultValue"), cases).filter(|_| form != AttrForm::Unit);
    AttrDef { name, optional: true, implied: default.is_some(), form, fixed, default, ..AttrDef::default() }
}

fn add_trait(def: &mut OpDef, op: Record, record: Record) {
    for implied in record.records("traits").chain(record.records("baseInterfaces")) {
        add_trait(def, op, implied);
    }
    if record.is("PredTrait") {
        let relation = relation(def, record).filter(|relation| !def.relations.contains(relation));
        return def.relations.extend(relation);
    }
    if record.is("MemoryEffects") {
        def.effects.extend(effects(record.records("effects")));
        return def.traits.push("NoMemoryEffect".into());
    }
    let (name, arguments) = record.text("trait").split_once('<').unwrap_or((record.text("trait"), ""));
    let name = if record.is("InterfaceTrait") { record.text("cppInterfaceName") } else { unqualified(name) };
    let named_op = |cpp: &str| op.all.by_cpp_name("Op", op.text("cppNamespace"), cpp)?.op_name();
    let ops: Option<Vec<String>> = arguments.split('>').next().unwrap_or_default().split(',').map(named_op).collect();
    match name {
        "HasParent" => def.parents = ops.unwrap_or_default(),
        "SingleBlockImplicitTerminator" => {
            def.terminator = ops.and_then(|mut ops| ops.pop());
            def.traits.push("SingleBlock".into());
        }
        "" => {}
        _ => def.traits.push(name.to_owned()),
    }
}

const SAME_ASPECTS: &[(&str, Aspect)] = &[
    ("AllTypesMatch", Aspect::Type),
    ("AllElementTypesMatch", Aspect::Element),
    ("AllShapesMatch", Aspect::Shape),
    ("AllRanksMatch", Aspect::Rank),
    ("AllElementCountsMatch", Aspect::ElementCount),
];

fn relation(def: &OpDef, record: Record) -> Option<Relation> {
    if let Some(&(_, aspect)) = SAME_ASPECTS.iter().find(|(class, _)| record.is(class)) {
        return Some(Relation::Same(
            aspect,
            record.strings("values").map(|name| def.slot(name)).collect::<Option<_>>()?,
        ));
    }
    if record.is("TypesMatchWith") {
        let transform = predicates::transform(record.text("transformer"))?;
        return Some(Relation::Derived(def.slot(record.text("lhs"))?, def.slot(record.text("rhs"))?, transform));
    }
    if record.is("ShapedTypeMatchesElementCountAndTypes") {
        let (shaped, elements) = (def.slot(record.text("shaped"))?, def.slot(record.text("elements"))?);
        return Some(Relation::Derived(shaped, elements, Transform::EachElement));
    }
    predicate_relation(def, record.record("predicate")?)
}

/// The relation that an op-level predicate states, or else one that a part of its conjunction states.
fn predicate_relation(def: &OpDef, predicate: Record) -> Option<Relation> {
    const SAME_ELEMENTS: &str = r"getElementTypeOrSelf\(\$_op\.get(Operand|Result)\((\d+)\)\)==getElementTypeOrSelf\(\$_op\.get(Operand|Result)\((\d+)\)\)";
    static PATTERNS: LazyLock<Patterns<()>> = LazyLock::new(|| Patterns::new(&[(SAME_ELEMENTS, ())]));
    // A position is a group only while no group before it varies in length.
    let at = |side: &str, position: &str| {
        let index: usize = position.parse().ok()?;
        let (groups, slot) =
            if side == "Operand" { (&def.operands, Slot::Operand(index)) } else { (&def.results, Slot::Result(index)) };
        groups.get(..=index)?.iter().all(|group| group.arity == Arity::One).then_some(slot)
    };
    if let Some(((), found)) = PATTERNS.find(&predicates::simplified(predicate.text("predExpr"))) {
        return Some(Relation::Same(Aspect::Element, vec![at(&found[1], &found[2])?, at(&found[3], &found[4])?]));
    }
    if predicate.is("SubstLeaves") {
        let slot = def.slot(predicate.text("replacement").strip_prefix('$')?.strip_suffix(".getType()")?)?;
        let inner = predicates::predicate(predicate.records("children").next()?);
        return (inner != Constraint::Unknown).then_some(Relation::Holds(slot, inner));
    }
    predicate.records("children").filter(|_| predicate.is("And")).find_map(|child| predicate_relation(def, child))
}
