//! Makes the types of a destination-style op more static. Its results have the types of its inits.

use crate::support::rewriting::ensure;
use crate::support::shaped::{self, attempt};
use crate::support::sizes::tied_init;
use ir::{Op, Type, Value};
use ods::Ir;
use transforms::Rewriter;

/// `op(cast a, cast init)` → `cast op(a, init)`, for casts that only forget sizes
pub fn use_cast_sources(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let uncast = |&operand: &Value| {
        let source = shaped::uncast(rewriter, operand);
        source.filter(|&source| rewriter.ty(source).is_tensor()).unwrap_or(operand)
    };
    let sources: Vec<Value> = rewriter.operands(op).iter().map(uncast).collect();
    ensure(sources != rewriter.operands(op))?;

    attempt(rewriter, op, |ir, trial| {
        ir.set_operands(trial, &sources);
        follow_inits(ir, trial)
    })
}

/// Inside an `attempt`, casts the op's first operands to these types.
pub fn cast_operands(ir: &mut Ir, op: Op, types: &[Type]) {
    for (index, &ty) in types.iter().enumerate() {
        let operand = shaped::loose_cast(ir, ir.operand(op, index), ty);
        ir.set_operand(op, index, operand);
    }
}

/// Inside an `attempt`, gives each result the type of its init.
pub fn follow_inits(ir: &mut Ir, op: Op) -> Option<()> {
    let results = ir.results(op).to_vec();
    for result in results {
        let init = tied_init(ir, result)?;
        ir.set_type(result, ir.ty(init));
    }
    Some(())
}
