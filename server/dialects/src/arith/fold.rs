use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.hooks.folders.materializers.insert("", materialize);
}

fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    let is_signless = !ty.element().is_int() || ty.element().is_signless_int();
    let mut state = OpState::new(ods::op_kind("arith.constant"));
    state.attrs.set("value", value.clone());
    state.result_types.push(ty);
    (value.ty() == Some(ty) && is_signless).then_some(state)
}
