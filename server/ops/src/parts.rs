//! What the generated accessors and builders call.

use ir::{Attr, Op, Type, Value};
use ods::{Defined, Ir, OpState, Slot};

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

/// Each slice of `operands` and `result_types` is one group of the op's definition.
pub fn build(name: &str, operands: &[&[Value]], result_types: &[&[Type]], attrs: &[(&str, Attr)]) -> OpState {
    let kind = ods::built_in().op_kind(name);

    let mut state = OpState::new(kind);
    state.operands = operands.concat().into();
    state.result_types = result_types.concat().into();
    state.attrs = attrs.iter().cloned().collect();

    let has_segments = kind.definition.as_ref().is_some_and(|definition| definition.is_property(ods::OPERAND_SEGMENTS));
    if has_segments {
        let lengths: Vec<i64> = operands.iter().map(|group| group.len() as i64).collect();
        state.attrs.set(ods::OPERAND_SEGMENTS, Attr::i32_array(&lengths));
    }

    state
}
