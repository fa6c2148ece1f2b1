//! What ops on tensors or buffers do to the buffers among their operands.

use super::structured;
use crate::prelude::*;
use analysis::effects::EffectList;
use ods::Effect;

pub fn register(registry: &mut Registry) {
    let effects = &mut registry.hooks.effects;
    effects.traits.push(("LinalgOp", reads_and_writes));
    effects.ops.add("linalg.softmax bufferization.materialize_in_destination", reads_and_writes);
}

/// A buffer is read unless the body ignores its elements, and written if it is an init.
fn reads_and_writes(ir: &Ir, op: Op) -> Option<EffectList> {
    let (inputs, _) = structured::inputs_and_inits(ir, op);
    let arguments = ir.body(op, 0).map_or(&[][..], |body| ir.args(body));
    let mut effects = EffectList::new();
    for (index, &operand) in ir.operands(op).iter().enumerate().filter(|&(_, &operand)| ir.ty(operand).is_memref()) {
        if arguments.get(index).is_none_or(|&argument| !ir.is_unused(argument)) {
            effects.push((Effect::Read, Some(operand)));
        }
        if index >= inputs.len() {
            effects.push((Effect::Write, Some(operand)));
        }
    }
    Some(effects)
}
