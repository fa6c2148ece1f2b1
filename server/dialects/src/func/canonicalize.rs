//! The patterns of `func`.

use crate::Registry;
use crate::support::rewriting::kept_attrs;
use ops::TypedOp;
use ops::func::{Call, CallIndirect, Constant};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    registry.rewrites.patterns.add_typed("Call the function directly", call_directly);
}

/// `call_indirect(constant @f, x)` → `call @f(x)`
fn call_directly(rewriter: &mut Rewriter, call: CallIndirect) -> Option<()> {
    let callee = Constant::defining(rewriter, call.callee(rewriter))?.value(rewriter)?.clone();
    let attrs = kept_attrs(rewriter, call.op, &[CallIndirect::ARG_ATTRS, CallIndirect::RES_ATTRS]);

    let direct = Call::build(call.callee_operands(rewriter), &rewriter.result_types(call.op), callee);
    rewriter.replace_with(call.op, direct.with_attrs(attrs));
    Some(())
}
