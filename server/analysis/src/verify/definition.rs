//! Checks an op against its definition in the table.

use super::{Anchor, Check, Finding, Verifier, traits};
use crate::require;
use ir::{Code, Op, Traits, Type, Value, counted, join};
use ods::{Arity, Defined, NestedDef, OpDef, Relation, Slot, ValueGroup};
use smallvec::SmallVec;

pub fn check(v: &Verifier, op: Op, def: &'static OpDef) -> Check {
    let operands = v.operand_ranges(op).filter(|_| has_sizes(v, op, def, ods::OPERAND_SEGMENTS));
    let operands = operands.ok_or_else(|| miscounted(v, op, &def.operands, v.operands(op).len(), "operand"))?;
    let results = v.result_ranges(op).filter(|_| has_sizes(v, op, def, ods::RESULT_SEGMENTS));
    let results = results.ok_or_else(|| miscounted(v, op, &def.results, v.results(op).len(), "result"))?;
    check_count(v, op, &def.regions, v.regions(op).len(), "region")?;
    check_count(v, op, &def.successors, v.successors(op).len(), "successor")?;
    check_attrs(v, op, def)?;
    for (group, range) in def.operands.iter().zip(operands) {
        if let Some(sizes) = group.segments.as_ref().and_then(|name| v.ints_attr(op, name)) {
            let fits = sizes.iter().all(|&size| size >= 0) && sizes.iter().sum::<i64>() == range.len() as i64;
            require!(
                fits,
                op,
                Arity,
                "the segment sizes of `{}` do not add up to its {}",
                group.name,
                counted(range.len(), "operand")
            );
        }
        range
            .into_iter()
            .try_for_each(|index| check_type(op, group, v.operand_type(op, index), Anchor::Operand(index)))?;
    }
    for (group, range) in def.results.iter().zip(results) {
        v.results(op)[range].iter().try_for_each(|&result| check_type(op, group, v.ty(result), Anchor::Name))?;
    }
    def.relations.iter().try_for_each(|relation| check_relation(v, op, def, relation))?;
    if let Some(parent) = v.parent(op).filter(|&parent| !def.parents.is_empty() && !v.has(parent, Traits::UNKNOWN)) {
        let allowed = || join(def.parents.iter().map(|name| format!("`{name}`")), " or ");
        let fits = def.parents.iter().any(|name| name == v.name(parent));
        require!(
            fits,
            op,
            Placement,
            "`{}` must stand directly in {}, not in `{}`",
            v.name(op),
            allowed(),
            v.name(parent)
        );
    }
    traits::check(v, op, def)
}

fn has_sizes(v: &Verifier, op: Op, def: &OpDef, name: &str) -> bool {
    !def.is_property(name) || v.attr(op, name).is_some_and(|sizes| sizes.as_dense_array().is_some())
}

fn miscounted(v: &Verifier, op: Op, groups: &[ValueGroup], count: usize, noun: &str) -> Finding {
    let fixed = groups.iter().filter(|group| group.arity == Arity::One).count();
    let message = match groups.len() - fixed {
        0 => format!("`{}` has {}, not {count}", v.name(op), counted(fixed, noun)),
        _ if count < fixed => format!("`{}` has at least {}, not {count}", v.name(op), counted(fixed, noun)),
        _ => {
            let names = join(groups.iter().map(|group| format!("`{}`", group.name)), ", ");
            format!("{} cannot be divided among {names}; check any `{noun}SegmentSizes`", counted(count, noun))
        }
    };
    Finding::new(op, Code::Arity, message)
}

fn check_count(v: &Verifier, op: Op, parts: &[NestedDef], count: usize, noun: &str) -> Check {
    let fixed = parts.iter().filter(|part| !part.variadic).count();
    let fits = count == fixed || count > fixed && fixed < parts.len();
    require!(fits, op, Arity, "`{}` has {}, not {count}", v.name(op), counted(fixed, noun));
    Ok(())
}

fn check_attrs(v: &Verifier, op: Op, def: &'static OpDef) -> Check {
    for attr in &def.attrs {
        let (name, rule) = (attr.name.as_str(), &attr.constraint);
        match v.attr(op, name) {
            Some(value) => {
                require!(!rule.rejects_attr(value), op => Anchor::Attr(name), InvalidAttribute, "`{name}` must be {rule}");
            }
            None => {
                require!(attr.optional, op, InvalidAttribute, "`{}` needs the attribute `{name}`", v.name(op));
            }
        }
    }
    Ok(())
}

fn check_type(op: Op, group: &ValueGroup, ty: Type, anchor: Anchor) -> Check {
    let name = || if group.name.is_empty() { "the value".to_owned() } else { format!("`{}`", group.name) };
    let rule = &group.constraint;
    require!(!rule.rejects_type(ty), op => anchor, TypeConstraint, "{} must be {rule}, but has type `{ty}`", name());
    Ok(())
}

fn slot_types(v: &Verifier, op: Op, def: &OpDef, slot: Slot) -> SmallVec<[(Type, Option<Value>); 2]> {
    match slot {
        Slot::Attr(index) => {
            v.attr(op, &def.attrs[index].name).and_then(ir::Attr::ty).map(|ty| (ty, None)).into_iter().collect()
        }
        _ => v.slot_values(op, slot).iter().map(|&value| (v.ty(value), Some(value))).collect(),
    }
}

fn check_relation(v: &Verifier, op: Op, def: &OpDef, relation: &Relation) -> Check {
    let anchor = |value: Option<Value>| value.map_or(Anchor::Name, Anchor::Use);
    match relation {
        Relation::Same(aspect, slots) => {
            let mut all =
                slots.iter().flat_map(|&slot| slot_types(v, op, def, slot).into_iter().map(move |part| (slot, part)));
            let Some((first_slot, (first, _))) = all.next() else { return Ok(()) };
            for (slot, (ty, value)) in all {
                let (a, b, noun) = (def.slot_name(first_slot), def.slot_name(slot), aspect.noun());
                let same = !aspect.differs(first, ty);
                require!(same, op => anchor(value), TypeMismatch, "`{a}` and `{b}` must have the same {noun}, but are `{first}` and `{ty}`");
            }
        }
        Relation::Derived(from, to, transform) => {
            let Some(&(source, _)) = slot_types(v, op, def, *from).first() else { return Ok(()) };
            let Some(wanted) = transform.apply(source).filter(|_| source.as_dialect().is_none()) else { return Ok(()) };
            let (found, name) = (slot_types(v, op, def, *to), def.slot_name(*to));
            let counts_values =
                matches!(transform, ods::Transform::Inputs | ods::Transform::Results | ods::Transform::EachElement);
            let fits = !counts_values || found.len() == wanted.len();
            require!(
                fits,
                op,
                Arity,
                "`{source}` calls for {} in `{name}`, not {}",
                counted(wanted.len(), "value"),
                found.len()
            );
            for (&(ty, value), wanted) in found.iter().zip(wanted) {
                require!(ty.may_equal(wanted), op => anchor(value), TypeMismatch, "`{name}` must be `{wanted}` to go with `{source}`, but is `{ty}`");
            }
        }
        Relation::Holds(slot, rule) => {
            for (ty, value) in slot_types(v, op, def, *slot) {
                require!(!rule.rejects_type(ty), op => anchor(value), TypeConstraint, "`{}` must be {rule}, but has type `{ty}`", def.slot_name(*slot));
            }
        }
    }
    Ok(())
}
