//! What ops on tensors or buffers do to the buffers among their operands.

use super::operands::inputs;
use super::structured::STRUCTURED;
use crate::Registry;
use analysis::effects::EffectList;
use ir::Op;
use ods::{Effect, Ir};
use ops::bufferization::MaterializeInDestination;
use ops::linalg::Softmax;

pub fn register(registry: &mut Registry) {
    let effects = &mut registry.hooks.effects;

    effects.traits.push((STRUCTURED, reads_and_writes));
    effects.ops.add([Softmax::NAME, MaterializeInDestination::NAME], reads_and_writes);
}

/// A buffer is read unless the body ignores its elements, and written if it is an init.
fn reads_and_writes(ir: &Ir, op: Op) -> Option<EffectList> {
    let input_count = inputs(ir, op).len();
    let arguments = ir.body(op, 0).map(|body| ir.args(body)).unwrap_or_default();

    let mut effects = EffectList::new();
    for (index, &operand) in ir.operands(op).iter().enumerate() {
        if !ir.ty(operand).is_memref() {
            continue;
        }

        let is_ignored = arguments.get(index).is_some_and(|&argument| ir.is_unused(argument));
        if !is_ignored {
            effects.push((Effect::Read, Some(operand)));
        }
        if index >= input_count {
            effects.push((Effect::Write, Some(operand)));
        }
    }
    Some(effects)
}
