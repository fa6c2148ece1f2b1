//! What LLVM's branches, calls and returns must pass.

use super::types::Signature;
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;
    verifiers.successor_operands.add("llvm.br", |ir, op, _| Some(0..ir.operands(op).len()));
    verifiers.successor_operands.add("llvm.cond_br llvm.switch", crate::cf::verify::successor_operands);
    verifiers.ops.add("llvm.return", returns);
    verifiers.ops.add("llvm.call llvm.invoke", call);
    verifiers.ops.add("llvm.mlir.addressof", |v, op| v.referenced(op, "global_name").map(drop));
}

fn returns(v: &Verifier, op: Op) -> Check {
    let Some((function, signature)) = v.parent(op).and_then(|parent| Some((parent, Signature::of_function(v, parent)?))) else { return Ok(()) };
    v.passes(op, 0..v.operands(op).len(), &signature.results, "the function returns")
        .map_err(|finding| finding.note(function, Anchor::Attr("sym_name"), "the signature"))
}

fn call(v: &Verifier, op: Op) -> Check {
    let Some(callee) = v.referenced(op, "callee")? else { return Ok(()) };
    let Some(Signature { inputs, results, variadic }) = Signature::of_function(v, callee) else { return Ok(()) };
    let count = v.group(op, "callee_operands").len();
    let check = || {
        v.passes(op, 0..if variadic { count.min(inputs.len()) } else { count }, &inputs, "the callee takes")?;
        let found = v.result_types(op);
        require!(Type::all_may_equal(&results, &found), op, Signature, "the callee returns `{}`, not `{}`", Type::results(&results), Type::results(&found));
        Ok(())
    };
    check().map_err(|finding| finding.note(callee, Anchor::Attr("sym_name"), "the signature"))
}
