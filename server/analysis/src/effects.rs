//! What an op does to memory, from the table or from its dialect.

use crate::{Hooks, OpTable};
use ir::{Op, Traits, Value};
use ods::{Defined, Effect, Ir, OpDef, Slot};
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
    let definition = ir.def(op)?;

    let by_trait = || hooks.effects.traits.iter().find(|(name, _)| definition.has_trait(name)).map(|(_, hook)| hook);
    if let Some(hook) = hooks.effects.ops.get(ir, op).first().or_else(by_trait) {
        return hook(ir, op);
    }

    let are_listed = definition.has_trait("ListedEffects") || ir.has(op, Traits::RECURSIVE_EFFECTS);
    if are_listed { listed_effects(ir, op, definition) } else { None }
}

fn listed_effects(ir: &Ir, op: Op, definition: &OpDef) -> Option<EffectList> {
    let mut effects: EffectList = definition.effects.iter().map(|&effect| (effect, None)).collect();

    let operands = (0..definition.operands.len()).map(Slot::Operand);
    let results = (0..definition.results.len()).map(Slot::Result);
    for slot in operands.chain(results) {
        for &effect in &definition.group(slot)?.effects {
            effects.extend(ir.slot_values(op, slot).iter().map(|&value| (effect, Some(value))));
        }
    }

    Some(effects)
}

/// Whether `allowed` holds for every effect of the op and, where they count, of the ops in it.
pub fn all_effects(ir: &Ir, hooks: &Hooks, op: Op, allowed: impl Fn(Op, Effect, Option<Value>) -> bool) -> bool {
    op_with_other_effects(ir, hooks, op, allowed).is_none()
}

/// The op or one in it whose own effects are unknown, or not all `allowed`.
fn op_with_other_effects(
    ir: &Ir,
    hooks: &Hooks,
    op: Op,
    allowed: impl Fn(Op, Effect, Option<Value>) -> bool,
) -> Option<Op> {
    let mut worklist: SmallVec<[Op; 8]> = smallvec::smallvec![op];

    while let Some(op) = worklist.pop() {
        let Some(effects) = own_effects(ir, hooks, op) else { return Some(op) };
        if !effects.iter().all(|&(effect, target)| allowed(op, effect, target)) {
            return Some(op);
        }

        if ir.has(op, Traits::RECURSIVE_EFFECTS) {
            worklist.extend(ir.children(op));
        }
    }
    None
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
    obstacle_to_removal(ir, hooks, op).is_none()
}

/// The op, or one in it, that makes it matter beyond its results.
pub fn obstacle_to_removal(ir: &Ir, hooks: &Hooks, op: Op) -> Option<Op> {
    if ir.has(op, Traits::TERMINATOR | Traits::SYMBOL) {
        return Some(op);
    }

    let is_unobservable = |inner: Op, effect: Effect, target: Option<Value>| {
        effect == Effect::Read || target.is_some_and(|value| is_own_allocation(ir, hooks, inner, value))
    };
    op_with_other_effects(ir, hooks, op, is_unobservable)
}

fn is_own_allocation(ir: &Ir, hooks: &Hooks, op: Op, value: Value) -> bool {
    ir.defining_op(value) == Some(op)
        && own_effects(ir, hooks, op).is_some_and(|all| all.contains(&(Effect::Allocate, Some(value))))
}
