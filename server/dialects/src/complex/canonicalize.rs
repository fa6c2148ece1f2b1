//! The patterns of `complex`.

use crate::shared::rewriting::*;

pub fn register(registry: &mut Registry) {
    let patterns = &mut registry.hooks.patterns;
    patterns.add("complex.re complex.im", "Negate only the part that is read", |r, op| {
        let create = r.defined_by(source_of(r, r.operand(op, 0), "complex.neg")?, "complex.create")?;
        r.replace_by(op, "arith.negf", &[r.operand(create, usize::from(r.is(op, "complex.im")))], &[]);
        Some(())
    });
    patterns.add("complex.bitcast arith.bitcast", "Merge two bitcasts", |r, op| {
        let operand = r.operand(op, 0);
        let from_arith = || source_of(r, operand, "arith.bitcast").filter(|_| r.is(op, "complex.bitcast"));
        let source =
            source_of(r, operand, "complex.bitcast").or_else(from_arith).filter(|&source| source != operand)?;
        let is_complex = [r.ty(source), r.result_type(op)].iter().any(|ty| ty.complex_element().is_some());
        if r.ty(source) == r.result_type(op) {
            r.replace(op, &[source]);
        } else {
            ensure(r.ty(source).complex_element().is_none() || r.result_type(op).complex_element().is_none())?;
            r.replace_by(op, if is_complex { "complex.bitcast" } else { "arith.bitcast" }, &[source], &[]);
        }
        Some(())
    });
}
