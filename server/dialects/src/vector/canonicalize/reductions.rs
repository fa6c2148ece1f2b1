//! Reductions over one element, and contractions that start from zero.

use super::extract;
use crate::support::rewriting::*;
use crate::vector::fold::{UNIT, combiner, extents};
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    let title = "Combine the one element directly";
    patterns.add("vector.reduction vector.multi_reduction", title, |r, op| single_element(r, op, op, None));
    patterns.add("vector.mask", title, |r, op| {
        let inner = r
            .first_op(r.body(op, 0)?)
            .filter(|&inner| r.is(inner, "vector.reduction") || r.is(inner, "vector.multi_reduction"))?;
        ensure(r.named(op, "passthru").is_none())?;
        single_element(r, op, inner, Some(r.operand(op, 0)))
    });
    patterns.add("arith.addi arith.addf", "Start the contraction from the other term", |r, op| {
        let (contract, other) = (0..2).find_map(|side| {
            let contract = r.producer(op, side, "vector.contract")?;
            let zero = r.folder().constant(r.operand(contract, 2)) == uniform(r.result_type(op), 0);
            (zero && r.enum_keywords(contract, "kind")? == "add").then(|| (contract, r.operand(op, 1 - side)))
        })?;
        let mut state = r.state(contract);
        state.operands[2] = other;
        let merged = r.insert(state);
        r.replace(op, &[r.result(merged)]);
        Some(())
    });
}

/// `root` is the reduction or the `vector.mask` around it.
fn single_element(r: &mut Rewriter, root: Op, op: Op, mask: Option<Value>) -> Option<()> {
    let (source, ty, name) = (r.operand(op, 0), r.result_type(op), combiner(r, op)?);
    let (dims, reduced) = (extents(r.ty(source)), r.ints_attr(op, "reduction_dims").unwrap_or_else(|| vec![0]));
    ensure(reduced.iter().all(|&dim| dims.get(dim as usize).is_none_or(|&dim| dim == UNIT)))?;
    let acc = r.operands(op).get(1).copied();
    // Without an accumulator, a lane that is masked off gives the neutral element.
    ensure(acc.is_some() || mask.is_none())?;
    let squeeze = |r: &mut Rewriter, value: Value| {
        let ty = ty.with_element(r.ty(value).element());
        if ty.is_vector() {
            r.value("vector.shape_cast", &[value], ty, &[])
        } else {
            extract(r, value, &vec![0; dims.len()], ty)
        }
    };
    let mut value = squeeze(r, source);
    if let Some(acc) = acc {
        let flags = if ty.element().is_float() { kept_attrs(r, op, &["fastmath"]) } else { Vec::new() };
        let operands = if r.is(op, "vector.reduction") { [value, acc] } else { [acc, value] };
        value = r.value(&format!("arith.{name}"), &operands, ty, &flags);
        if let Some(mask) = mask {
            let mask = squeeze(r, mask);
            value = r.value("arith.select", &[mask, value, acc], ty, &[]);
        }
    }
    r.replace(root, &[value]);
    Some(())
}
