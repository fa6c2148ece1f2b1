//! What the generated accessors and builders call.

use ir::{Op, Value};
use ods::{Defined, Ir, Slot};

pub fn operands(ir: &Ir, op: Op, group: usize) -> &[Value] {
    ir.slot_values(op, Slot::Operand(group))
}

pub fn results(ir: &Ir, op: Op, group: usize) -> &[Value] {
    ir.slot_values(op, Slot::Result(group))
}

pub fn int(ir: &Ir, op: Op, name: &str) -> Option<i64> {
    ir.attr_or_default(op, name)?.as_i64()
}

pub fn bool(ir: &Ir, op: Op, name: &str) -> Option<bool> {
    ir.attr_or_default(op, name)?.as_bool()
}

pub fn keywords(ir: &Ir, op: Op, name: &str) -> Option<String> {
    ir.enum_keywords(op, name)
}
