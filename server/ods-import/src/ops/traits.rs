//! Imports an op's traits, interfaces and effects.

use super::relations::relation;
use crate::records::{Record, unqualified};
use ods::OpDef;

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

const NO_EFFECTS: &str = "NoMemoryEffect";

/// The op's operands, results and attributes must have been imported.
pub fn add_all(definition: &mut OpDef, op: Record) {
    for record in op.records("traits") {
        add(definition, op, record);
    }

    let mut groups = definition.operands.iter().chain(&definition.results);
    let has_effects = !definition.effects.is_empty() || groups.any(|group| !group.effects.is_empty());

    // With the interface itself, C++ says what the effects are, whatever the operands list.
    let are_effects_computed = op.all.is_foreign() && definition.has_trait("MemoryEffectOpInterface");
    if has_effects || are_effects_computed {
        definition.traits.retain(|name| name != NO_EFFECTS);
    }
    if are_effects_computed {
        definition.traits.retain(|name| name != "HasRecursiveMemoryEffects");
    } else if has_effects {
        definition.traits.push("ListedEffects".into());
    }

    definition.traits.retain(|name| !IGNORED_TRAITS.contains(&name.as_str()));
    definition.traits.sort();
    definition.traits.dedup();
}

fn add(definition: &mut OpDef, op: Record, record: Record) {
    for implied in record.records("traits").chain(record.records("baseInterfaces")) {
        add(definition, op, implied);
    }

    if record.is("PredTrait") {
        let relation = relation(definition, op, record).filter(|relation| !definition.relations.contains(relation));
        definition.relations.extend(relation);
    } else if record.is("MemoryEffects") {
        definition.effects.extend(super::effects(record.records("effects")));
        definition.traits.push(NO_EFFECTS.into());
    } else {
        add_named(definition, op, record);
    }
}

fn add_named(definition: &mut OpDef, op: Record, record: Record) {
    let (name, arguments) = record.text("trait").split_once('<').unwrap_or((record.text("trait"), ""));
    let name = if record.is("InterfaceTrait") { record.text("cppInterfaceName") } else { unqualified(name) };

    let op_name = |cpp: &str| op.all.by_cpp_name("Op", op.text("cppNamespace"), cpp)?.op_name();
    let named_ops = || arguments.split('>').next()?.split(',').map(op_name).collect::<Option<Vec<String>>>();

    match name {
        "HasParent" => definition.parents = named_ops().unwrap_or_default(),
        "SingleBlockImplicitTerminator" => {
            definition.terminator = named_ops().and_then(|mut ops| ops.pop());
            definition.traits.push("SingleBlock".into());

            if definition.terminator.is_none() && op.all.is_foreign() {
                definition.traits.push(ods::UNNAMED_TERMINATOR.into());
            }
        }
        "" => {}
        _ => definition.traits.push(name.to_owned()),
    }
}
