//! A transfer touches memory only if its base is a memref.

use super::transfer::TRANSFERS;
use crate::Registry;
use analysis::effects::EffectList;
use ir::Op;
use ods::{Defined, Effect, Ir};
use ops::vector::TransferRead;

pub fn register(registry: &mut Registry) {
    registry.hooks.effects.ops.add(TRANSFERS, transfer_effects);
}

fn transfer_effects(ir: &Ir, op: Op) -> Option<EffectList> {
    let base = ir.named(op, TransferRead::BASE)?;
    let effect = if ir.is(op, TransferRead::NAME) { Effect::Read } else { Effect::Write };

    let mut effects = EffectList::new();
    if ir.ty(base).is_memref() {
        effects.push((effect, Some(base)));
    }
    Some(effects)
}
