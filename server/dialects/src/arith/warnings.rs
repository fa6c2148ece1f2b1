//! Constant operands with which an op of arith or index has no defined result.

use crate::prelude::*;
use analysis::shapes::Shapes;

pub fn register(registry: &mut Registry) {
    let demands = &mut registry.hooks.shapes.demands;
    demands.add(
        "arith.divsi arith.divui arith.ceildivsi arith.ceildivui arith.floordivsi arith.remsi arith.remui",
        divisor,
    );
    demands.add(
        "index.divs index.divu index.ceildivs index.ceildivu index.floordivs index.rems index.remu tosa.intdiv",
        divisor,
    );
    demands.add("arith.shli arith.shrsi arith.shrui index.shl index.shrs index.shru", shift);
}

/// The integers that a constant second operand holds.
fn second_operand(s: &Shapes, op: Op) -> Vec<Int> {
    let Some(constant) = s.folder.constant(s.operand(op, 1)) else { return Vec::new() };
    let few = constant.as_dense().filter(|dense| dense.len() <= 1024).and_then(Dense::elements);
    let scalars = constant.as_uniform().map_or_else(|| few.into_iter().flatten().collect(), |uniform| vec![uniform]);
    scalars.iter().filter_map(Scalar::as_int).cloned().collect()
}

fn divisor(s: &Shapes, op: Op) -> Check {
    require!(!second_operand(s, op).iter().any(Int::is_zero), op => Anchor::Operand(1), DivisionByZero, "this divides by zero, which is undefined");
    Ok(())
}

fn shift(s: &Shapes, op: Op) -> Check {
    for amount in second_operand(s, op) {
        let (width, bits) = (amount.width(), amount.unsigned());
        require!(bits < width.into(), op => Anchor::Operand(1), OversizedShift, "a shift of a {width}-bit integer by {bits} gives poison");
    }
    Ok(())
}
