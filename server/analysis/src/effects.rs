//! What an op does to memory, from the table or from its dialect.

use crate::{Hooks, OpTable};
use ir::{Op, Traits, Value};
use ods::Ir;
use ods::{Defined, Effect, Slot};
use smallvec::SmallVec;

/// Each effect with the value that it is on, if it is on one.
pub type EffectList = SmallVec<[(Effect, Option<Value>); 2]>;

/// For ops whose effects the table does not list.
type TraitEffects = fn(&Ir, Op) -> Option<EffectList>;

#[derive(Default)]
pub struct Effects {
    pub ops: OpTable<fn(&Ir, Op) -> Option<EffectList>>,
    pub traits: Vec<(&'static str, TraitEffects)>,
}

/// The op's effects without those of the ops in it; `None` if it may do anything.
pub fn own_effects(ir: &Ir, hooks: &Hooks, op: Op) -> Option<EffectList> {
    if ir.has(op, Traits::NO_EFFECTS) {
        return Some(EffectList::new());
    }
    let def = ir.def(op)?;
    let shared = || hooks.effects.traits.iter().find(|(name, _)| def.has_trait(name)).map(|(_, effects)| effects);
    if let Some(effects) = hooks.effects.ops.get(ir, op).first().or_else(shared) {
        return effects(ir, op);
    }
    if !def.has_trait("ListedEffects") && !ir.has(op, Traits::RECURSIVE_EFFECTS) {
        return None;
    }
    let mut effects: EffectList = def.effects.iter().map(|&effect| (effect, None)).collect();
    for slot in (0..def.operands.len()).map(Slot::Operand).chain((0..def.results.len()).map(Slot::Result)) {
        for &effect in &def.group(slot)?.effects {
            effects.extend(ir.slot_values(op, slot).iter().map(|&value| (effect, Some(value))));
        }
    }
    Some(effects)
}

/// Whether `allowed` holds for every effect of the op and, where they count, of the ops in it.
pub fn all_effects(ir: &Ir, hooks: &Hooks, op: Op, allowed: impl Fn(Op, Effect, Option<Value>) -> bool) -> bool {
    let mut pending: SmallVec<[Op; 8]> = smallvec::smallvec![op];
    while let Some(op) = pending.pop() {
        if !own_effects(ir, hooks, op).is_some_and(|all| all.iter().all(|&(effect, on)| allowed(op, effect, on))) {
            return false;
        }
        if ir.has(op, Traits::RECURSIVE_EFFECTS) {
            pending.extend(ir.children(op));
        }
    }
    true
}

pub fn has_no_effects(ir: &Ir, hooks: &Hooks, op: Op) -> bool {
    all_effects(ir, hooks, op, |_, _, _| false)
}

/// Whether nothing would change if the op were erased.
pub fn is_dead(ir: &Ir, hooks: &Hooks, op: Op) -> bool {
    ir.results(op).iter().all(|&result| ir.is_unused(result)) && is_removable(ir, hooks, op)
}

/// Whether the op matters only through its results.
pub fn is_removable(ir: &Ir, hooks: &Hooks, op: Op) -> bool {
    !ir.has(op, Traits::TERMINATOR | Traits::SYMBOL)
        && all_effects(ir, hooks, op, |inner, effect, on| {
            effect == Effect::Read
                || ir.def(inner).is_some() && on.is_some_and(|value| is_own_allocation(ir, hooks, inner, value))
        })
}

fn is_own_allocation(ir: &Ir, hooks: &Hooks, op: Op, value: Value) -> bool {
    ir.defining_op(value) == Some(op)
        && own_effects(ir, hooks, op).is_some_and(|all| all.contains(&(Effect::Allocate, Some(value))))
}
