//! Imports what an op's predicates say of the types of several of its parts.

use crate::predicates;
use crate::records::Record;
use crate::snippets::{Patterns, simplified};
use crate::transformers::transform;
use ods::{Arity, Aspect, Constraint, OpDef, Relation, Slot, Transform};
use std::sync::LazyLock;

const SAME_ASPECTS: &[(&str, Aspect)] = &[
    ("AllTypesMatch", Aspect::Type),
    ("AllElementTypesMatch", Aspect::Element),
    ("AllShapesMatch", Aspect::Shape),
    ("AllRanksMatch", Aspect::Rank),
    ("AllElementCountsMatch", Aspect::ElementCount),
];

const SAME_ELEMENTS: &str = r"getElementTypeOrSelf\(\$_op\.get(Operand|Result)\((\d+)\)\)==getElementTypeOrSelf\(\$_op\.get(Operand|Result)\((\d+)\)\)";

/// `record` is one of the op's predicate traits.
pub fn relation(definition: &OpDef, op: Record, record: Record) -> Option<Relation> {
    let slot = |field: &str| definition.slot(record.text(field));

    if let Some(&(_, aspect)) = SAME_ASPECTS.iter().find(|(class, _)| record.is(class)) {
        let slots: Option<Vec<Slot>> = record.strings("values").map(|name| definition.slot(name)).collect();
        return Some(Relation::Same(aspect, slots?));
    }
    if record.is("TypesMatchWith") {
        let transform = transform(op, record.text("transformer")).filter(|_| compares_for_equality(record))?;
        return Some(Relation::Derived(slot("lhs")?, slot("rhs")?, transform));
    }
    if record.is("ShapedTypeMatchesElementCountAndTypes") {
        return Some(Relation::Derived(slot("shaped")?, slot("elements")?, Transform::EachElement));
    }

    predicate_relation(definition, record.record("predicate")?)
}

/// A project may bring a comparison of its own, under which different types match.
fn compares_for_equality(record: Record) -> bool {
    let test = record.record("predicate").map_or("", |predicate| predicate.text("predExpr"));
    !record.all.is_foreign() || test.contains("equal")
}

/// The relation that an op-level predicate states, or else one that a part of its conjunction states.
fn predicate_relation(definition: &OpDef, predicate: Record) -> Option<Relation> {
    static PATTERNS: LazyLock<Patterns<()>> = LazyLock::new(|| Patterns::new(&[(SAME_ELEMENTS, ())]));

    if let Some(((), found)) = PATTERNS.find(&simplified(predicate.text("predExpr"))) {
        let slots = vec![slot_at(definition, &found[1], &found[2])?, slot_at(definition, &found[3], &found[4])?];
        return Some(Relation::Same(Aspect::Element, slots));
    }

    if predicate.is("SubstLeaves") {
        let slot = definition.slot(predicate.text("replacement").strip_prefix('$')?.strip_suffix(".getType()")?)?;
        let inner = predicates::predicate(predicate.records("children").next()?);
        return (inner != Constraint::Unknown).then_some(Relation::Holds(slot, inner));
    }

    if !predicate.is("And") {
        return None;
    }
    predicate.records("children").find_map(|child| predicate_relation(definition, child))
}

/// A position among the operands or results is a group only while no group before it varies in length.
fn slot_at(definition: &OpDef, side: &str, position: &str) -> Option<Slot> {
    let index: usize = position.parse().ok()?;
    let (groups, slot) = match side {
        "Operand" => (&definition.operands, Slot::Operand(index)),
        _ => (&definition.results, Slot::Result(index)),
    };

    groups.get(..=index)?.iter().all(|group| group.arity == Arity::One).then_some(slot)
}
