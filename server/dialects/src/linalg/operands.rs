//! The operands of a structured op, as its loops and its body see them.

use ir::{Op, Type, Value};
use ods::{Defined, Ir};

/// The dims that a structured op indexes: none for a scalar or a vector.
pub fn indexed_dims(ty: Type) -> &'static [i64] {
    if ty.is_vector() { &[] } else { ty.dims().unwrap_or_default() }
}

/// The type of the body's argument for an operand.
pub fn argument_type(ty: Type) -> Type {
    if ty.is_vector() { ty } else { ty.element() }
}

/// The inputs are the op's first group of operands, whatever its name.
pub fn inputs(ir: &Ir, op: Op) -> &[Value] {
    let count = ir.operand_ranges(op).and_then(|ranges| Some(ranges.first()?.len()));
    &ir.operands(op)[..count.unwrap_or(0)]
}

pub fn inits(ir: &Ir, op: Op) -> &[Value] {
    &ir.operands(op)[inputs(ir, op).len()..]
}
