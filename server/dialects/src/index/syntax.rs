//! The names that constants are printed with.

use crate::Registry;
use ir::Op;
use ods::Ir;
use ops::TypedOp;
use ops::index::{BoolConstant, Constant};

pub fn register(registry: &mut Registry) {
    registry.syntax.result_name(Constant::NAME, constant_name);
    registry.syntax.result_name(BoolConstant::NAME, bool_constant_name);
}

fn constant_name(ir: &Ir, op: Op) -> Option<String> {
    Some(format!("idx{}", Constant::cast(ir, op)?.value(ir)?))
}

fn bool_constant_name(ir: &Ir, op: Op) -> Option<String> {
    Some(BoolConstant::cast(ir, op)?.value(ir)?.to_string())
}
