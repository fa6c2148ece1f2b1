//! Checks an op against its definition in the table.

use super::{Anchor, Check, Finding, Verifier, relations, traits};
use crate::require;
use ir::{Code, Op, Traits, Type, counted, join};
use ods::{Arity, Defined, NestedDef, OpDef, ValueGroup};

pub fn check(verifier: &Verifier, op: Op, definition: &'static OpDef) -> Check {
    let lacks_sizes = |name: &str| {
        definition.is_property(name) && verifier.attr(op, name).is_none_or(|sizes| sizes.as_dense_array().is_none())
    };

    let operand_ranges = match verifier.operand_ranges(op) {
        Some(ranges) if !lacks_sizes(ods::OPERAND_SEGMENTS) => ranges,
        _ => return Err(miscounted(verifier, op, &definition.operands, verifier.operands(op).len(), "operand")),
    };
    let result_ranges = match verifier.result_ranges(op) {
        Some(ranges) if !lacks_sizes(ods::RESULT_SEGMENTS) => ranges,
        _ => return Err(miscounted(verifier, op, &definition.results, verifier.results(op).len(), "result")),
    };
    check_count(verifier, op, &definition.regions, verifier.regions(op).len(), "region")?;
    check_count(verifier, op, &definition.successors, verifier.successors(op).len(), "successor")?;
    check_attrs(verifier, op, definition)?;

    for (group, range) in definition.operands.iter().zip(operand_ranges) {
        check_segments(verifier, op, group, range.len())?;
        for index in range {
            check_type(op, group, verifier.operand_type(op, index), Anchor::Operand(index))?;
        }
    }
    for (group, range) in definition.results.iter().zip(result_ranges) {
        for &result in &verifier.results(op)[range] {
            check_type(op, group, verifier.ty(result), Anchor::Name)?;
        }
    }

    relations::check(verifier, op, definition)?;
    check_parent(verifier, op, definition)?;
    traits::check(verifier, op, definition)
}

fn miscounted(verifier: &Verifier, op: Op, groups: &[ValueGroup], count: usize, noun: &str) -> Finding {
    let name = verifier.name(op);
    let fixed = groups.iter().filter(|group| group.arity == Arity::One).count();

    let message = if fixed == groups.len() {
        format!("`{name}` has {}, not {count}", counted(fixed, noun))
    } else if count < fixed {
        format!("`{name}` has at least {}, not {count}", counted(fixed, noun))
    } else {
        let names = join(groups.iter().map(|group| format!("`{}`", group.name)), ", ");
        format!("{} cannot be divided among {names}; check any `{noun}SegmentSizes`", counted(count, noun))
    };
    Finding::new(op, Code::Arity, message)
}

fn check_count(verifier: &Verifier, op: Op, parts: &[NestedDef], count: usize, noun: &str) -> Check {
    let fixed = parts.iter().filter(|part| !part.variadic).count();
    let is_variadic = fixed < parts.len();

    let fits = if is_variadic { count >= fixed } else { count == fixed };
    require!(fits, op, Arity, "`{}` has {}, not {count}", verifier.name(op), counted(fixed, noun));
    Ok(())
}

fn check_attrs(verifier: &Verifier, op: Op, definition: &'static OpDef) -> Check {
    for attr in &definition.attrs {
        let name = attr.name.as_str();
        let Some(value) = verifier.attr(op, name) else {
            require!(attr.optional, op, InvalidAttribute, "`{}` needs the attribute `{name}`", verifier.name(op));
            continue;
        };

        let fits = !attr.constraint.rejects_attr(value);
        require!(fits, op => Anchor::Attr(name), InvalidAttribute, "`{name}` must be {}", attr.requirement());
    }
    Ok(())
}

/// For a group that is a list of lists, whose lengths an attribute holds.
fn check_segments(verifier: &Verifier, op: Op, group: &ValueGroup, count: usize) -> Check {
    let Some(sizes) = group.segments.as_ref().and_then(|name| verifier.ints_attr(op, name)) else { return Ok(()) };

    let fits = sizes.iter().all(|&size| size >= 0) && sizes.iter().sum::<i64>() == count as i64;
    let name = &group.name;
    require!(fits, op, Arity, "the segment sizes of `{name}` do not add up to its {}", counted(count, "operand"));
    Ok(())
}

fn check_type(op: Op, group: &ValueGroup, ty: Type, anchor: Anchor) -> Check {
    let name = || if group.name.is_empty() { "the value".to_owned() } else { format!("`{}`", group.name) };

    let fits = !group.constraint.rejects_type(ty);
    require!(fits, op => anchor, TypeConstraint, "{} must be {}, but has type `{ty}`", name(), group.requirement());
    Ok(())
}

fn check_parent(verifier: &Verifier, op: Op, definition: &OpDef) -> Check {
    let Some(parent) = verifier.parent(op) else { return Ok(()) };
    if definition.parents.is_empty() || verifier.has(parent, Traits::UNKNOWN) {
        return Ok(());
    }

    require!(
        definition.parents.iter().any(|name| name == verifier.name(parent)),
        op,
        Placement,
        "`{}` must stand directly in {}, not in `{}`",
        verifier.name(op),
        join(definition.parents.iter().map(|name| format!("`{name}`")), " or "),
        verifier.name(parent)
    );
    Ok(())
}
